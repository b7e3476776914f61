#include "ui/report/report.h"

#include "core/history/patterns.h"
#include "core/history/range_summary.h"
#include "core/model/format.h"
#include "ui/charts/timeline_figure.h"
#include "ui/models/analysis_tables.h"
#include "ui/models/plan_tables.h"

namespace headroom {
namespace {

constexpr int kReportChartWidth = 720;

void addIncidents(Report& report, const History& history, TimeRange range, bool withUsers,
                  const std::stop_token& stop) {
    constexpr std::size_t kMostIncidents = 12;
    std::vector<IncidentFacts> incidents = describeIncidents(history, range);
    if (incidents.empty())
        return;
    std::ranges::stable_sort(incidents, &Incident::worseThan, &IncidentFacts::incident);
    const Incident worst = incidents.front().incident;
    const QString note = incidents.size() > kMostIncidents
                             ? Text::tr("The %1 worst of %2.").arg(kMostIncidents).arg(incidents.size())
                             : Text::tr("Times when Fabric delayed or refused work, the worst first.");
    incidents.resize(std::min(incidents.size(), kMostIncidents));
    report.sections.push_back({Text::tr("Incidents"), note, incidentTable(std::move(incidents))});

    Attribution attribution = attribute(history, worst, withUsers, stop);
    const QString explanation = explanationOf(attribution, report.charts.look.zone, report.charts.look.prices);
    for (auto* parties : {&attribution.causes, &attribution.victims})
        parties->resize(std::min<std::size_t>(parties->size(), 5));
    report.sections.push_back({Text::tr("What caused the worst one"), explanation,
                               causeTable(attribution, withUsers, report.charts.look.prices)});
    if (!attribution.victims.empty())
        report.sections.push_back({Text::tr("Who was hit most"), {}, victimTable(attribution, withUsers)});
}

void addConsumers(Report& report, const History& history, TimeRange range, Dimension by, const std::stop_token& stop) {
    constexpr std::size_t kMostConsumers = 8;
    const Ranking ranking = rankConsumers(history, range, by, stop);
    if (ranking.entries.empty())
        return;
    const auto before = rankingBefore(history, range, by, stop);
    Table table = consumerTable(ranking, before, by, report.charts.look.prices);
    if (!before)
        table.columns.pop_back(); // The change, which would be all dashes.
    table.rows = std::min(table.rows, kMostConsumers);
    report.sections.push_back({Text::tr("Top consumers: %1").arg(dimensionName(by).toLower()),
                               Text::tr("Of %1 CU-seconds in all. A job's cost is smoothed over 24 hours, and only the "
                                        "part that fell in this period counts here.")
                                       .arg(format::number(toCuS(ranking.totalCuMs))) +
                                   (before ? ' ' + Text::tr("The change is from the period just before.") : QString()) +
                                   ' ' + report.charts.look.prices.note(),
                               table});
}

/// An incident's few hours would call for a size that the rest of the month does not need.
void addSizing(Report& report, const History& history, TimeRange range, const std::stop_token& stop) {
    const Look& look = report.charts.look;
    const TimeRange span = history.capacity().span;
    const Timepoint start = std::max(span.start, std::min(range.end, span.end) - 30 * kTimepointsPerDay);
    const TimeRange judged =
        (range.length() < 7 * kTimepointsPerDay ? TimeRange{start, start + 30 * kTimepointsPerDay} : range)
            .within(span);
    const SizingAdvice advice = adviseOnSize(surveySizes(history, judged, stop), look.plan.terms, look.prices);
    const QString period = judged == range.within(span)
                               ? QString()
                               : Text::tr("Judged on %1.").arg(format::range(judged, look.zone)) + ' ';
    report.sections.push_back({Text::tr("Is it the right size?"), period + advice.fullText(),
                               advice.recommended ? std::optional(briefSizeTable(advice, look.prices)) : std::nullopt});
}

} // namespace

Report makeReport(const History& history, TimeRange range, Look look, bool withUsers, const std::stop_token& stop) {
    look.colors = Colors::light();
    look.hidden.clear();
    const RangeSummary summary = summarize(history, range);
    Report report{captionedPicture(Text::tr("Capacity report"), history, range, look),
                  verdictOf(summary, look.zone),
                  {{Text::tr("Average"), format::percent(summary.values.meanPct())},
                   {Text::tr("95th percentile"), format::percent(percentile95Pct(history, range))},
                   {Text::tr("Peak"), format::percent(summary.values.peakPct)},
                   {Text::tr("Throttled"), format::duration(summary.throttledMinutes())},
                   {Text::tr("Peak debt"), format::duration(summary.peakDebtMinutes())}},
                  timelineFigure(makeFrame(history, range, kReportChartWidth), look),
                  {}};
    addIncidents(report, history, range, withUsers, stop);
    addSizing(report, history, range, stop);
    for (const Dimension by : {Dimension::Workload, Dimension::Item, Dimension::User}) {
        if (by != Dimension::User || withUsers)
            addConsumers(report, history, range, by, stop);
    }
    report.sections.push_back(
        {Text::tr("Coverage"), Text::tr("The data accounts for %1 of the running time, in %2 timepoints of 30 seconds. "
                                        "Missing: %3. Paused: %4. Idle: %5. %6")
                                   .arg(format::percent(summary.coveragePct()), format::count(summary.windows()),
                                        format::duration(summary.lost), format::duration(summary.paused),
                                        format::duration(summary.idle), report.caption.note)});
    return report;
}

} // namespace headroom
