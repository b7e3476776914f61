#include "core/billing/overage_split.h"

#include "core/history/consumer_directory.h"
#include "core/history/incident_analysis.h"
#include "core/model/error.h"

#include <numeric>
#include <ranges>

namespace headroom {
namespace {

constexpr Timepoints kBlamedTime = 1h;

/// How much overage a unit of load is charged in each timepoint of some hours.
class OverageWeights {
public:
    OverageWeights(const History& history, TimeRange billed) : range_{billed.start - kBlamedTime, billed.end} {
        const auto length = static_cast<std::size_t>(range_.length().count());
        std::vector<double> usedCuMs(length);
        std::vector<double> billedCuMs(length);
        history.forEachRow(range_, [&](const SeriesRow& row) {
            usedCuMs[placeOf(row.window.start)] = row.isPauseSpike() ? 0 : knownOr(row.window.usedCuMs, 0);
            billedCuMs[placeOf(row.window.start)] = billed.contains(row.window.start) ? row.billedCuMs() : 0;
        });

        const auto hour = static_cast<std::size_t>(kBlamedTime.count());
        std::vector<double> weights(length);
        for (std::size_t last = hour; last < length; ++last) {
            if (!(billedCuMs[last] > 0))
                continue;
            const std::span<const double> loads = std::span(usedCuMs).subspan(last + 1 - hour, hour);
            const double weight = billedCuMs[last] / std::reduce(loads.begin(), loads.end());
            for (double& each : std::span(weights).subspan(last + 1 - hour, hour))
                each += std::isfinite(weight) ? weight : 0;
        }
        sumsBefore_.resize(length + 1);
        std::inclusive_scan(weights.begin(), weights.end(), sumsBefore_.begin() + 1);
    }

    TimeRange range() const { return range_; }

    double sumOver(TimeRange time) const {
        time = time.within(range_);
        return time.empty() ? 0 : sumsBefore_[placeOf(time.end)] - sumsBefore_[placeOf(time.start)];
    }

private:
    std::size_t placeOf(Timepoint at) const { return static_cast<std::size_t>((at - range_.start).count()); }

    TimeRange range_;
    std::vector<double> sumsBefore_;
};

/// Spells within a day of each other have the same operations, which are then read once.
std::vector<OverageBill> joinedSpells(std::span<const OverageBill> spells) {
    std::vector<OverageBill> joined;
    for (const OverageBill& spell : spells) {
        if (joined.empty() || spell.range.start - joined.back().range.end > kTimepointsPerDay)
            joined.emplace_back();
        joined.back().range = joined.back().range.joined(spell.range);
        joined.back().cuMs += spell.cuMs;
    }
    return joined;
}

} // namespace

std::vector<double> overageCuMsByConsumer(const History& history, TimeRange period, Dimension by,
                                          const std::stop_token& stop) {
    const ConsumerDirectory& directory = history.directory(by);
    std::vector<double> sharesCuMs(directory.size());
    for (const OverageBill& spell : joinedSpells(overageBills(history, period))) {
        throwIfStopped(stop);
        const OverageWeights weights(history, spell.range);
        std::vector<double> ofSpellCuMs(directory.size());
        history.charges().forEach(startsReaching(weights.range()), [&](const Charge& charge) {
            if (!isBillable(charge.kind))
                return;
            const TimeRange smoothing = charge.smoothing;
            const Timepoint end = std::min(smoothing.end, history.lifecycle().pauseFrom(smoothing.start));
            const double rateCuMs = charge.costCuMs / smoothing.length().count();
            ofSpellCuMs[directory.placeOf(charge)] += rateCuMs * weights.sumOver({smoothing.start, end});
        });
        // Where timepoints are lost, operations have more load than the hour shows.
        const double explainedCuMs = std::reduce(ofSpellCuMs.begin(), ofSpellCuMs.end());
        const double scale = explainedCuMs > spell.cuMs ? spell.cuMs / explainedCuMs : 1;
        for (auto&& [shareCuMs, cuMs] : std::views::zip(sharesCuMs, ofSpellCuMs))
            shareCuMs += scale * cuMs;
    }
    return sharesCuMs;
}

} // namespace headroom
