#include "core/planning/demand.h"

#include "core/analysis/balance.h"

namespace headroom {
namespace {

using Kind = Demand::Kind;

Load loadOf(const Window& window) {
    Load load{window.usedCuMs};
    for (std::size_t line = 0; line < kLineCount; ++line)
        load.bookedCuMs[line] = std::max(owedCuMs(window, line) - window.debtCuMs, 0.0);
    return load;
}

/// The recorded debt; or else the one that was carried on, within what the 10-minute line allows. That line's bookings
/// are at least the window's own usage, and at most that in each of its windows.
double debtOf(const Window& window, double carriedCuMs) {
    if (isKnown(window.debtCuMs))
        return window.debtCuMs;
    const double lineCuMs = owedCuMs(window, kDelayLine);
    if (!isKnown(lineCuMs))
        return carriedCuMs;
    const double roundingCuMs = window.budgetCuMs() / 100;
    const double leastCuMs = lineCuMs - kLineHorizons[kDelayLine].count() * window.usedCuMs;
    if (carriedCuMs < leastCuMs - roundingCuMs)
        return leastCuMs;
    return std::clamp(lineCuMs - window.usedCuMs + roundingCuMs, 0.0, carriedCuMs);
}

bool isSpikeAt(const History& history, Timepoint at) {
    return std::ranges::any_of(history.lifecycle().deferredIn(TimeRange::of(at)), &SeriesRow::isPauseSpike);
}

/// The first window from a timepoint on, unless that holds only a peak.
std::optional<Window> windowFrom(const History& history, Timepoint at) {
    const auto window = history.windows().firstIn({at, history.capacity().span.end});
    return window && window->source != Source::AppPeaks ? window : std::nullopt;
}

} // namespace

double Demand::backgroundCuMs() const {
    const Timepoints between = kLineHorizons[kInteractiveRejectionLine] - kLineHorizons[kDelayLine];
    const double lastingCuMs =
        (load.bookedCuMs[kInteractiveRejectionLine] - load.bookedCuMs[kDelayLine]) / between.count();
    return knownOr(window.backgroundCuMs, std::clamp(lastingCuMs, 0.0, load.usedCuMs));
}

Load Demand::leastLoad() const {
    Load least{knownOr(load.usedCuMs, 0)};
    // Queries may all end with this timepoint, but hardly a job ends within the first line's 10 minutes.
    const double jobsCuMs = hasOnlyUsage() ? std::min(knownOr(window.backgroundCuMs, 0), least.usedCuMs) : 0;
    const double bookedCuMs = least.usedCuMs + jobsCuMs * (kLineHorizons[kDelayLine] - kOneTimepoint).count();
    for (std::size_t line = 0; line < kLineCount; ++line)
        least.bookedCuMs[line] = knownOr(load.bookedCuMs[line], bookedCuMs);
    return least;
}

DemandReader::DemandReader(const History& history, Timepoint start) : now_(start) {
    // It reads the window before, and the gap after that, to know what goes on into `start`.
    const auto before = history.windows().lastIn({history.capacity().span.start, start});
    now_ = before ? before->start : start;
    nextPause_ = history.lifecycle().pauseFrom(now_);
    last_.window.start = now_ - kOneTimepoint;
    last_.window.baseCu = history.lifecycle().sizeAt(now_, history.capacity().baseCu);
    while (now_ < start)
        readUntil(history, std::min(start, now_ + kTimepointsPerDay));
    if (const auto first = history.windows().firstIn(TimeRange::of(start)); first && !isSpikeAt(history, start))
        recorded_.debtCuMs = debtOf(*first, recorded_.debtCuMs);
}

std::vector<Demand> DemandReader::readUntil(const History& history, Timepoint end) {
    std::vector<Demand> demands;
    demands.reserve(static_cast<std::size_t>(TimeRange{now_, end}.length().count()));
    const auto takeRow = [&](const SeriesRow& row) {
        if (row.window.source == Source::AppPeaks)
            return;
        if (now_ < row.window.start)
            fillGap(history, row.window.start, row.window, demands);
        demands.push_back(demandInRow(history, row));
        advance(demands.back());
    };
    history.forEachRow({now_, end}, takeRow);
    if (now_ < end)
        fillGap(history, end, windowFrom(history, end), demands);
    return demands;
}

void DemandReader::fillGap(const History& history, Timepoint end, const std::optional<Window>& next,
                           std::vector<Demand>& demands) {
    while (now_ < end) {
        if (!lost_) {
            GapEdges edges{.range = {now_, next ? next->start : history.capacity().span.end},
                           .budgetCuMs = last_.window.budgetCuMs(),
                           .usedBeforeCuMs = last_.settles() ? 0 : last_.load.usedCuMs,
                           .debtBeforeCuMs = recorded_.debtCuMs};
            if (next && next->start < nextPause_ && !isSpikeAt(history, next->start)) {
                edges.usedAfterCuMs = next->usedCuMs;
                // Paid overage clears the debt, which then says nothing of the usage.
                if (!(last_.window.billedCuMs > 0))
                    edges.debtAfterCuMs = next->debtCuMs;
            }
            lost_.emplace(edges);
        }
        demands.push_back(demandInGap(history));
        advance(demands.back());
    }
}

Demand DemandReader::demandInGap(const History& history) {
    Demand demand{.kind = Kind::Lost, .load = {}, .window = {.start = now_, .baseCu = last_.window.baseCu}};
    demand.window.debtCuMs = recorded_.debtCuMs;
    if (now_ == nextPause_) {
        settle(history, demand);
        return demand;
    }
    if (const auto told = history.lifecycle().stagesIn(TimeRange::of(now_)); !told.empty())
        demand.stage = told.front().stage;
    const auto pauseGaps = history.lifecycle().pauseGapsIn(TimeRange::of(now_));
    const bool wasIdle = last_.kind == Kind::Recorded && !last_.settles() && leavesCapacityIdle(last_.window);
    const bool isEmpty = pauseGaps.empty() ? wasIdle : pauseGaps.front().gap.kind != GapKind::Lost;
    const double usedCuMs = lost_ ? lost_->usedCuMsAt(now_) : last_.load.usedCuMs;
    // Debt that the next window brings along was run up in windows that are lost, whatever the gap seemed to be.
    if (isEmpty && usedCuMs <= demand.window.budgetCuMs() && !isThrottled(demand.stage)) {
        demand.kind = Kind::Empty;
        return demand;
    }
    demand.load = last_.settles() ? Load{} : last_.load;
    demand.load.usedCuMs = usedCuMs;
    if (last_.window.billedCuMs > 0 && !last_.settles())
        demand.window.billedCuMs = debtLeftCuMs(
            {.start = now_, .baseCu = last_.window.baseCu, .usedCuMs = usedCuMs, .debtCuMs = recorded_.debtCuMs});
    return demand;
}

Demand DemandReader::demandInRow(const History& history, const SeriesRow& row) {
    lost_.reset();
    Demand demand{.kind = Kind::Recorded, .load = {}, .window = row.window, .stage = row.stage, .spike = row.spike};
    if (row.spike == Spike::Suspected) {
        demand.kind = Kind::Lost;
        demand.load = last_.settles() ? Load{} : last_.load;
        demand.window.debtCuMs = knownOr(row.window.debtCuMs, recorded_.debtCuMs);
    } else if (row.spike == Spike::Pause) {
        demand.window.debtCuMs = knownOr(row.window.debtCuMs, 0);
    } else {
        demand.window.debtCuMs = debtOf(row.window, recorded_.debtCuMs);
        demand.window.billedCuMs = row.billedCuMs();
        demand.load = loadOf(demand.window);
        demand.surgeProtection = isThrottled(row.stage) && history.lifecycle().states.at(now_).surgeProtection;
    }
    if (now_ == nextPause_)
        settle(history, demand);
    return demand;
}

void DemandReader::settle(const History& history, Demand& demand) {
    const Pause& pause = history.lifecycle().pausesIn(TimeRange::of(now_)).front();
    nextPause_ = history.lifecycle().pauseFrom(now_ + kOneTimepoint);
    if (demand.kind == Kind::Recorded && demand.spike == Spike::None) {
        demand.restartBookedCuMs = std::max(0.0, knownOr(pause.bookedCuMs, 0));
        return;
    }
    demand.kind = Kind::Pause;
    const bool hasSpike = pause.evidence == Pause::Evidence::Spike;
    const double bookedCuMs =
        hasSpike ? std::max(0.0, pause.billCuMs - recorded_.debtCuMs) : knownOr(pause.bookedCuMs, 0);
    demand.load = {.usedCuMs = bookedCuMs};
}

void DemandReader::advance(const Demand& demand) {
    now_ += kOneTimepoint;
    if (demand.settles()) {
        recorded_ = {};
        lost_.reset();
    } else {
        Window posted = demand.window;
        recorded_.debtCuMs = demand.window.debtCuMs;
        recorded_.post(demand.load, posted);
        recorded_.pay(knownOr(demand.window.billedCuMs, 0));
    }
    if (demand.kind == Kind::Recorded || demand.kind == Kind::Pause)
        last_ = demand;
}

} // namespace headroom
