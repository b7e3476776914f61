#include "core/planning/replay.h"

#include "core/model/format.h"

#include <future>

namespace headroom {

namespace {

struct ReplayCheckpoints {
    std::map<Timepoint, ReplayState> byTime;
};

ReplayState openingState(const History& history) {
    ReplayState state{DemandReader(history, history.capacity().span.start), {}, {}};
    for (std::size_t size = 0; size < kFabricSizesCu.size(); ++size) {
        state.plain[size] = {kFabricSizesCu[size], state.reader.recordedDebtCuMs(), false};
        state.withPaidOverage[size] = {kFabricSizesCu[size], state.reader.recordedDebtCuMs(), true};
    }
    return state;
}

} // namespace

SizeReplay::SizeReplay(double baseCu, double debtCuMs, bool paysOverage)
    : account_{debtCuMs}, paysOverage_(paysOverage) {
    row_.window.baseCu = baseCu;
}

const SeriesRow& SizeReplay::play(const Demand& demand) {
    Window& window = row_.window;
    window.start = demand.window.start;
    row_.pauseSpike = demand.kind == Demand::Kind::Pause;
    if (row_.pauseSpike) {
        const double billCuMs = std::exchange(account_.debtCuMs, 0) + demand.load.usedCuMs;
        account_.post({}, window);
        window.usedCuMs = billCuMs;
    } else {
        account_.post(demand.load, window);
    }
    if (paysOverage_) {
        account_.absorb(window);
    } else if (demand.window.billedCuMs > 0 && demand.window.baseCu == window.baseCu) {
        window.billedCuMs = std::min(account_.debtCuMs, demand.window.billedCuMs);
        account_.debtCuMs -= window.billedCuMs;
    }
    row_.stage = stageOf(window, {});
    return row_;
}

ReplayState replayUntil(const History& history, Timepoint at, const std::stop_token& stop) {
    auto& checkpoints = history.memo<ReplayCheckpoints>().byTime;
    const auto later = checkpoints.upper_bound(at);
    ReplayState state = later == checkpoints.begin() ? openingState(history) : std::prev(later)->second;
    while (state.reader.now() < at) {
        throwIfStopped(stop);
        const Timepoint midnight = TimeRange::of(dayOf(state.reader.now())).end;
        for (const Demand& demand :
             state.reader.readUntil(history, std::min(at, midnight), WindowTable::Figures::WithoutTypes)) {
            const double peakCuMs = demand.peakCuMs();
            for (auto* sizes : {&state.plain, &state.withPaidOverage}) {
                for (SizeReplay& size : *sizes) {
                    if (!size.canSkip(demand, peakCuMs))
                        size.play(demand);
                }
            }
        }
        if (state.reader.now() == midnight)
            checkpoints.emplace(midnight, state);
    }
    return state;
}

DemandReader demandFrom(const History& history, Timepoint at, const std::stop_token& stop) {
    const auto next = history.windows().firstIn({at, history.capacity().span.end});
    return next && !isKnown(next->debtCuMs) ? replayUntil(history, at, stop).reader : DemandReader(history, at);
}

void forEachDayOfDemand(const History& history, DemandReader& reader, Timepoint end, WindowTable::Figures figures,
                        const std::stop_token& stop, const std::function<void(std::span<const Demand>)>& visit) {
    std::future<void> visiting = std::async(std::launch::deferred, [] {});
    while (reader.now() < end) {
        throwIfStopped(stop);
        std::vector<Demand> day = reader.readUntil(history, std::min(end, reader.now() + kTimepointsPerDay), figures);
        visiting.get();
        visiting = std::async(std::launch::async, [&visit, day = std::move(day)] { visit(day); });
    }
    visiting.get();
}

void replay(const History& history, TimeRange range, double baseCu, const std::function<void(const SeriesRow&)>& visit,
            const std::stop_token& stop) {
    range = range.within(history.capacity().span);
    if (range.empty())
        return;
    ReplayState state = replayUntil(history, range.start, stop);
    SizeReplay& size =
        state.plain.at(static_cast<std::size_t>(std::ranges::find(kFabricSizesCu, baseCu) - kFabricSizesCu.begin()));
    forEachDayOfDemand(
        history, state.reader, range.end, WindowTable::Figures::All, stop, [&](std::span<const Demand> day) {
            for (const Demand& demand : day) {
                SeriesRow row = size.play(demand);
                Window& window = row.window;
                const bool isRecorded = demand.kind == Demand::Kind::Recorded;
                // A window that was reported only for its debt is not reported without one.
                const bool isEmpty = window.usedCuMs + window.debtCuMs == 0 && !(demand.window.previewCuMs() > 0);
                if (demand.kind == Demand::Kind::Lost || (isEmpty && (!isRecorded || demand.window.debtCuMs > 0)))
                    continue;
                for (double Window::*part : {&Window::interactiveCuMs, &Window::backgroundCuMs,
                                             &Window::interactivePreviewCuMs, &Window::backgroundPreviewCuMs})
                    window.*part = isRecorded ? demand.window.*part : row.pauseSpike ? kUnknown : 0;
                visit(row);
            }
        });
}

Course replayCourse(const History& history, TimeRange range, double baseCu, int pixels, const std::stop_token& stop) {
    Capacity resized = history.capacity();
    resized.baseCu = baseCu;
    resized.sku = fabricSkuName(baseCu);
    CourseBuilder builder(resized, range, pixels);
    replay(
        history, range, baseCu, [&](const SeriesRow& row) { builder.add(row); }, stop);
    return builder.finish();
}

QStringList replayCaveats(const RangeSummary& recorded) {
    const Aggregate& values = recorded.values;
    QStringList caveats;
    if (const Timepoints refusing = values.timeThrottled() - values.timeIn(Stage::InteractiveDelay); refusing > 0s)
        caveats
            << Text::tr(
                   "Work was refused for %1, and refused work is missing from the load, so the true demand was higher.")
                   .arg(format::duration(refusing));
    if (values.peaksOnly > 0)
        caveats << Text::tr("Rows that hold only the peak of every 6 minutes are left out; export with a date filter.");
    if (values.averaged > 0 && !isKnown(values.linePct[kDelayLine].high))
        caveats << Text::tr(
            "This data has no threshold lines. Import Summary events or the Metrics app's throttling chart.");
    if (recorded.derived)
        caveats << derivedNote();
    return caveats;
}

} // namespace headroom
