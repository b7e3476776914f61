#pragma once

#include "core/history/history.h"
#include "core/history/range_summary.h"
#include "core/planning/course.h"
#include "core/planning/demand.h"
#include "core/simulation/debt_account.h"

namespace headroom {

/// Recorded demand on one size.
class SizeReplay {
public:
    SizeReplay() = default;
    /// With `paysOverage`, paid overage without a limit takes all that would throttle. Without, it takes only what it
    /// really billed, and only at the size at which it did.
    SizeReplay(double baseCu, double debtCuMs, bool paysOverage);

    /// Whether the timepoint would leave no debt, stage or bill, and so need not be played.
    bool canSkip(const Demand& demand, double peakCuMs) const {
        return account_.debtCuMs == 0 && peakCuMs <= row_.window.budgetCuMs() && demand.kind != Demand::Kind::Pause;
    }
    /// The row is valid until the next call. Its usage is not split by type.
    const SeriesRow& play(const Demand& demand);

private:
    SeriesRow row_;
    DebtAccount account_;
    bool paysOverage_ = false;
};

/// A replay of every F size, at some timepoint.
struct ReplayState {
    DemandReader reader;
    std::array<SizeReplay, kFabricSizesCu.size()> plain;
    std::array<SizeReplay, kFabricSizesCu.size()> withPaidOverage;
};

/// Replays from the start of the history, so that a range inherits its debt. The history keeps the state of each
/// midnight that this passes, so only the first call takes long.
ReplayState replayUntil(const History& history, Timepoint at, const std::stop_token& stop);

/// A reader at `at` that knows the debt there, even where the source gives none.
DemandReader demandFrom(const History& history, Timepoint at, const std::stop_token& stop);

/// Reads on to `end`, a day at a time. `visit` runs on another thread while the next day is read.
void forEachDayOfDemand(const History& history, DemandReader& reader, Timepoint end, WindowTable::Figures figures,
                        const std::stop_token& stop, const std::function<void(std::span<const Demand>)>& visit);

/// The windows of a range as they would have been on one of the F sizes, pause spikes included. `visit` is called in
/// time order, on another thread.
void replay(const History& history, TimeRange range, double baseCu, const std::function<void(const SeriesRow&)>& visit,
            const std::stop_token& stop = {});

Course replayCourse(const History& history, TimeRange range, double baseCu, int pixels,
                    const std::stop_token& stop = {});

/// What a replay of this range cannot see, a sentence each.
QStringList replayCaveats(const RangeSummary& recorded);

} // namespace headroom
