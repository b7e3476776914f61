#pragma once

#include "core/history/history.h"
#include "core/history/range_summary.h"
#include "core/planning/demand.h"
#include "core/planning/played_range.h"
#include "core/simulation/debt_account.h"

namespace headroom {

/// Recorded demand on one size. While that is the recorded size and the debts have been the same, it gives the record.
class SizeReplay {
public:
    enum class Overage : std::uint8_t {
        /// Paid overage takes only what it really billed, and only at the size at which it did.
        AsRecorded,
        /// Paid overage without a limit takes all that would throttle.
        Unlimited,
    };

    /// The debt that a history opens with, and the size that it was run up on. A larger size starts without it.
    struct Opening {
        double debtCuMs = 0;
        double recordedCu = 0;

        double debtCuMsOn(double baseCu) const { return baseCu <= recordedCu ? debtCuMs : 0; }
    };

    SizeReplay() = default;
    SizeReplay(double baseCu, Overage overage, const Opening& opening);

    /// Takes a timepoint that would leave no debt, stage or bill, and so need not be played; or returns false.
    bool passOver(const Demand& demand, double peakCuMs) {
        if (account_.debtCuMs > 0 || peakCuMs > row_.window.budgetCuMs() || demand.settles())
            return false;
        if (overage_ == Overage::Unlimited || row_.window.baseCu > demand.window.baseCu) {
            standing_ = Standing::Unrelated;
            return true;
        }
        if (demand.window.debtCuMs > 0 || demand.stage > Stage::None)
            return false;
        standing_ = Standing::Same;
        return true;
    }

    /// The row is valid until the next call. Its usage is not split by type.
    const SeriesRow& play(const Demand& demand);
    /// What the last timepoint's pause or restart billed.
    double pauseBillCuMs() const { return pauseBillCuMs_; }

private:
    /// How this size's debt has to compare with the recorded one, going by the sizes since both were last zero.
    enum class Standing : std::uint8_t { Same, AtLeast, Unrelated };

    void followRecord(const Demand& demand);
    void billOverage(const Demand& demand);
    void billPause(double bookedCuMs);

    SeriesRow row_;
    DebtAccount account_;
    Overage overage_ = Overage::AsRecorded;
    Standing standing_ = Standing::Same;
    double pauseBillCuMs_ = 0;
};

/// A replay on every F size.
struct ReplayedSizes {
    explicit ReplayedSizes(const SizeReplay::Opening& opening);

    /// For time that is not judged.
    void play(const Demand& demand);

    std::array<SizeReplay, kFabricSizesCu.size()> plain{};
    std::array<SizeReplay, kFabricSizesCu.size()> withPaidOverage{};
};

/// Those of a history, at some timepoint.
struct ReplayState {
    DemandReader reader;
    ReplayedSizes sizes;
};

/// Replays from the start of the history, so that a range inherits its debt. The history keeps the state of each
/// midnight that this passes, so only the first call takes long.
ReplayState replayUntil(const History& history, Timepoint at, const std::stop_token& stop);

/// A reader at `at` that knows the debt there, even where the source gives none.
DemandReader demandFrom(const History& history, Timepoint at, const std::stop_token& stop);

/// Reads on to `end`, a day at a time. `visit` runs on another thread while the next day is read.
void forEachDayOfDemand(const History& history, DemandReader& reader, Timepoint end, const std::stop_token& stop,
                        const std::function<void(std::span<const Demand>)>& visit);

/// The windows of a range as they would have been on one of the F sizes, pause spikes included. `visit` is called in
/// time order, on another thread. Returns what the pauses that have no spike would have billed.
double replay(const History& history, TimeRange range, double baseCu,
              const std::function<void(const SeriesRow&)>& visit, const std::stop_token& stop = {});

PlayedRange replayedRange(const History& history, TimeRange range, double baseCu, int pixels,
                          const std::stop_token& stop = {});

} // namespace headroom
