#include "core/history/totals_plan.h"

#include "core/history/consumer_directory.h"
#include "core/history/drill_down.h"

#include <ranges>
#include <set>

namespace headroom {
namespace {

bool tells(TotalsShape shape, Dimension by) {
    switch (by) {
    case Dimension::Domain:
    case Dimension::Workspace:
        return shape.testAnyFlags({TotalsPart::WorkspaceId, TotalsPart::Workspace, TotalsPart::ItemId});
    case Dimension::Item: return shape.testAnyFlags({TotalsPart::Item, TotalsPart::ItemId});
    case Dimension::Operation: return shape.testFlag(TotalsPart::Operation);
    case Dimension::User: return shape.testFlag(TotalsPart::User);
    case Dimension::Workload: break;
    }
    return shape.testFlag(TotalsPart::Workload);
}

/// One for each date.
std::vector<ChosenTotals> chooseTables(const History& history, TimeRange range, Dimension by, bool ofFortnights) {
    if (!history.capacity().totalsSpan.overlaps(range))
        return {};
    std::map<Day, std::vector<TotalsPeriod>> shapesByDate;
    for (const TotalsPeriod& period : history.totals().periods(range)) {
        if (period.shelf.isFortnight() == ofFortnights)
            shapesByDate[period.shelf.date].push_back(period);
    }
    // An item's id tells its workspace only with a list of items.
    const TotalsShape wanted = by == Dimension::Workspace || by == Dimension::Domain
                                   ? TotalsShape{TotalsPart::WorkspaceId, TotalsPart::Workspace}
                                   : TotalsShape();
    std::vector<ChosenTotals> chosen;
    for (std::vector<TotalsPeriod>& shapes : shapesByDate | std::views::values) {
        const double wholeCuMs = leadingAmong(shapes)->cuMs;
        std::erase_if(shapes, [&](const TotalsPeriod& period) { return !tells(period.shelf.shape, by); });
        if (const TotalsPeriod* const leading = leadingAmong(shapes, wanted))
            chosen.emplace_back(*leading, unexplainedCuMs(wholeCuMs, leading->cuMs));
    }
    return chosen;
}

/// What operations have of a period. Workloads are known only smoothed, so there the period's load stands for it.
double finerSourceCuMs(const History& history, TimeRange period, Dimension by) {
    if (by == Dimension::Workload)
        return history.workloadLoads(period).total().billable();
    return history.dailySums().costCuMs(period);
}

bool isAccountedFor(const History& history, const TotalsPeriod& day, Dimension by) {
    // Smoothing moves much of a day's cost into the next, so a workload's load is compared with that of the timepoints.
    const bool byTimepoints = by == Dimension::Workload;
    const double finerCuMs = finerSourceCuMs(history, day.range, by);
    const double wholeCuMs = byTimepoints ? history.loadCuMs(day.range) : day.cuMs;
    return finerCuMs > 0 && finerCuMs >= kAccountingShare * wholeCuMs;
}

Timepoint middleOf(TimeRange range) {
    return range.start + range.length() / 2;
}

/// A range that reaches an end of what can be browsed means the totals beyond that end too.
TimeRange withEdgeDays(TimeRange range, const Capacity& capacity) {
    const TimeRange extent = capacity.extent();
    if (!range.overlaps(extent))
        return range;
    return {range.start == extent.start ? std::min(range.start, capacity.totalsSpan.start) : range.start,
            range.end == extent.end ? std::max(range.end, capacity.totalsSpan.end) : range.end};
}

bool isMostlyIn(TimeRange period, TimeRange range) {
    return range.contains(middleOf(period));
}

bool holdsShortRange(TimeRange period, TimeRange range) {
    return range.length() < period.length() && period.contains(middleOf(range));
}

class TotalsPlanner {
public:
    TotalsPlanner(const History& history, TimeRange range, Dimension by)
        : history_(history), by_(by), asked_(range), reach_(withEdgeDays(range, history.capacity())),
          plan_{.range = range} {}

    TotalsPlan plan() {
        addDays();
        addFortnights();
        for (const ChosenTotals& period : plan_.periods)
            plan_.range = plan_.range.joined(period.range);
        std::ranges::sort(plan_.periods, {}, [](const ChosenTotals& period) { return period.range.start; });
        addUntoldDays();
        dropEmptyEnds();
        return std::move(plan_);
    }

private:
    void addDays() {
        for (const ChosenTotals& day : daysWithTotals(history_, reach_, by_)) {
            toldDates_.insert(day.shelf.date);
            if (isAccountedFor(history_, day, by_))
                continue;
            if (isMostlyIn(day.range, reach_) || holdsShortRange(day.range, asked_))
                plan_.periods.push_back(day);
            else if (middleOf(day.range) < reach_.start)
                plan_.range.start = std::max(plan_.range.start, day.range.end);
            else
                plan_.range.end = std::min(plan_.range.end, day.range.start);
        }
    }

