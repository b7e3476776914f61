#include "core/planning/course.h"

#include "core/history/incident_analysis.h"
#include "core/simulation/engine.h"
#include "core/simulation/simulator.h"

namespace headroom {

CourseBuilder::CourseBuilder(const Capacity& capacity, TimeRange range, int pixels) {
    course_.frame.capacity = capacity;
    course_.frame.range = range;
    course_.summary.range = range;
    course_.frame.columnWidth = columnWidthFor(range.length(), pixels);
}

void CourseBuilder::addGapUntil(Timepoint end) {
    Frame& frame = course_.frame;
    if (!last_ || frame.columns.back().range.end >= end)
        return;
    const GapKind kind = last_->spike == Spike::Pause ? GapKind::Paused : Presence::of(last_->window).gapAfter();
    frame.gaps.push_back({{frame.columns.back().range.end, end}, kind});
}

void CourseBuilder::add(const SeriesRow& row) {
    Frame& frame = course_.frame;
    const Window& window = row.window;
    if (!frame.range.contains(window.start))
        return;
    if (frame.columns.empty() || frame.columns.back().range.end <= window.start) {
        const TimeRange column = TimeRange::of(window.start).widenedTo(frame.columnWidth).within(frame.range);
        addGapUntil(column.start);
        frame.columns.push_back({column, {}});
    }
    if (last_ && last_->window.baseCu != window.baseCu)
        frame.resizes.push_back({window.start, last_->window.baseCu, window.baseCu});
    last_ = row;

    Aggregate& values = frame.columns.back().values;
    values.presence.append(Presence::of(window));
    if (row.isPauseSpike()) {
        frame.spikes.push_back(row);
        if (row.spike == Spike::Pause)
            course_.pauseBillsCuMs += window.usedCuMs;
        return;
    }
    values.addFigures(window);
    values.addStage(row.stage, kOneTimepoint);
    course_.overageBilledCuMs += knownOr(window.billedCuMs, 0);
    if (isThrottled(row.stage))
        extend(throttled_, {TimeRange::of(window.start), row.stage});
}

Course CourseBuilder::finish(const std::optional<RunCounts>& counts) {
    if (counts) {
        course_.refused = static_cast<double>(counts->rejected);
        course_.delayed = static_cast<double>(counts->delayed);
    }
    RangeSummary& summary = course_.summary;
    addGapUntil(summary.range.end);
    for (const Column& column : course_.frame.columns)
        summary.values.append(column.values);
    summary.lost = summary.values.presence.lost;
    summary.pauseSpikes = std::ssize(course_.frame.spikes);
    summary.incidents = incidentsIn(throttled_, summary.range);
    return std::move(course_);
}

Capacity capacityOf(const Scenario& scenario) {
    Capacity capacity;
    capacity.id = qstr(simulatedCapacity(scenario).id);
    capacity.name = scenario.name;
    capacity.sku = scenario.sku;
    capacity.baseCu = scenario.baseCu;
    capacity.simulated = true;
    capacity.span = scenario.period();
    return capacity;
}

Course courseOf(const Scenario& scenario, TimeRange range, int pixels, const std::stop_token& stop) {
    CourseBuilder builder(capacityOf(scenario), range, pixels);
    return builder.finish(simulateWindows(
        scenario, range, [&](const SeriesRow& row) { builder.add(row); }, stop));
}

Course courseOf(const History& history, TimeRange range, int pixels) {
    Course course{.frame = makeFrame(history, range, pixels), .summary = summarize(history, range)};
    for (const Pause& pause : history.lifecycle().pausesIn(range.within(history.capacity().span)))
        course.pauseBillsCuMs += knownOr(pause.billCuMs, 0);
    for (const OverageBill& bill : overageBills(history, range))
        course.overageBilledCuMs += bill.cuMs;
    return course;
}

void countHeldBack(const History& history, Course& course, const std::stop_token& stop) {
    history.charges().forEachInFull(course.frame.range, [&](const Charge& charge) {
        throwIfStopped(stop);
        course.refused = knownOr(course.refused, 0) + (history.names().isRejection(charge.status) ? 1 : 0);
        course.delayed = knownOr(course.delayed, 0) + (charge.delayMs > 0 ? 1 : 0);
    });
}

} // namespace headroom
