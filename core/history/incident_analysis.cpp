#include "core/history/incident_analysis.h"

#include "core/history/health.h"
#include "core/model/format.h"
#include "core/model/text.h"
#include "core/storage/state_table.h"

namespace headroom {
namespace {

/// The first window from a timepoint on that is not a pause spike.
std::optional<SeriesRow> nextLoadRow(const History& history, Timepoint from) {
    while (const auto window = history.windows().firstIn({from, history.capacity().span.end})) {
        if (const auto row = history.rowAt(window->start); row && !row->isPauseSpike())
            return row;
        from = window->start + kOneTimepoint;
    }
    return std::nullopt;
}

Ending endingOf(const History& history, TimeRange range, const std::optional<SeriesRow>& next) {
    const Lifecycle& life = history.lifecycle();
    const auto pauses = life.pausesIn({range.last(), next ? next->window.start : kPlausibleTime.end});
    const bool nextIsNear = next && next->window.start < range.end + kIncidentBreak;
    if (!nextIsNear && history.gapKindAt(range.end) == GapKind::Idle && life.pauseFrom(range.last()) > range.end)
        return Ending::BurnedDown;
    if (!pauses.empty())
        return pauses.front().evidence == Pause::Evidence::Reset ? Ending::Restarted : Ending::Paused;
    if (!nextIsNear || !life.unrecordedEndsIn({range.end, next->window.start + kOneTimepoint}).empty())
        return Ending::Unknown;
    if (next->billedCuMs() > 0)
        return Ending::PaidOverage;
    const bool grew = next->window.baseCu > life.sizeAt(range.start, history.capacity().baseCu);
    return grew ? Ending::Resized : Ending::BurnedDown;
}

SystemEvent eventOf(const Pause& pause, const Prices& prices) {
    const QString amount = format::cuHours(pause.billCuMs);
    const QString price = prices.money(prices.ofUsage(pause.billCuMs));
    if (pause.evidence == Pause::Evidence::Spike)
        return {pause.at, Text::tr("Pause"), Text::tr("Billed %1, about %2").arg(amount, price)};
    const QString bill = isKnown(pause.billCuMs)
                             ? Text::tr("Its bill was not recorded. About %1 were owed, or %2.").arg(amount, price)
                             : Text::tr("Its bill was not recorded.");
    if (pause.evidence == Pause::Evidence::Event)
        return {pause.at, Text::tr("Pause"), bill};
    return {pause.at, Text::tr("Restart"), Text::tr("The capacity started again from zero.") + ' ' + bill};
}

} // namespace

std::vector<IncidentFacts> describeIncidents(const History& history, TimeRange range) {
    std::vector<IncidentFacts> all;
    for (const Incident& incident : incidentsIn(history.lifecycle().throttled, kPlausibleTime)) {
        if (!incident.range.overlaps(range))
            continue;
        const Aggregate values = history.aggregate(incident.range);
        const std::optional<SeriesRow> next = nextLoadRow(history, incident.range.end);
        const Ending ending = endingOf(history, incident.range, next);
        all.push_back({.incident = incident,
                       .peakDebtCuMs = values.peakDebtCuMs,
                       .peakDebtMinutes = capacityMinutesOf(values.overageBudgetPct.debt.high),
                       .ending = ending,
                       .ongoing = !next && ending == Ending::Unknown});
    }
    return all;
}

QString endingName(const IncidentFacts& facts) {
    switch (facts.ending) {
    case Ending::BurnedDown: return Text::tr("Burned down");
    case Ending::Resized: return Text::tr("Resized");
    case Ending::Paused: return Text::tr("Paused");
    case Ending::Restarted: return Text::tr("Restarted");
    case Ending::PaidOverage: return Text::tr("Paid overage");
    case Ending::Unknown: break;
    }
    if (!facts.ongoing)
        return Text::tr("Not recorded");
    const bool isCurrent = currentInstant() - facts.incident.range.end <= kStaleAfter;
    return isCurrent ? Text::tr("Ongoing") : Text::tr("Ongoing when the data ends");
}

QString endingCode(Ending ending) {
    switch (ending) {
    case Ending::BurnedDown: return "burned_down";
    case Ending::Resized: return "resized";
    case Ending::Paused: return "paused";
    case Ending::Restarted: return "restarted";
    case Ending::PaidOverage: return "paid_overage";
    case Ending::Unknown: break;
    }
    return {};
}

TimeRange framed(const Incident& incident) {
    const Timepoints margin = std::max(incident.range.length() / 3, Timepoints(30));
    return {incident.range.start - margin, incident.range.end + margin};
}

std::vector<OverageBill> overageBills(const History& history, TimeRange range) {
    std::vector<OverageBill> bills;
    const auto addRow = [&](const SeriesRow& row) {
        const double billedCuMs = row.billedCuMs();
        if (!(billedCuMs > 0))
            return;
        if (bills.empty() || row.window.start - bills.back().range.end > kIncidentBreak)
            bills.emplace_back();
        bills.back().range = bills.back().range.joined(TimeRange::of(row.window.start));
        bills.back().cuMs += billedCuMs;
    };
    // Overage can be billed while something else throttles, so the whole day is read.
    Timepoint readUntil = range.start;
    for (const StageRun& run : history.lifecycle().stagesIn(range)) {
        if (run.stage != Stage::PaidOverage || run.range.end <= readUntil)
            continue;
        const TimeRange days = run.range.widenedTo(kTimepointsPerDay).within({readUntil, range.end});
        history.forEachRow(days, addRow);
        readUntil = days.end;
    }
    return bills;
}

std::vector<SystemEvent> systemEvents(const History& history, TimeRange range, const Prices& prices) {
    std::vector<SystemEvent> events;
    const Capacity& capacity = history.capacity();
    for (const StateChange& change : StateTable(history.store().database(), capacity.key).changes()) {
        const Condition condition = conditionOf(change);
        // Fabric's own code stays, for those who search for it.
        const QString effect = condition.overloaded() ? ": " + stageEffect(stageOf(condition)) : QString();
        if (range.contains(condition.since))
            events.push_back({change.at, Text::tr("State: %1").arg(qstr(change.state)), qstr(change.reason) + effect});
    }
    for (const Resize& resize : history.lifecycle().resizes) {
        if (range.contains(resize.at))
            events.push_back({resize.at, Text::tr("Resize"),
                              Text::tr("%1 to %2").arg(capacity.skuAt(resize.fromCu), capacity.skuAt(resize.toCu))});
    }
    for (const Pause& pause : history.lifecycle().pausesIn(range))
        events.push_back(eventOf(pause, prices));
    for (const SeriesRow& spike : history.spikesIn(range)) {
        if (spike.spike == Spike::Suspected)
            events.push_back({spike.window.start, Text::tr("Suspected pause"),
                              Text::tr("%1 in one timepoint. The data cannot tell a pause from a very large job.")
                                  .arg(format::cuHours(spike.window.usedCuMs))});
    }
    for (const Timepoint end : history.lifecycle().unrecordedEndsIn(range.within(capacity.span)))
        events.push_back({end, Text::tr("End not recorded"),
                          Text::tr("No State event ends this throttling, but the load rules it out from here on.")});
    for (const auto& [period, cuMs] : overageBills(history, range))
        events.push_back(
            {period.start, stageName(Stage::PaidOverage),
             Text::tr("Billed %1 over %2, about %3")
                 .arg(format::cuHours(cuMs), format::duration(period.length()), prices.money(prices.ofOverage(cuMs)))});
    std::ranges::stable_sort(events, {}, &SystemEvent::at);
    return events;
}

} // namespace headroom
