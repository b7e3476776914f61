#include "core/results/incident_results.h"

#include "core/history/health.h"
#include "core/model/format.h"
#include "core/results/cause_results.h"
#include "core/results/columns.h"

namespace headroom {
namespace {

/// The cause or, with no earlier day to compare with, the largest load. Null where that would mislead.
const Contributor* listedCauseOf(const PlacedIncident& incident) {
    if (!incident.causes)
        return nullptr;
    const Causes& causes = *incident.causes;
    return causes.finding == CauseFinding::NoHistory ? &causes.contributors.front() : causes.cause();
}

QString endingName(const PlacedIncident& incident) {
    const IncidentFacts& facts = incident.facts;
    switch (facts.ending) {
    case Ending::BurnedDown: return Text::tr("Burned down");
    case Ending::Resized: return Text::tr("SKU changed");
    case Ending::Paused: return Text::tr("Paused");
    case Ending::Restarted: return Text::tr("Restarted");
    case Ending::PaidOverage: return Text::tr("Overage billed");
    case Ending::Unknown: break;
    }
    if (!facts.ongoing)
        return Text::tr("Not recorded");
    return isCurrent(incident.capacity, currentInstant()) ? Text::tr("Ongoing")
                                                          : Text::tr("Ongoing when the data ends");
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

struct SystemEvent {
    Instant at;
    QString what;
    QString detail;
};

SystemEvent eventOf(const StateChange& change) {
    const Condition condition = conditionOf(change);
    // Fabric's own code stays, for those who search for it.
    const QString reason = qstr(change.reason);
    return {.at = change.at,
            .what = Text::tr("State: %1").arg(qstr(change.state)),
            .detail = condition.overloaded() ? reason + ": " + stageEffect(stageOf(condition)) : reason};
}

SystemEvent eventOf(const Pause& pause, const Prices& prices) {
    const QString amount = format::cuHours(pause.billCuMs);
    const QString price = prices.money(prices.ofUsage(pause.billCuMs));
    if (pause.evidence == Pause::Evidence::Spike)
        return {
            .at = pause.at, .what = Text::tr("Pause"), .detail = Text::tr("Billed %1, about %2").arg(amount, price)};
    const QString bill = isKnown(pause.billCuMs) ? Text::tr("About %1 were owed, or %2.").arg(amount, price)
                                                 : Text::tr("What was owed is not known.");
    if (pause.evidence == Pause::Evidence::Event)
        return {
            .at = pause.at, .what = Text::tr("Pause"), .detail = Text::tr("Its bill was not recorded.") + ' ' + bill};
    return {.at = pause.at,
            .what = Text::tr("Restart"),
            .detail = Text::tr("The capacity started again from zero.") + ' ' + bill};
}

SystemEvent eventOf(const OverageBill& bill, const Prices& prices) {
    return {.at = bill.range.start,
            .what = stageName(Stage::PaidOverage),
            .detail = Text::tr("Billed %1 over %2, about %3")
                          .arg(format::cuHours(bill.cuMs), format::duration(bill.range.length()),
                               prices.money(prices.ofOverage(bill.cuMs)))};
}

std::vector<SystemEvent> systemEventsIn(const History& history, TimeRange range, const Prices& prices) {
    std::vector<SystemEvent> events;
    const Capacity& capacity = history.capacity();
    const Lifecycle& life = history.lifecycle();
    for (const StateChange& change : history.stateChanges()) {
        if (range.contains(timepointOf(change.at)))
            events.push_back(eventOf(change));
    }
    for (const Resize& resize : life.resizesIn(range))
        events.push_back(
            {.at = resize.at,
             .what = Text::tr("SKU change"),
             .detail = Text::tr("%1 to %2").arg(capacity.skuAt(resize.fromCu), capacity.skuAt(resize.toCu))});
    for (const Pause& pause : life.pausesIn(range))
        events.push_back(eventOf(pause, prices));
    for (const SeriesRow& row : life.deferredIn(range)) {
        if (row.spike == Spike::Suspected)
            events.push_back(
                {.at = row.window.start,
                 .what = Text::tr("Suspected pause"),
                 .detail = Text::tr("%1 in one timepoint. The data cannot tell a pause from a very large job.")
                               .arg(format::cuHours(row.window.usedCuMs))});
    }
    for (const Timepoint end : life.unrecordedEndsIn(range.within(capacity.span)))
        events.push_back(
            {.at = end,
             .what = Text::tr("End not recorded"),
             .detail = Text::tr("No State event ends this throttling. Its end is worked out from the load.")});
    for (const OverageBill& bill : overageBills(history, range))
        events.push_back(eventOf(bill, prices));
    std::ranges::stable_sort(events, {}, &SystemEvent::at);
    return events;
}

} // namespace

std::vector<PlacedIncident> incidentsOf(const History& history, TimeRange range) {
    std::vector<PlacedIncident> incidents;
    for (const IncidentFacts& facts : describeIncidents(history, range))
        incidents.push_back({.capacity = history.capacity(), .facts = facts});
    return incidents;
}

void findCauses(std::span<PlacedIncident> incidents, const History& history, const std::stop_token& stop) {
    findCauses(incidents, [&](const Capacity&) -> const History& { return history; }, stop);
}

std::vector<IncidentColumn> incidentColumns() {
    using Entry = const PlacedIncident&;
    return {
        {.column = {.title = Text::tr("Start"), .kind = ColumnKind::Time, .key = "start"},
         .value = [](Entry r) { return Instant(r.facts.incident.range.start); },
         .link = [](Entry r) { return linkTo(r.facts.incident, r.capacity.id); }},
        {.column = {.key = "end"}, .value = [](Entry r) { return Instant(r.facts.incident.range.end); }},
        {.column = {.title = Text::tr("Length"), .kind = ColumnKind::Minutes},
         .value = [](Entry r) { return minutesOf(r.facts.incident.range.length()); }},
        {.column = {.title = Text::tr("Worst stage"), .kind = ColumnKind::Stage, .key = "worst_stage"},
         .value = [](Entry r) { return stageValue(r.facts.incident.worstStage); }},
        {.column = {.key = "throttled_minutes"},
         .value = [](Entry r) { return minutesOf(r.facts.incident.timeThrottled); }},
        {.column = {.title = Text::tr("Peak carryforward"),
                    .kind = ColumnKind::Minutes,
                    .help = Text::tr("At its peak, as the time that the whole capacity would work to pay it off.")},
         .value = [](Entry r) { return r.facts.peakDebtMinutes; }},
        {.column = {.key = "peak_overage_cu_s"}, .value = [](Entry r) { return toCuS(r.facts.peakDebtCuMs); }},
        {.column = {.title = Text::tr("Ended"), .key = "ended"},
         .value = endingName,
         .forScripts = [](Entry r) { return textOrNothing(endingCode(r.facts.ending)); }},
        {.column = {.key = "ongoing"}, .value = [](Entry r) { return r.facts.ongoing; }},
        {.column = {.title = Text::tr("Cause"), .key = "cause"},
         .value = [](Entry r) { return r.causes ? causeLabel(*r.causes) : pendingText(); },
         .forScripts =
             [](Entry r) { return listedCauseOf(r) != nullptr ? recordedNameOf(listedCauseOf(r)->consumer) : Value(); },
         .link = [](Entry r) { return linkToCause(r.causes, r.capacity.id); }},
        {.column = {.key = "cause_share_pct"},
         .value =
             [](Entry r) {
                 return listedCauseOf(r) != nullptr ? r.causes.value().sharePctOf(*listedCauseOf(r)) : kUnknown;
             }},
        {.column = {.key = "cause_basis"},
         .value = [](Entry r) { return r.causes ? Value(findingCode(r.causes->finding)) : Value(); }},
    };
}

Table incidentTable(std::vector<PlacedIncident> incidents, const std::optional<Capacity>& capacity) {
    using Entry = const PlacedIncident&;
    TableBuilder builder(std::move(incidents));
    if (!capacity) {
        builder.column({.title = Text::tr("Capacity")}, [](Entry r) { return r.capacity.name; });
        builder.linksTo([](Entry r) { return linkTo(r.facts.incident, r.capacity.id); });
    }
    addIncidentColumns(builder);
    if (!capacity)
        builder.column({.key = "capacity"}, [](Entry r) { return r.capacity.name; });
    Table table = builder.build();
    table.emptyNote = capacity && capacity->span.empty()
                          ? Text::tr("This capacity has no timepoints, so whether anyone was throttled is not known.")
                          : Text::tr("The data shows no throttling.");
    return table;
}

QString sinceLastVisitSentence(const IncidentList& list) {
    if (list.count == 0)
        return Text::tr("The data shows no incident since your last visit.");
    return format::counted(list.count, Text::tr("%1 incident since your last visit."),
                           Text::tr("%1 incidents since your last visit."));
}

QString incidentCountSentence(const IncidentList& list) {
    if (list.count == std::ssize(list.listed))
        return Text::tr("Times when Fabric delayed or rejected work, the latest first.");
    return Text::tr("The latest %1 of %2.").arg(format::count(std::ssize(list.listed)), format::count(list.count));
}

QStringList incidentNotes(std::span<const PlacedIncident> incidents, bool hasUnknownStages, TableFormat format) {
    const auto hasNoHistory = [](const PlacedIncident& each) {
        return each.causes && each.causes->finding == CauseFinding::NoHistory;
    };
    QStringList notes;
    if (format != TableFormat::Table && std::ranges::any_of(incidents, hasNoHistory))
        notes << Text::tr("Where cause_basis is no_history, there was no earlier day to compare with, and cause is "
                          "only the largest load.");
    if (hasUnknownStages)
        notes << Text::tr(
            "Some timepoints have no throttling percentages or State events, so incidents may be missing.");
    return notes;
}

Table systemEventTable(const History& history, TimeRange range, const Prices& prices) {
    using Entry = const SystemEvent&;
    TableBuilder builder(systemEventsIn(history, range, prices));
    builder.column({.title = Text::tr("Time"), .kind = ColumnKind::Time}, [](Entry r) { return r.at; });
    builder.column({.title = Text::tr("Event")}, [](Entry r) { return r.what; });
    builder.column({.title = Text::tr("Detail")}, [](Entry r) { return r.detail; });
    Table table = builder.build();
    table.emptyNote = Text::tr("No state changes, SKU changes or pauses in the visible range.");
    return table;
}

} // namespace headroom
