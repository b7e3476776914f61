#include "core/history/incident_analysis.h"

#include "core/model/format.h"
#include "core/model/text.h"
#include "core/storage/state_table.h"

namespace headroom {
namespace {

Ending endingOf(const History& history, TimeRange range) {
    if (history.landmarks().pauseFrom(range.last()) <= range.end + kOneTimepoint)
        return Ending::Paused;
    const auto next = history.windows().firstIn({range.end, range.end + kIncidentBreak});
    if (!next)
        return history.gapKindAt(range.end) == GapKind::Idle ? Ending::BurnedDown : Ending::Unknown;
    if (next->billedCuMs > 0)
        return Ending::PaidOverage;
    return next->baseCu > history.landmarks().sizeAt(range.start, history.capacity().baseCu) ? Ending::Resized
                                                                                             : Ending::BurnedDown;
}

} // namespace

std::vector<IncidentFacts> describeIncidents(const History& history, TimeRange range) {
    std::vector<IncidentFacts> all;
    for (const Incident& incident : incidentsIn(history.landmarks().throttled, kPlausibleTime)) {
        if (!incident.range.overlaps(range))
            continue;
        const Aggregate values = history.aggregate(incident.range);
        all.push_back({incident, values.peakDebtCuMs, capacityMinutesOf(values.overageBudgetPct.debt.high),
                       endingOf(history, incident.range), incident.range.end == history.capacity().span.end});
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
    return facts.ongoing ? Text::tr("Ongoing") : Text::tr("Not recorded");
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
    for (const Aggregate& day :
         history.aggregatesBy(kTimepointsPerDay, range.within(history.capacity().span).widenedTo(kTimepointsPerDay))) {
        if (day.timeIn(Stage::PaidOverage) == 0s)
            continue;
        history.windows().forEachWindow(TimeRange::of(dayOf(day.presence.first)).within(range),
                                        [&](const Window& window) {
                                            if (!(window.billedCuMs > 0))
                                                return;
                                            if (bills.empty() || window.start - bills.back().range.end > kIncidentBreak)
                                                bills.emplace_back();
                                            bills.back() = {bills.back().range.joined(TimeRange::of(window.start)),
                                                            bills.back().cuMs + window.billedCuMs};
                                        });
    }
    return bills;
}

std::vector<SystemEvent> systemEvents(const History& history, TimeRange range, const Prices& prices) {
    std::vector<SystemEvent> events;
    const Capacity& capacity = history.capacity();
    for (const StateChange& change : StateTable(history.store().database(), capacity.key).changes()) {
        const Condition condition = conditionOf(change);
        // Fabric's own code stays, for those who search for it.
        const QString effect = condition.overloaded() ? ": " + stageEffect(stageOf({}, condition)) : QString();
        if (range.contains(condition.since))
            events.push_back({change.at, Text::tr("State: %1").arg(qstr(change.state)), qstr(change.reason) + effect});
    }
    for (const Resize& resize : history.landmarks().resizes) {
        if (range.contains(resize.at))
            events.push_back({resize.at, Text::tr("Resize"),
                              Text::tr("%1 to %2").arg(capacity.skuAt(resize.fromCu), capacity.skuAt(resize.toCu))});
    }
    for (const SeriesRow& spike : history.spikesIn(range))
        events.push_back(
            {spike.window.start, Text::tr("Pause"),
             Text::tr("Billed %1, about %2")
                 .arg(format::cuHours(spike.window.usedCuMs), prices.money(prices.ofUsage(spike.window.usedCuMs)))});
    for (const auto& [period, cuMs] : overageBills(history, range))
        events.push_back(
            {period.start, stageName(Stage::PaidOverage),
             Text::tr("Billed %1 over %2, about %3")
                 .arg(format::cuHours(cuMs), format::duration(period.length()), prices.money(prices.ofOverage(cuMs)))});
    std::ranges::stable_sort(events, {}, &SystemEvent::at);
    return events;
}

} // namespace headroom