    void dropEmptyEnds() {
        if (plan_.periods.empty() || plan_.untoldCuMs > 0)
            return;
        const auto hasNothing = [&](TimeRange part) {
            return !part.overlaps(history_.capacity().span) && history_.dailySums().costCuMs(part) == 0;
        };
        const TimeRange covered = plan_.periods.front().range.joined(plan_.periods.back().range);
        if (hasNothing({plan_.range.start, covered.start}))
            plan_.range.start = covered.start;
        if (hasNothing({covered.end, plan_.range.end}))
            plan_.range.end = covered.end;
    }

    void addUntoldDays() {
        const std::vector<TimeRange> uncovered = plan_.uncovered();
        for (const ChosenTotals& day : daysWithTotals(history_, plan_.range, Dimension::Workspace)) {
            const auto holdsDay = [&](TimeRange part) { return isMostlyIn(day.range, part); };
            const bool isTold = toldDates_.contains(day.shelf.date) || day.range.overlaps(history_.capacity().span);
            if (!isTold && std::ranges::any_of(uncovered, holdsDay))
                plan_.untoldCuMs += std::max(0.0, day.billableCuMs - finerSourceCuMs(history_, day.range, by_));
        }
    }

    /// What daily totals and operations together have of a time.
    double finerCuMs(TimeRange range) const {
        double cuMs = finerSourceCuMs(history_, range, by_);
        for (const ChosenTotals& day : daysWithTotals(history_, range, by_))
            cuMs += std::max(0.0, day.cuMs - finerSourceCuMs(history_, day.range, by_));
        return cuMs;
    }

    void addFortnights() {
        Timepoint startOfLater = Timepoint::max();
        for (const ChosenTotals& fortnight : chooseTables(history_, reach_, by_, true) | std::views::reverse) {
            if (finerCuMs(fortnight.range) >= kAccountingShare * fortnight.cuMs)
                continue;
            const bool isAllThereIs = holdsShortRange(fortnight.range, asked_) && finerCuMs(asked_) == 0;
            if (fortnight.range.end > startOfLater || !(isMostlyIn(fortnight.range, reach_) || isAllThereIs)) {
                plan_.leavesOutFortnight = true;
                continue;
            }
            std::erase_if(plan_.periods,
                          [&](const ChosenTotals& day) { return isMostlyIn(day.range, fortnight.range); });
            plan_.periods.push_back(fortnight);
            startOfLater = fortnight.range.start;
        }
    }

    const History& history_;
    Dimension by_;
    TimeRange asked_;
    TimeRange reach_;
    std::set<Day> toldDates_;
    TotalsPlan plan_;
};

} // namespace

std::vector<ChosenTotals> daysWithTotals(const History& history, TimeRange range, Dimension by) {
    return chooseTables(history, range, by, false);
}

TotalsPlan planTotals(const History& history, TimeRange range, Dimension by) {
    if (range.empty() || history.capacity().totalsSpan.empty())
        return {.range = range};
    return TotalsPlanner(history, range, by).plan();
}

void forEachTotal(const History& history, const TotalsPeriod& period,
                  const std::function<void(const PackedTotal&)>& visit) {
    history.totals().forEach(period.shelf, visit);
    if (!period.shelf.shape.testFlag(TotalsPart::ItemId) || history.dailySums().costCuMs(period.range) == 0)
        return;
    const ConsumerDirectory& items = history.directory(Dimension::Item);
    std::vector<bool> hasTotal(items.size());
    history.totals().forEach(period.shelf,
                             [&](const PackedTotal& row) { hasTotal.at(items.placeOf(row.item)) = true; });
    history.charges().forEach(period.range, [&](const Charge& charge) {
        if (hasTotal.at(items.placeOf(charge)) || items.consumerOf(charge).id.empty())
            return;
        visit({.costCuMs = charge.costCuMs,
               .item = charge.item,
               .user = charge.user,
               .operation = charge.operation,
               .isBillable = isBillable(charge.kind)});
    });
}

double addTotals(const History& history, const TotalsPeriod& period, Dimension by, std::vector<double>& loadsCuMs) {
    const ConsumerDirectory& directory = history.directory(by);
    const NameKind kind = nameKindOf(by);
    loadsCuMs.resize(directory.size());
    double addedCuMs = 0;
    forEachTotal(history, period, [&](const PackedTotal& row) {
        loadsCuMs.at(directory.placeOf(row.nameOf(kind))) += row.billableCuMs();
        addedCuMs += row.billableCuMs();
    });
    return addedCuMs;
}

} // namespace headroom
