#include "core/planning/demand.h"

namespace headroom {

namespace {

constexpr Timepoints kLongestBridgedGap{10};

Load loadOf(const Window& window) {
    Load load{window.usedCuMs};
    for (std::size_t line = 0; line < kLineCount; ++line) {
        const double aheadCuMs = window.linePct[line] / 100 * kLineHorizons[line].count() * window.budgetCuMs();
        load.bookedCuMs[line] = std::max(aheadCuMs - window.debtCuMs, 0.0);
    }
    return load;
}

} // namespace

DemandReader::DemandReader(const History& history, Timepoint start)
    : now_(start), nextPause_(history.landmarks().pauseFrom(start)) {
    last_.window.baseCu = history.landmarks().sizeAt(start, history.capacity().baseCu);
    if (const auto before = history.windows().lastIn({history.capacity().span.start, start})) {
        const bool paused = history.landmarks().pauseFrom(before->start) < start;
        last_ = {paused ? Demand::Kind::Pause : Demand::Kind::Recorded, {}, *before};
        last_.window.debtCuMs = knownOr(before->debtCuMs, 0);
        last_.load = loadOf(last_.window);
    }
    const auto first = history.windows().firstIn({start, start + kLongestBridgedGap});
    recorded_.debtCuMs = first ? knownOr(first->debtCuMs, 0) : 0;
}

std::vector<Demand> DemandReader::readUntil(const History& history, Timepoint end, WindowTable::Figures figures) {
    std::vector<Demand> demands;
    demands.reserve(static_cast<std::size_t>(TimeRange{now_, end}.length().count()));
    history.windows().forEachWindow(
        {now_, end},
        [&](const Window& window) {
            if (window.source == Source::AppPeaks)
                return;
            if (now_ < window.start)
                fillGap(history, window.start, demands);
            take(history, demands.emplace_back(Demand{Demand::Kind::Recorded, {}, window}));
        },
        figures);
    if (now_ < end)
        fillGap(history, end, demands);
    return demands;
}

void DemandReader::fillGap(const History& history, Timepoint end, std::vector<Demand>& demands) {
    const Timepoint gapStart = last_.window.start + kOneTimepoint;
    const auto next = history.windows().firstIn({end, gapStart + kLongestBridgedGap + kOneTimepoint});
    const bool bridged = next && next->source != Source::AppPeaks;
    while (now_ < end) {
        const bool empty = last_.kind == Demand::Kind::Pause ||
                           (last_.kind == Demand::Kind::Recorded && leavesCapacityIdle(last_.window));
        Demand& demand = demands.emplace_back(
            Demand{empty ? Demand::Kind::Empty : Demand::Kind::Lost, bridged && !empty ? last_.load : Load{}, {now_}});
        demand.window.baseCu = last_.window.baseCu;
        take(history, demand);
    }
}

void DemandReader::take(const History& history, Demand& demand) {
    Window& window = demand.window;
    const double carriedCuMs = recorded_.debtCuMs;
    const bool isRecorded = demand.kind == Demand::Kind::Recorded;
    recorded_.debtCuMs = window.debtCuMs = knownOr(window.debtCuMs, carriedCuMs);
    if (isRecorded)
        demand.load = loadOf(window);
    now_ += kOneTimepoint;

    if (window.start == nextPause_) {
        // Without its spike, the bill is known only from the 24-hour line.
        const bool follows =
            last_.kind == Demand::Kind::Recorded && window.start - last_.window.start <= kLongestBridgedGap;
        const double leftCuMs = follows ? last_.load.bookedCuMs.back() - last_.load.usedCuMs : 0;
        const bool hasSpike = !history.spikesIn(TimeRange::of(window.start)).empty();
        const double spikeCuMs = isRecorded ? window.usedCuMs - carriedCuMs : 0;
        demand.load = {std::max({0.0, spikeCuMs, hasSpike ? 0 : knownOr(leftCuMs, 0)})};
        demand.kind = Demand::Kind::Pause;
        recorded_ = {};
        nextPause_ = history.landmarks().pauseFrom(now_);
    } else {
        Window posted = window;
        recorded_.post(demand.load, posted);
        recorded_.debtCuMs = std::max(0.0, recorded_.debtCuMs - knownOr(window.billedCuMs, 0));
    }
    if (isRecorded || demand.kind == Demand::Kind::Pause)
        last_ = demand;
}

} // namespace headroom
