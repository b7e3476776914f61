#pragma once

#include "core/history/history.h"
#include "core/model/prices.h"

namespace headroom {

enum class Ending : std::uint8_t { BurnedDown, Resized, Paused, Restarted, PaidOverage, Unknown };

struct IncidentFacts {
    Incident incident;
    double peakDebtCuMs = kUnknown;
    double peakDebtMinutes = kUnknown;
    Ending ending = Ending::Unknown;
    /// Whether the history ends while it lasts.
    bool ongoing = false;
};

/// The incidents that reach into a range, each in full, oldest first.
std::vector<IncidentFacts> describeIncidents(const History& history, TimeRange range);
QString endingName(const IncidentFacts& facts);
/// The name that scripts see, such as "burned_down". Empty for an unknown ending.
QString endingCode(Ending ending);
/// An incident with some time before and after it.
TimeRange framed(const Incident& incident);

/// What paid overage billed in one spell.
struct OverageBill {
    TimeRange range;
    double cuMs = 0;
};
std::vector<OverageBill> overageBills(const History& history, TimeRange range);

struct SystemEvent {
    Instant at;
    QString what;
    QString detail;
};

/// State changes, resizes, pauses and restarts with what they billed, and paid overage, oldest first.
std::vector<SystemEvent> systemEvents(const History& history, TimeRange range, const Prices& prices);

} // namespace headroom
