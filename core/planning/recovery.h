#pragma once

#include "core/model/prices.h"
#include "core/planning/outlook.h"

namespace headroom {

enum class Remedy : std::uint8_t { Wait, ScaleUp, ScaleUpTwice, Pause, PaidOverage };
inline constexpr std::array kRemedies{Remedy::Wait, Remedy::ScaleUp, Remedy::ScaleUpTwice, Remedy::Pause,
                                      Remedy::PaidOverage};

/// Stands for throttling that has not cleared when the projection ends.
inline constexpr double kNeverMinutes = std::numeric_limits<double>::infinity();

/// What follows from a remedy under one assumption about new work.
struct Prospect {
    /// From the start of the timepoint, until each line is back at or below 100%.
    std::array<double, kLineCount> minutesToClear{kUnknown, kUnknown, kUnknown};
    /// On top of what the capacity costs anyway.
    double cost = kUnknown;
    QString sideEffects{};

    /// Until no line is over 100%.
    double minutesToClearAll() const { return std::ranges::max(minutesToClear); }
    /// Surge protection goes on refusing background jobs for a time that is not known.
    bool heldBySurge = false;

    double minutesUntilJobsStart() const { return heldBySurge ? kUnknown : minutesToClear[kBackgroundRejectionLine]; }
    double minutesUntilFree() const { return heldBySurge ? kUnknown : minutesToClearAll(); }
};

struct RecoveryOption {
    Remedy remedy = Remedy::Wait;
    QString name{};
    /// A word that stands for it on a chart.
    QString tag{};
    /// Both are unknown for a remedy that this capacity does not have.
    Prospect nothingNew{};
    Prospect usualLoad{};

    const Prospect& with(Outlook::NewWork work) const {
        return work == Outlook::NewWork::Usual ? usualLoad : nothingNew;
    }
};

/// Whether a line is over 100% at the timepoint itself.
bool isThrottling(const Outlook& outlook);

/// One for each remedy. `sku` is the capacity's at that time.
std::vector<RecoveryOption> recoveryOptions(const Outlook& outlook, const QString& sku, const Prices& prices);

/// What waiting takes, and the cheapest way to end the throttling at once.
QString recoverySentence(const Outlook& outlook, std::span<const RecoveryOption> options, Outlook::NewWork work,
                         const Prices& prices);

/// Plays the first `length` of a remedy's projection, with a background job of `jobCuMs` that lands now.
void project(const Outlook& outlook, Remedy remedy, Outlook::NewWork work, double jobCuMs, Timepoints length,
             const std::function<void(const Window&)>& visit);

/// The largest background job that could land now without throttling anyone.
struct Room {
    double nothingNewCuMs = 0;
    /// Unknown without a usual day.
    double usualLoadCuMs = kUnknown;

    /// The safer of the two.
    double largestJobCuMs() const { return std::min(nothingNewCuMs, knownOr(usualLoadCuMs, nothingNewCuMs)); }
};
Room roomIn(const Outlook& outlook);

/// The ways out while the capacity is throttling; otherwise there are none, and there is the room for a job.
struct WaysAhead {
    std::vector<RecoveryOption> options;
    Room room;
};
WaysAhead waysAhead(const Outlook& outlook, const Capacity& capacity, const Prices& prices);

/// The room in a sentence, or with a job, whether that fits.
QString roomSentence(const Room& room, std::optional<double> jobCuMs);

/// How the projection was made, in a sentence or two.
QString basisOf(const Outlook& outlook, const QTimeZone& zone);

} // namespace headroom
