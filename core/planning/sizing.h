#pragma once

#include "core/history/history.h"
#include "core/history/range_summary.h"
#include "core/model/prices.h"

namespace headroom {

/// What a size has to meet. No size that would have refused work does.
struct SizingTerms {
    /// The share of the time in which reports may be delayed.
    double delayTolerancePct = 0.1;
    /// Report viewers who have no licence of their own.
    std::optional<std::int64_t> viewers{};

    bool operator==(const SizingTerms&) const = default;
};

/// How one F size would have fared. Only what does not depend on prices.
struct SizeOutcome {
    double baseCu = 0;
    /// Of the stages other than the healthy one.
    std::array<Timepoints, kStageCount> timeIn{};
    Timepoints longestIncident{};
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
    /// The recorded timepoints that have lines to replay.
    Timepoints replayed{};
    std::array<SizeOutcome, kFabricSizesCu.size()> sizes{};
    /// Whether the recorded size changed in the range.
    bool resized = false;
    QStringList caveats{};
};

/// The history keeps the last one, so that asking again with other terms or prices is instant.
SizeSurvey surveySizes(const History& history, TimeRange range, const std::stop_token& stop = {});

/// A size with its prices. What the data cannot tell is unknown.
struct SizeOption {
    double baseCu = 0;
    QString sku;
    std::array<double, kStageCount> minutesIn{};
    double throttledMinutes = kUnknown;
    double throttledPct = kUnknown;
    double longestIncidentMinutes = kUnknown;
    double peakDebtCuMs = kUnknown;
    /// A month's. Pay-as-you-go is running hours, pause bills and recorded paid overage.
    double payAsYouGo = kUnknown;
    double reserved = kUnknown;
    double paidOverage = kUnknown;
    double licences = kUnknown;
    bool fits = false;

    double minutes(Stage stage) const { return minutesIn[static_cast<std::size_t>(stage)]; }
    double refusingMinutes() const {
        return minutes(Stage::SurgeProtection) + minutes(Stage::InteractiveRejection) +
               minutes(Stage::BackgroundRejection);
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
    /// A place in `options`.
    std::optional<std::size_t> recommended{};
    /// The recommendation with its evidence.
    QString sentence{};
    /// Why it is not sure; empty when it is.
    QStringList doubts{};
    /// What else to know before acting on it.
    QStringList notes{};

    /// The recommended size, or else the current one, with those around it.
    std::span<const SizeOption> nearest(std::size_t eachWay) const;
    QString fullText() const { return (QStringList{sentence} + doubts + notes).join(' '); }
};

SizingAdvice adviseOnSize(const SizeSurvey& survey, const SizingTerms& terms, const Prices& prices);

} // namespace headroom
