#include "core/planning/load/load_reading.h"

#include "core/analysis/balance.h"
#include "core/model/error.h"
#include "core/model/read_ahead.h"
#include "core/planning/stale_line.h"
#include "core/simulation/ledger.h"
#include "core/simulation/timetable.h"

namespace headroom {
namespace {

bool isCapped(const Window& window) {
    constexpr double kFullShare = 0.9;
    const bool rejects = isOver100(window.linePct[kInteractiveRejectionLine]) && !(window.billedCuMs > 0);
    return rejects && window.usedCuMs >= kFullShare * window.budgetCuMs();
}

/// Turns consecutive demands into steps.
class StepMaker {
public:
    LoadStep stepOf(const Demand& demand) {
        LoadStep step = demand.kind == Demand::Kind::Pause ? stepOfPause(demand) : stepOfLoad(demand);
        bookedJobsCuMs_ = std::max(0.0, bookedJobsCuMs_ + step.arrivedCuMs - step.backgroundCuMs);
        last_ = step;
        lastPreviewCuMs_ = knownOr(demand.window.previewCuMs(), 0);
        if (demand.settles() || demand.kind == Demand::Kind::Empty) {
            bookedJobsCuMs_ = 0;
            last_ = {.load = {}, .isKnown = true};
        }
        return step;
    }

private:
    /// The pause takes effect after it. Jobs that still ran arrive with its bill.
    LoadStep stepOfPause(const Demand& demand) const {
        LoadStep step = last_;
        step.arrivedCuMs = std::max(0.0, demand.load.usedCuMs - bookedJobsCuMs_);
        step.isKnown = true;
        step.hasWork = false;
        return step;
    }

    LoadStep stepOfLoad(const Demand& demand) {
        LoadStep step{.load = demand.leastLoad(),
                      .isKnown = demand.kind == Demand::Kind::Empty || demand.isReplayable()};
        if (demand.kind != Demand::Kind::Recorded) {
            step.backgroundCuMs = std::min(last_.backgroundCuMs, step.load.usedCuMs);
            return step;
        }
        step.backgroundCuMs = std::min(knownOr(demand.backgroundCuMs(), 0), step.load.usedCuMs);
        if (demand.showsBookings())
            step.arrivedCuMs = arrivalIn(step);
        if (isCapped(demand.window))
            step.cappedAtCu = static_cast<float>(demand.window.baseCu);
        step.hasWork = !demand.showsBookings() || showsNewWork(demand, step);
        return step;
    }

    double arrivalIn(const LoadStep& step) {
        const double hourOfJobsCuMs = kLineHorizons[kInteractiveRejectionLine].count() * step.backgroundCuMs;
        const double ofQueriesCuMs = std::max(0.0, step.load.bookedCuMs[kInteractiveRejectionLine] - hourOfJobsCuMs);
        const double ofJobsCuMs = std::max(0.0, step.load.bookedCuMs.back() - ofQueriesCuMs);
        if (!last_.isKnown)
            bookedJobsCuMs_ = std::min(bookedJobsCuMs_, ofJobsCuMs);
        return std::max(0.0, ofJobsCuMs - bookedJobsCuMs_);
    }

    bool showsNewWork(const Demand& demand, const LoadStep& step) const {
        constexpr double kExactRounding = 1e-6;
        const Source source = demand.window.source;
        const bool isExact = source == Source::Events || source == Source::Derived;
        const double budgetCuMs = demand.window.budgetCuMs();
        const double usageRoundingCuMs = budgetCuMs * (isExact ? kExactRounding : kUsageRounding);
        const double lineRoundingCuMs = budgetCuMs * (isExact ? kUsageRounding : kLineRounding);
        // A line that stands still is stale, and tells nothing.
        const double bookedCuMs = step.load.bookedCuMs.back();
        const double leftCuMs = std::max(0.0, last_.load.bookedCuMs.back() - last_.load.usedCuMs);
        const bool isMoreBooked =
            bookedCuMs != last_.load.bookedCuMs.back() && bookedCuMs > leftCuMs + lineRoundingCuMs;
        return isMoreBooked || step.load.usedCuMs > last_.load.usedCuMs + usageRoundingCuMs ||
               demand.window.previewCuMs() > lastPreviewCuMs_ + usageRoundingCuMs;
    }

