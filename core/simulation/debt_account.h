#pragma once

#include "core/model/window.h"

#include <utility>

namespace headroom {

/// What operations ask of one window and of those after it. It does not depend on the capacity's size.
struct Load {
    double usedCuMs = 0;
    /// From this window to each line's horizon.
    std::array<double, kLineCount> bookedCuMs{};

    /// Combines two loads, figure by figure.
    template <class Combine>
    Load with(const Load& other, Combine combine) const {
        Load result{combine(usedCuMs, other.usedCuMs)};
        for (std::size_t line = 0; line < kLineCount; ++line)
            result.bookedCuMs[line] = combine(bookedCuMs[line], other.bookedCuMs[line]);
        return result;
    }
    /// On a budget of this or more, and without debt, nothing happens.
    double peakCuMs() const {
        double peak = usedCuMs;
        for (std::size_t line = 0; line < kLineCount; ++line)
            raiseTo(peak, bookedCuMs[line] / kLineHorizons[line].count());
        return peak;
    }

    Load operator+(const Load& other) const { return with(other, std::plus()); }
    /// What is left without `part`, and never less than nothing.
    Load without(const Load& part) const {
        return with(part, [](double whole, double less) { return std::max(whole - less, 0.0); });
    }
};

/// The half of the ledger that depends on the size: debt and the threshold lines. Simulation, replay and recovery all
/// post their windows here.
struct DebtAccount {
    /// Less than this share of a budget is not debt.
    static constexpr double kRoundingShare = 1e-9;

    /// Brought into the next window.
    double debtCuMs = 0;

    /// Sets the usage, overage and lines of a window that has its size, and carries the debt on.
    void post(const Load& load, Window& window) {
        const double budget = window.budgetCuMs();
        const double rounding = budget * kRoundingShare;
        const double excess = load.usedCuMs - budget;
        window.usedCuMs = load.usedCuMs;
        window.debtCuMs = debtCuMs;
        window.addCuMs = excess > rounding ? excess : 0;
        window.burndownCuMs = -excess > rounding ? std::min(debtCuMs, -excess) : 0;
        window.billedCuMs = 0;
        for (std::size_t line = 0; line < kLineCount; ++line)
            window.linePct[line] = percentOf(debtCuMs + load.bookedCuMs[line], kLineHorizons[line].count() * budget);
        debtCuMs += window.addCuMs - window.burndownCuMs;
        if (debtCuMs < rounding)
            debtCuMs = 0;
    }

    /// Takes off what paid overage has billed.
    void pay(double billedCuMs) { debtCuMs = std::max(0.0, debtCuMs - billedCuMs); }

    /// Paid overage: bills the debt that the window just posted leaves, if its 10-minute line is over 100%.
    void absorb(Window& window) {
        if (isOver100(window.linePct[kDelayLine]))
            window.billedCuMs = std::exchange(debtCuMs, 0);
    }
};

} // namespace headroom
