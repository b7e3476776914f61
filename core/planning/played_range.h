#pragma once

#include "core/analysis/incidents.h"
#include "core/history/frame.h"
#include "core/history/history.h"
#include "core/history/range_summary.h"
#include "core/model/prices.h"
#include "core/simulation/engine.h"
#include "core/simulation/scenario.h"

namespace headroom {

/// How a capacity fares in a range that is played, not recorded: a replay, a projection or a simulation.
struct PlayedRange {
    Frame frame;
    RangeSummary summary;
    double pauseBillsCuMs = 0;
    double overageBilledCuMs = 0;
    /// Unknown where single operations were not played.
    double rejected = kUnknown;
    double delayed = kUnknown;

    /// What is billed on top of the size.
    double extraBills(const Prices& prices) const {
        return prices.ofUsage(pauseBillsCuMs) + prices.ofOverage(overageBilledCuMs);
    }
};

/// Reduces windows to a PlayedRange as they come, in time order. Pause spikes are marked, and are not load.
class PlayedRangeBuilder {
public:
    PlayedRangeBuilder(const Capacity& capacity, TimeRange range, int pixels);

    /// Passes over a row that is outside the range.
    void add(const SeriesRow& row);
    PlayedRange finish(const std::optional<RunCounts>& counts = {});

private:
    void addGapUntil(Timepoint end);

    PlayedRange played_;
    std::vector<StageRun> throttled_;
    std::optional<SeriesRow> last_;
};

/// What a scenario's run would be stored as.
Capacity capacityOf(const Scenario& scenario);

/// A scenario's run, drawn over `range`.
PlayedRange playedRangeOf(const Scenario& scenario, TimeRange range, int pixels, const std::stop_token& stop = {});

/// A stored range in the same terms, to compare with.
PlayedRange playedRangeOf(const History& history, TimeRange range, int pixels);
/// Reads every stored operation of the played range's range, to count the refused and delayed ones.
void countHeldBack(const History& history, PlayedRange& played, const std::stop_token& stop);

} // namespace headroom
