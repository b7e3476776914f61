#pragma once

#include "core/history/history.h"
#include "core/planning/lost_usage.h"
#include "core/simulation/debt_account.h"

namespace headroom {

/// What was asked of a capacity in one timepoint, whatever its size.
struct Demand {
    enum class Kind : std::uint8_t {
        Recorded,
        /// Known to be empty: idle or paused time.
        Empty,
        /// Its load is worked out from the windows around it. It moves the debt, but is not shown or judged.
        Lost,
        /// The load's usage is all that was still booked, which the pause billed along with the debt.
        Pause,
    };

    Kind kind = Kind::Lost;
    /// Its bookings are unknown where the window has no lines.
    Load load;
    /// As recorded; in a gap only its start and the last size. Its debt and billed overage are worked out where the
    /// source gives none.
    Window window;
    /// As recorded. In a gap, it is throttled where State events tell of a whole episode.
    Stage stage = Stage::Unknown;
    Spike spike = Spike::None;
    bool surgeProtection = false;
    /// Set where a restart follows a recorded window at once: the booked work that it billed along with the debt.
    std::optional<double> restartBookedCuMs{};

    bool hasWindow() const { return kind == Kind::Recorded || spike != Spike::None; }
    bool isReplayable() const { return kind == Kind::Recorded && isKnown(load.bookedCuMs[kDelayLine]); }
    /// As in the Metrics app's utilization chart alone.
    bool hasOnlyUsage() const { return kind == Kind::Recorded && !isReplayable(); }
    /// `load`, with what is unknown of it taken as low as is likely.
    Load leastLoad() const;
    bool showsBookings() const { return kind == Kind::Recorded && std::ranges::all_of(load.bookedCuMs, isKnown); }
    /// Where the source does not split its usage, what is booked for a window of minutes 10 to 60.
    double backgroundCuMs() const;
    bool settles() const { return kind == Kind::Pause || restartBookedCuMs; }

    double peakCuMs() const { return load.peakCuMs(); }
};

/// Turns a history's windows into demand, in time order. It is small, and a copy goes on from the same place.
///
/// Rows that hold only the peak of every 6 minutes, and suspected pause spikes, count as lost.
class DemandReader {
public:
    /// Starts with the debt that was recorded then, or with the least that the lines show.
    DemandReader(const History& history, Timepoint start);

    Timepoint now() const { return now_; }
    /// What is brought into `now` at the recorded size.
    double recordedDebtCuMs() const { return recorded_.debtCuMs; }

    /// One for each timepoint up to `end`.
    std::vector<Demand> readUntil(const History& history, Timepoint end);

private:
    /// Gives the demand of the timepoints up to `end`, which have no usable window.
    void fillGap(const History& history, Timepoint end, const std::optional<Window>& next,
                 std::vector<Demand>& demands);
    Demand demandInGap(const History& history);
    Demand demandInRow(const History& history, const SeriesRow& row);
    void settle(const History& history, Demand& demand);
    void advance(const Demand& demand);

    Timepoint now_;
    /// The last recorded window or pause.
    Demand last_;
    /// Of the gap that `now_` is in.
    std::optional<LostUsage> lost_;
    DebtAccount recorded_;
    Timepoint nextPause_;
};

} // namespace headroom
