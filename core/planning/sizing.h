#pragma once

#include "core/history/history.h"
#include "core/history/range_summary.h"
#include "core/model/prices.h"
#include "core/planning/cheapest/reservation_pool.h"
#include "core/planning/doubts.h"

namespace headroom {

/// What a size has to meet. No size does on which a line would have rejected work. Surge protection is
/// a setting, and decides nothing.
struct SizingTerms {
    /// The share of the time in which reports may be delayed.
    double delayTolerancePct = 0.1;
    /// Report viewers who have no licence of their own.
    std::optional<std::int64_t> viewers{};

    bool allows(double rejectingMinutes, double delayedPct) const {
        return rejectingMinutes == 0 && delayedPct <= delayTolerancePct;
    }
    /// A month's. Unknown below F64 without a count of viewers.
    double licenceCostOn(double baseCu, const Prices& prices) const;
    /// Going below it would rest on something that is not known.
    double smallestSafeCu(double currentCu, bool mayShrink) const;

    bool operator==(const SizingTerms&) const = default;
};

/// How one F size would have fared. Only what does not depend on prices.
struct SizeOutcome {
    double baseCu = 0;
    /// Of the stages other than the healthy one.
    std::array<Timepoints, kStageCount> timeIn{};
    Timepoints longestIncident{};
    std::size_t incidents = 0;
    double peakDebtCuMs = 0;
    double pauseBillsCuMs = 0;
    /// What paid overage really billed, where this is the recorded size.
    double billedCuMs = 0;
    /// What it would bill to take all the excess.
    double absorbedCuMs = 0;
};

/// A range replayed on every F size.
struct SizeSurvey {
    Capacity capacity;
    RangeSummary recorded;
    std::array<SizeOutcome, kFabricSizesCu.size()> sizes{};
    /// Whether the recorded size changed in the range.
    bool resized = false;
    Doubts doubts{};
    /// Of the capacities that a changed load comes from.
    double largestCu = 0;
};

/// The history keeps the last one, so that asking again with other terms or prices is instant.
SizeSurvey surveySizes(const History& history, TimeRange range, const std::stop_token& stop = {});

struct PlanSubject;
/// The same for a load that is not the recorded one. It runs without pauses.
SizeSurvey surveySizes(const PlanSubject& subject, const std::stop_token& stop = {});

/// A size with its prices. What the data cannot tell is unknown.
struct SizeOption {
    double baseCu = 0;
    QString sku;
    std::array<double, kStageCount> minutesIn{};
    double throttledMinutes = kUnknown;
    /// Shares of the judged time.
    double throttledPct = kUnknown;
    double delayedPct = kUnknown;
    double longestIncidentMinutes = kUnknown;
    std::size_t incidents = 0;
    double peakDebtCuMs = kUnknown;
    /// A month's. Pay-as-you-go is running hours, pause bills and recorded paid overage.
    double payAsYouGo = kUnknown;
    /// The part of that which is pause bills.
    double pauseBills = 0;
    double reserved = kUnknown;
    double paidOverage = kUnknown;
    double licences = kUnknown;
    bool fits = false;

    double minutes(Stage stage) const { return minutesIn[static_cast<std::size_t>(stage)]; }
    double rejectingMinutes() const {
        return minutes(Stage::InteractiveRejection) + minutes(Stage::BackgroundRejection);
    }
    Stage worstStage() const {
        for (const Stage stage : {Stage::BackgroundRejection, Stage::InteractiveRejection, Stage::InteractiveDelay,
                                  Stage::SurgeProtection}) {
            if (minutes(stage) > 0)
                return stage;
        }
        return isKnown(throttledMinutes) ? Stage::None : Stage::Unknown;
    }
    double withLicences() const { return payAsYouGo + knownOr(licences, 0); }
};

struct SizingAdvice {
    /// Smallest first.
    std::vector<SizeOption> options;
    double currentCu = 0;
    /// With the capacities whose load is added.
    double largestCu = 0;
    SkuFamily family = SkuFamily::Unknown;
    SizingTerms terms{};
    /// A place in `options`.
    std::optional<std::size_t> recommended{};

    Doubts doubts{};
    bool wasResized = false;
    /// What is reserved already and that it can use, where the caller knows.
    PaidCu paid{};

    bool isCertain() const { return recommended && !doubts.any(); }
    /// Whether the current SKU fails only for one incident, with most of a long enough range calm.
    bool restsOnOneIncident() const;
    /// Null unless the capacity is an F SKU.
    const SizeOption* current() const;
    /// The recommended size, or else the current one, with those around it.
    std::span<const SizeOption> nearest(std::size_t eachWay) const;
};

/// A few hours would call for a size that the rest of the month does not need, so a short range is widened.
TimeRange rangeToJudgeSizeOn(TimeRange range, TimeRange span);

SizingAdvice adviseOnSize(const SizeSurvey& survey, const SizingTerms& terms, const Prices& prices);

} // namespace headroom
