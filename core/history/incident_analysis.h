#pragma once

#include "core/history/history.h"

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

IncidentFacts describeIncident(const History& history, const Incident& incident);
/// The incidents that reach into a range, each in full, oldest first.
std::vector<IncidentFacts> describeIncidents(const History& history, TimeRange range);
/// The one that the history ends in.
std::optional<IncidentFacts> openIncidentOf(const History& history);
/// An incident with some time before and after it.
TimeRange framed(const Incident& incident);
/// The incident that a range shows with no more than those margins, if there is one.
std::optional<Incident> incidentFramedBy(const History& history, TimeRange range);

/// What paid overage billed in one spell.
struct OverageBill {
    TimeRange range;
    double cuMs = 0;
};
std::vector<OverageBill> overageBills(const History& history, TimeRange range);

} // namespace headroom
