#pragma once

#include "core/model/prices.h"
#include "core/planning/projection.h"

namespace headroom {

/// Stands for throttling that has not cleared when the projection ends.
inline constexpr double kNeverMinutes = std::numeric_limits<double>::infinity();

/// A line that is at or below 100% at first, and passes it later.
struct Setback {
    std::size_t line = 0;
    double afterMinutes = 0;
};

/// What follows from a remedy under one assumption about new work. Where the bookings are not known exactly, each
/// figure is the worst that they allow.
struct RemedyOutcome {
    /// From the start of the timepoint, until each line is back at or below 100%.
    std::array<double, kLineCount> minutesToClear{kUnknown, kUnknown, kUnknown};
    /// Until no line is over 100%, if the booked work runs out in the kindest way.
    double minutesToClearAtBest = kUnknown;
    /// Until a capacity that was scaled up could go back to its size without throttling again.
    double minutesToKeep = kUnknown;
    /// By paid overage.
    double billedCuMs = 0;
    double firstDayBilledCuMs = 0;
    /// On top of what the capacity costs anyway.
    double cost = kUnknown;
    /// The gravest.
    std::optional<Setback> setback{};
    /// Surge protection goes on refusing background jobs for a time that is not known.
    bool heldBySurge = false;

    /// Until no line is over 100%.
    double minutesToClearAll() const { return std::ranges::max(minutesToClear); }
    double minutesUntilJobsStart() const { return heldBySurge ? kUnknown : minutesToClear[kBackgroundRejectionLine]; }
    double minutesUntilFree() const { return heldBySurge ? kUnknown : minutesToClearAll(); }
    double minutesUntilFreeAtBest() const { return heldBySurge ? kUnknown : minutesToClearAtBest; }
};

struct RecoveryOption {
    enum class Offer : std::uint8_t {
        Offered,
        /// A P SKU grows by Autoscale, not by changing its SKU.
        ByAutoscale,
        NotOnThisSku,
        NoSuchSize,
    };

    Remedy remedy = Remedy::Wait;
    Offer offer = Offer::Offered;
    /// The capacity's, at that time.
    QString sku{};
    /// With the remedy.
    double baseCu = 0;
    /// Both are unknown for a remedy that this capacity does not have.
    RemedyOutcome nothingNew{};
    RemedyOutcome usualLoad{};

    const RemedyOutcome& with(LoadForecast::NewWork work) const {
        return work == LoadForecast::NewWork::Usual ? usualLoad : nothingNew;
    }
};

/// One for each remedy. `sku` is the capacity's at that time. The prices are an F SKU's, so on other families the
/// costs are unknown.
std::vector<RecoveryOption> recoveryOptions(const LoadForecast& forecast, const QString& sku, const Prices& prices,
                                            const std::stop_token& stop = {});

/// What is asked for, unless that is a usual load which the history does not have.
LoadForecast::NewWork assumableWork(const LoadForecast& forecast, LoadForecast::NewWork wanted);

/// The ways out while the capacity is throttling; otherwise there are none, and there is the room for a job.
struct WaysAhead {
    std::vector<RecoveryOption> options{};
    Room room{};
};

WaysAhead waysAhead(const LoadForecast& forecast, const Capacity& capacity, const Prices& prices,
                    const std::stop_token& stop = {});

} // namespace headroom