    LoadStep last_;
    double lastPreviewCuMs_ = 0;
    /// What the arrivals so far still have booked. Rounding and stale lines then cancel out, and invent no load.
    double bookedJobsCuMs_ = 0;
};

struct DayOfLoad {
    std::vector<Demand> demands;
    /// Only where workloads are asked for.
    std::vector<WindowRecord> records;
};

/// A history that begins or ends with an empty capacity is taken to have been idle for up to a day beyond that.
TimeRange toldTimeOf(const History& history) {
    constexpr double kNearlyAll = 0.99;
    TimeRange told = history.capacity().span;
    const std::optional<Window> first = history.windows().firstIn(told);
    const std::optional<Window> last = history.windows().lastIn(told);
    if (!first || !last)
        return told;
    const double wholeDayCuMs = first->backgroundCuMs * kTimepointsPerDay.count();
    if (first->debtCuMs == 0 && owedCuMs(*first, kBackgroundRejectionLine) >= kNearlyAll * wholeDayCuMs)
        told.start -= kTimepointsPerDay;
    if (leavesCapacityIdle(*last) || history.lifecycle().lastStatus == LastStatus::Paused)
        told.end += kTimepointsPerDay;
    return told;
}

void markKnown(LoadSeries& load, TimeRange time) {
    time = time.within({load.start, load.range.end});
    for (Timepoint at = time.start; at < time.end; at += kOneTimepoint)
        load.steps[load.placeOf(at)].isKnown = true;
}

} // namespace

RecordedLoad readLoad(const History& history, Timepoint start, TimeRange range, const CategoryChoice& categories,
                      const std::stop_token& stop) {
    RecordedLoad read{.series = LoadSeries::over(start, range)};
    LoadSeries& load = read.series;
    load.categories = categories.worthMoving;
    load.multipleOfAll = categories.multipleOfAll;
    load.workloads = categories.workloads;
    CategorySplitter splitter(load);
    markKnown(load, toldTimeOf(history));
    const TimeRange recorded = TimeRange{start, range.end}.within(history.capacity().span);
    if (recorded.empty())
        return read;

    DemandReader reader = demandFrom(history, recorded.start, stop);
    load.opening = {.debtCuMs = reader.recordedDebtCuMs(),
                    .recordedCu = history.lifecycle().sizeAt(recorded.start, history.capacity().baseCu)};
    const auto readDay = [&]() -> std::optional<DayOfLoad> {
        throwIfStopped(stop);
        const TimeRange day = TimeRange{reader.now(), reader.now() + kTimepointsPerDay}.within(recorded);
        if (day.empty())
            return std::nullopt;
        return DayOfLoad{.demands = reader.readUntil(history, day.end),
                         .records =
                             load.categories.empty() ? std::vector<WindowRecord>() : history.windows().records(day)};
    };
    StepMaker maker;
    readWhileVisiting(readDay, [&](DayOfLoad& day) {
        freshenBookings(day.demands);
        std::span<const WindowRecord> records = day.records;
        for (const Demand& demand : day.demands) {
            const std::size_t place = load.placeOf(demand.window.start);
            load.steps[place] = maker.stepOf(demand);
            const bool hasRecord = !records.empty() && records.front().window.start == demand.window.start;
            splitter.split(place,
                           hasRecord && demand.kind == Demand::Kind::Recorded ? &records.front().breakdown : nullptr);
            records = records.subspan(hasRecord ? 1 : 0);
            if (demand.settles())
                load.pauses.push_back(place);
            if (demand.hasOnlyUsage())
                read.placesWithOnlyUsage.push_back(place);
            if (range.contains(demand.window.start))
                read.replayed.add(demand);
        }
    });
    return read;
}

LoadSeries loadOfOperations(const History& history, const WantedNames& items, Timepoint start, TimeRange range,
                            const std::function<bool(const Charge&)>& counts) {
    const TimeRange starts = startsReaching({start, range.end});
    Timetable<Charge> due(starts.start);
    history.charges().forEachOf(items, starts, [&](const Charge& charge) {
        if (isBillable(charge.kind) && charge.costCuMs > 0 && (!counts || counts(charge)))
            due.add(charge.smoothing.start, charge);
    });

    LoadSeries load = LoadSeries::over(start, range);
    markKnown(load, toldTimeOf(history));
    Ledger ledger(starts.start, 0);
    for (Timepoint at = starts.start; at < starts.end; at += kOneTimepoint) {
        LoadStep step;
        for (const Charge& charge : due.takeNext()) {
            ledger.book(ledger.lane(charge.kind), charge.costCuMs, charge.smoothing.length());
            step.arrivedCuMs += isInteractive(charge.kind) ? 0 : charge.costCuMs;
            step.hasWork = true;
        }
        step.load = ledger.load();
        step.backgroundCuMs = ledger.close().window.backgroundCuMs;
        if (at >= start) {
            step.isKnown = load.at(at).isKnown;
            load.steps[load.placeOf(at)] = step;
        }
    }
    return load;
}

} // namespace headroom
