#include "core/planning/replay.h"

#include "core/model/error.h"
#include "core/model/read_ahead.h"
#include "core/planning/replay_cache.h"

#include <stdexcept>

namespace headroom {

namespace {

ReplayState openingState(const History& history) {
    const Timepoint start = history.capacity().span.start;
    const DemandReader reader(history, start);
    return {.reader = reader,
            .sizes = ReplayedSizes({.debtCuMs = reader.recordedDebtCuMs(),
                                    .recordedCu = history.lifecycle().sizeAt(start, history.capacity().baseCu)})};
}

/// Nothing for a timepoint that would have had no window, or whose window is lost.
std::optional<SeriesRow> shownRowOf(const Demand& demand, SeriesRow row) {
    Window& window = row.window;
    const bool isRecorded = demand.kind == Demand::Kind::Recorded;
    // A window that Fabric sent only for its debt is not sent without one.
    const bool isEmpty = window.usedCuMs + window.debtCuMs == 0 && !(demand.window.previewCuMs() > 0);
    if (isEmpty && (!isRecorded || demand.window.debtCuMs > 0))
        return std::nullopt;
    if (!demand.hasWindow() && demand.kind != Demand::Kind::Empty)
        return std::nullopt;
    const bool hasRecordedUsage = demand.hasWindow() && window.usedCuMs == demand.window.usedCuMs;
    const double unrecordedPartCuMs = row.isPauseSpike() ? kUnknown : 0;
    for (double Window::* part : {&Window::interactiveCuMs, &Window::backgroundCuMs, &Window::interactivePreviewCuMs,
                                  &Window::backgroundPreviewCuMs})
        window.*part = hasRecordedUsage ? demand.window.*part : unrecordedPartCuMs;
    return row;
}

} // namespace

SizeReplay::SizeReplay(double baseCu, Overage overage, const Opening& opening) : overage_(overage) {
    row_.window.baseCu = baseCu;
    account_.debtCuMs = opening.debtCuMsOn(baseCu);
    if (account_.debtCuMs < opening.debtCuMs)
        standing_ = Standing::Unrelated;
}

/// What was lost or billed makes the recurrence drift, so the recorded debt is taken wherever it binds this size.
void SizeReplay::followRecord(const Demand& demand) {
    const Window& recorded = demand.window;
    if (overage_ == Overage::Unlimited)
        return;
    if (recorded.debtCuMs == 0 && account_.debtCuMs == 0)
        standing_ = Standing::Same;
    if (standing_ == Standing::Same && recorded.baseCu == row_.window.baseCu && demand.spike != Spike::Pause)
        account_.debtCuMs = recorded.debtCuMs;
    else if (standing_ != Standing::Unrelated && recorded.baseCu >= row_.window.baseCu)
        account_.debtCuMs = std::max(account_.debtCuMs, recorded.debtCuMs);
    if (recorded.baseCu < row_.window.baseCu)
        standing_ = Standing::Unrelated;
    else if (recorded.baseCu > row_.window.baseCu && standing_ == Standing::Same)
        standing_ = Standing::AtLeast;
}

void SizeReplay::billOverage(const Demand& demand) {
    Window& window = row_.window;
    if (overage_ == Overage::Unlimited) {
        account_.absorb(window);
    } else if (demand.window.billedCuMs > 0 && demand.window.baseCu == window.baseCu) {
        window.billedCuMs = std::min(account_.debtCuMs, demand.window.billedCuMs);
        account_.pay(window.billedCuMs);
    }
}

void SizeReplay::billPause(double bookedCuMs) {
    pauseBillCuMs_ = account_.debtCuMs + bookedCuMs;
    account_.debtCuMs = 0;
}

const SeriesRow& SizeReplay::play(const Demand& demand) {
    followRecord(demand);
    Window& window = row_.window;
    const double baseCu = window.baseCu;
    window.start = demand.window.start;
    row_.spike = demand.spike;
    pauseBillCuMs_ = 0;
    if (demand.kind == Demand::Kind::Pause) {
        billPause(demand.load.usedCuMs);
        account_.post({}, window);
        window.usedCuMs = pauseBillCuMs_;
    } else {
        account_.post(demand.load, window);
        billOverage(demand);
    }
    if (demand.restartBookedCuMs)
        billPause(*demand.restartBookedCuMs);
    if (demand.spike == Spike::Suspected)
        window.usedCuMs = demand.window.usedCuMs;

    const bool isAsRecorded = standing_ == Standing::Same && overage_ == Overage::AsRecorded;
    if (isAsRecorded && demand.hasWindow() && demand.window.baseCu == baseCu) {
        const Window posted = std::exchange(window, demand.window);
        window.addCuMs = knownOr(window.addCuMs, posted.addCuMs);
        window.burndownCuMs = knownOr(window.burndownCuMs, posted.burndownCuMs);
        row_.stage = demand.stage;
        return row_;
    }
    // The setting is not recorded. A size that is no larger has a 24-hour line that is no lower.
    const bool surges = demand.surgeProtection && baseCu <= demand.window.baseCu;
    row_.stage = stageOf(window, {.since = window.start, .surgeProtection = surges});
    return row_;
}

ReplayedSizes::ReplayedSizes(const SizeReplay::Opening& opening) {
    for (std::size_t size = 0; size < kFabricSizesCu.size(); ++size) {
        plain[size] = SizeReplay(kFabricSizesCu[size], SizeReplay::Overage::AsRecorded, opening);
        withPaidOverage[size] = SizeReplay(kFabricSizesCu[size], SizeReplay::Overage::Unlimited, opening);
    }
}

void ReplayedSizes::play(const Demand& demand) {
    const double peakCuMs = demand.peakCuMs();
    for (auto* sizes : {&plain, &withPaidOverage}) {
        for (SizeReplay& size : *sizes) {
            if (!size.passOver(demand, peakCuMs))
                size.play(demand);
        }
    }
}

ReplayState replayUntil(const History& history, Timepoint at, const std::stop_token& stop) {
    std::map<Timepoint, ReplayState>& checkpoints = replayCacheOf(history).byMidnight;
    const auto later = checkpoints.upper_bound(at);
    ReplayState state = later == checkpoints.begin() ? openingState(history) : std::prev(later)->second;
    while (state.reader.now() < at) {
        throwIfStopped(stop);
        const Timepoint midnight = TimeRange::of(dayOf(state.reader.now())).end;
        for (const Demand& demand : state.reader.readUntil(history, std::min(at, midnight)))
            state.sizes.play(demand);
        if (state.reader.now() == midnight)
            checkpoints.emplace(midnight, state);
    }
    return state;
}

DemandReader demandFrom(const History& history, Timepoint at, const std::stop_token& stop) {
    const auto next = history.windows().firstIn({at, history.capacity().span.end});
    return next && !isKnown(next->debtCuMs) ? replayUntil(history, at, stop).reader : DemandReader(history, at);
}

void forEachDayOfDemand(const History& history, DemandReader& reader, Timepoint end, const std::stop_token& stop,
                        const std::function<void(std::span<const Demand>)>& visit) {
    const auto readDay = [&]() -> std::optional<std::vector<Demand>> {
        throwIfStopped(stop);
        if (reader.now() >= end)
            return std::nullopt;
        return reader.readUntil(history, std::min(end, reader.now() + kTimepointsPerDay));
    };
    readWhileVisiting(readDay, std::cref(visit));
}

double replay(const History& history, TimeRange range, double baseCu,
              const std::function<void(const SeriesRow&)>& visit, const std::stop_token& stop) {
    const auto* const fabricSize = std::ranges::find(kFabricSizesCu, baseCu);
    if (fabricSize == kFabricSizesCu.end())
        throw std::invalid_argument("replay needs the size of an F SKU");
    range = range.within(history.capacity().span);
    if (range.empty())
        return 0;
    ReplayState state = replayUntil(history, range.start, stop);
    SizeReplay& size = state.sizes.plain.at(static_cast<std::size_t>(fabricSize - kFabricSizesCu.begin()));
    double unrecordedBillsCuMs = 0;
    const auto playDay = [&](std::span<const Demand> day) {
        for (const Demand& demand : day) {
            if (const std::optional<SeriesRow> row = shownRowOf(demand, size.play(demand)))
                visit(*row);
            if (demand.spike != Spike::Pause)
                unrecordedBillsCuMs += size.pauseBillCuMs();
        }
    };
    forEachDayOfDemand(history, state.reader, range.end, stop, playDay);
    return unrecordedBillsCuMs;
}

PlayedRange replayedRange(const History& history, TimeRange range, double baseCu, int pixels,
                          const std::stop_token& stop) {
    Capacity resized = history.capacity();
    resized.baseCu = baseCu;
    resized.sku = fabricSkuName(baseCu);
    PlayedRangeBuilder builder(resized, range, pixels);
    const double unrecordedBillsCuMs =
        replay(history, range, baseCu, [&](const SeriesRow& row) { builder.add(row); }, stop);
    PlayedRange played = builder.finish();
    played.pauseBillsCuMs += unrecordedBillsCuMs;
    return played;
}

} // namespace headroom
