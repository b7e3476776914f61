#include "core/history/incident_analysis.h"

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

} // namespace

IncidentFacts describeIncident(const History& history, const Incident& incident) {
    const Aggregate values = history.aggregate(incident.range);
    const std::optional<SeriesRow> next = nextLoadRow(history, incident.range.end);
    const Ending ending = endingOf(history, incident.range, next);
    return {.incident = incident,
            .peakDebtCuMs = values.peakDebtCuMs,
            .peakDebtMinutes = capacityMinutesOf(values.overageBudgetPct.debt.high),
            .ending = ending,
            .ongoing = !next && ending == Ending::Unknown};
}

std::vector<IncidentFacts> describeIncidents(const History& history, TimeRange range) {
    std::vector<IncidentFacts> all;
    for (const Incident& incident : incidentsIn(history.lifecycle().throttled, kPlausibleTime)) {
        if (incident.range.overlaps(range))
            all.push_back(describeIncident(history, incident));
    }
    return all;
}

std::optional<IncidentFacts> openIncidentOf(const History& history) {
    const std::vector<StageRun>& throttled = history.lifecycle().throttled;
    if (throttled.empty() || throttled.back().range.end < history.capacity().span.end)
        return std::nullopt;
    const IncidentFacts last = describeIncident(history, incidentsIn(throttled, kPlausibleTime).back());
    return last.ongoing ? std::optional(last) : std::nullopt;
}

TimeRange framed(const Incident& incident) {
    constexpr Timepoints kLeastMargin = 15min;
    const Timepoints margin = std::max(incident.range.length() / 3, kLeastMargin);
    return {incident.range.start - margin, incident.range.end + margin};
}

std::optional<Incident> incidentFramedBy(const History& history, TimeRange range) {
    std::optional<Incident> best;
    Timepoints leastOffset = Timepoints::max();
    for (const IncidentFacts& facts : describeIncidents(history, range)) {
        const Incident& incident = facts.incident;
        const TimeRange frame = framed(incident);
        // Near the ends of the history, the frame is cut or moved to keep it inside.
        const bool fits = incident.range.within(range) == incident.range && range.length() <= frame.length();
        const Timepoints offset = std::chrono::abs(frame.start - range.start) + std::chrono::abs(frame.end - range.end);
        if (fits && offset < leastOffset) {
            best = incident;
            leastOffset = offset;
        }
    }
    return best;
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

} // namespace headroom
