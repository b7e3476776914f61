#pragma once

#include "core/history/history.h"
#include "core/simulation/debt_account.h"

namespace headroom {

/// What was asked of a capacity in one timepoint, whatever its size.
struct Demand {
    enum class Kind : std::uint8_t {
        Recorded,
        /// Known to be empty: idle or paused time.
        Empty,
        /// Its load is a guess, which moves the debt but is not shown or judged.
        Lost,
        /// The load's usage is all that was still booked, which the pause billed along with the debt.
        Pause,
    };

    Kind kind = Kind::Lost;
    /// Its bookings are unknown where the window has no lines.
    Load load;
    /// As recorded; in a gap only its start and the last size. Its debt is worked out where the source gives none.
    Window window;

    /// On a budget of this or more, and without debt, nothing happens.
    double peakCuMs() const {
        double peak = load.usedCuMs;
        for (std::size_t line = 0; line < kLineCount; ++line)
            raiseTo(peak, load.bookedCuMs[line] / kLineHorizons[line].count());
        return peak;
    }
};

/// Turns a history's windows into demand, in time order. It is small, and a copy goes on from the same place.
///
/// Across a lost stretch of up to 5 minutes the last load is repeated; a longer one counts as no load. Rows that hold
/// only the peak of every 6 minutes count as lost.
class DemandReader {
public:
    /// Starts with the debt that was recorded then, or with none.
    DemandReader(const History& history, Timepoint start);

    Timepoint now() const { return now_; }
    double recordedDebtCuMs() const { return recorded_.debtCuMs; }

    /// One for each timepoint up to `end`.
    std::vector<Demand> readUntil(const History& history, Timepoint end,
                                  WindowTable::Figures figures = WindowTable::Figures::All);

private:
    void fillGap(const History& history, Timepoint end, std::vector<Demand>& demands);
    void take(const History& history, Demand& demand);

    Timepoint now_;
    /// The last recorded window or pause.
    Demand last_;
    DebtAccount recorded_;
    Timepoint nextPause_;
};

} // namespace headroom
