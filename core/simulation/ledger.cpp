#include "core/simulation/ledger.h"

namespace headroom {
namespace {

constexpr double kShortestInteractiveSpan = 10;
constexpr double kLongestInteractiveSpan = 128;
/// Differences below this share of a budget are rounding, not debt.
constexpr double kRoundingShare = 1e-9;

} // namespace

void Ledger::Flow::add(double rateCuMs) {
    cuMsPerWindow += rateCuMs;
    ++bookings;
}

void Ledger::Flow::remove(const Flow& ended) {
    bookings -= ended.bookings;
    cuMsPerWindow = bookings == 0 ? 0 : std::max(0.0, cuMsPerWindow - ended.cuMsPerWindow);
}

Ledger::Ledger(Timepoint start, double baseCu) : now_(start), baseCu_(baseCu) {}

Ledger::Lane Ledger::lane(WorkloadCode workload, UsageKind kind) {
    for (std::size_t i = 0; i < lanes_.size(); ++i) {
        if (lanes_[i].workload == workload && lanes_[i].kind == kind)
            return Lane{i};
    }
    lanes_.push_back({std::string(workload), kind});
    return Lane{lanes_.size() - 1};
}

Timepoints Ledger::smoothingSpan(UsageKind kind, double costCuMs) const {
    if (!isInteractive(kind))
        return kTimepointsPerDay;
    const double windows = std::ceil(costCuMs / budgetCuMs());
    return Timepoints(static_cast<int>(std::clamp(windows, kShortestInteractiveSpan, kLongestInteractiveSpan)));
}

void Ledger::book(Lane lane, double costCuMs, Timepoints span) {
    if (costCuMs <= 0)
        return;
    const double rateCuMs = costCuMs / span.count();
    LaneBooks& books = lanes_[static_cast<std::size_t>(lane)];
    books.flow.add(rateCuMs);
    books.endings.at(now_ + span).add(rateCuMs);
    if (!isBillable(books.kind))
        return;
    billableEndings_.at(now_ + span).add(rateCuMs);
    for (std::size_t line = 0; line < kLineCount; ++line) {
        const bool reachesBeyond = span > kLineHorizons[line];
        horizons_[line].bookedCuMs += reachesBeyond ? rateCuMs * kLineHorizons[line].count() : costCuMs;
        if (reachesBeyond)
            horizons_[line].beyond.add(rateCuMs);
    }
}

template <class Amount>
WindowRecord Ledger::recordOf(Amount amountCuMs) {
    WindowRecord record;
    for (auto lane = lanes_.begin(); lane != lanes_.end(); ++lane) {
        const auto sameWorkload = [&](const LaneBooks& other) { return other.workload == lane->workload; };
        if (std::any_of(lanes_.begin(), lane, sameWorkload))
            continue;
        UsageCuMs usage;
        for (auto other = lane; other != lanes_.end(); ++other) {
            if (sameWorkload(*other))
                usage[other->kind] = amountCuMs(*other);
        }
        if (usage != UsageCuMs{})
            record.breakdown.add(lane->workload, usage);
    }
    Window& window = record.window;
    for (double* figure : figuresOf(window))
        *figure = 0;
    window.start = now_;
    window.baseCu = baseCu_;
    record.takeUsageFromBreakdown();
    return record;
}

WindowRecord Ledger::close() {
    WindowRecord record = recordOf([](const LaneBooks& lane) { return lane.flow.cuMsPerWindow; });
    Window& window = record.window;
    const double budget = budgetCuMs();
    const double rounding = budget * kRoundingShare;
    const double excess = window.usedCuMs - budget;
    window.debtCuMs = debtCuMs_;
    window.addCuMs = excess > rounding ? excess : 0;
    window.burndownCuMs = -excess > rounding ? std::min(debtCuMs_, -excess) : 0;
    for (std::size_t line = 0; line < kLineCount; ++line) {
        if (window.usedCuMs == 0)
            horizons_[line].bookedCuMs = 0;
        window.linePct[line] = percentOf(debtCuMs_ + horizons_[line].bookedCuMs, kLineHorizons[line].count() * budget);
    }

    debtCuMs_ += window.addCuMs - window.burndownCuMs;
    if (debtCuMs_ < rounding)
        settleDebt();
    for (LaneBooks& lane : lanes_) {
        if (window.addCuMs > 0 && isBillable(lane.kind))
            lane.debtShareCuMs += window.addCuMs * lane.flow.cuMsPerWindow / window.usedCuMs;
    }
    advance(window.usedCuMs);
    return record;
}

void Ledger::advance(double usedCuMs) {
    now_ += kOneTimepoint;
    for (std::size_t line = 0; line < kLineCount; ++line) {
        Horizon& horizon = horizons_[line];
        horizon.bookedCuMs = std::max(0.0, horizon.bookedCuMs - usedCuMs + horizon.beyond.cuMsPerWindow);
        horizon.beyond.remove(billableEndings_.at(now_ + kLineHorizons[line]));
    }
    billableEndings_.at(now_) = {};
    for (LaneBooks& lane : lanes_)
        lane.flow.remove(std::exchange(lane.endings.at(now_), {}));
}

WindowRecord Ledger::closeWithPause() {
    double sharesCuMs = 0;
    for (const LaneBooks& lane : lanes_)
        sharesCuMs += lane.debtShareCuMs;
    WindowRecord record = recordOf([&](LaneBooks& lane) {
        double owedCuMs = sharesCuMs > 0 ? debtCuMs_ * lane.debtShareCuMs / sharesCuMs : 0;
        for (Timepoints ahead{1}; lane.flow.bookings > 0; ++ahead) {
            const Flow ending = std::exchange(lane.endings.at(now_ + ahead), {});
            billableEndings_.at(now_ + ahead) = {};
            owedCuMs += ending.cuMsPerWindow * ahead.count();
            lane.flow.remove(ending);
        }
        return owedCuMs;
    });
    settleDebt();
    horizons_ = {};
    now_ += kOneTimepoint;
    return record;
}

double Ledger::settleDebt() {
    for (LaneBooks& lane : lanes_)
        lane.debtShareCuMs = 0;
    return std::exchange(debtCuMs_, 0);
}

} // namespace headroom
