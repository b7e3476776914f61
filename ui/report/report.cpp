#include "ui/report/report.h"

#include "core/history/build_up.h"
#include "core/history/cause_text.h"
#include "core/history/patterns.h"
#include "core/history/range_summary.h"
#include "core/model/format.h"
#include "ui/charts/timeline_figure.h"
#include "ui/models/analysis_tables.h"
#include "ui/models/plan_tables.h"

namespace headroom {
namespace {

constexpr int kReportChartWidth = 720;

enum class Subject : std::uint8_t { Period, Incident };

/// A report is on one incident when its range shows no more than that incident with its usual margins.
std::optional<Incident> incidentFramedBy(const History& history, TimeRange range) {
    std::optional<Incident> framedBest;
    Timepoints leastOffset = Timepoints::max();
    for (const IncidentFacts& facts : describeIncidents(history, range)) {
        const TimeRange frame = framed(facts.incident);
        // Near the ends of the history, the frame is cut or moved to keep it inside.
        const bool fits =
            facts.incident.range.within(range) == facts.incident.range && range.length() <= frame.length();
        const Timepoints offset = std::chrono::abs(frame.start - range.start) + std::chrono::abs(frame.end - range.end);
        if (fits && offset < leastOffset) {
            framedBest = facts.incident;
            leastOffset = offset;
        }
    }
    return framedBest;
}

/// Returns the worst of them.
std::optional<Incident> addIncidents(Report& report, const History& history, TimeRange range,
                                     const std::stop_token& stop) {
    constexpr std::size_t kMostIncidents = 12;
    std::vector<IncidentFacts> incidents = describeIncidents(history, range);
    if (incidents.empty())
        return std::nullopt;
    std::ranges::stable_sort(incidents, &Incident::worseThan, &IncidentFacts::incident);
    const Incident worst = incidents.front().incident;
    const QString note = incidents.size() > kMostIncidents
                             ? Text::tr("The %1 worst of %2.").arg(kMostIncidents).arg(incidents.size())
                             : Text::tr("Times when Fabric delayed or rejected work, the worst first.");
    incidents.resize(std::min(incidents.size(), kMostIncidents));
    CauseLabels causes = causeLabelsOf(history, incidents, stop);
    report.sections.push_back({Text::tr("Incidents"), note, incidentTable(std::move(incidents), std::move(causes))});
    return worst;
}

/// An item has one share in a report: of the incident in a report on that, and otherwise of the period.
void addCauses(Report& report, const Attribution& attribution, Subject subject, bool withUsers) {
    constexpr std::size_t kMostParties = 8;
    const bool isOnIncident = subject == Subject::Incident;
    Table causes = causeTable(attribution.causes, {.shares = isOnIncident, .runs = false});
    causes.rows = std::min(causes.rows, kMostParties);
    report.sections.push_back(
        {isOnIncident ? Text::tr("What caused it") : Text::tr("What caused the worst one"),
         causeHeadline(attribution.causes) + ' ' + causeEvidence(attribution, report.charts.look.zone), causes});
    Table affected = affectedTable(attribution, withUsers);
    affected.rows = std::min(affected.rows, kMostParties);
    if (affected.rows > 0)
        report.sections.push_back({Text::tr("Who was affected most"), {}, affected});
}

void addIncidentPrice(Report& report, const History& history, const Causes& causes, const Prices& prices) {
    const double overageCuMs = overageCuMsIn(history, causes.buildUp);
    if (!(overageCuMs > 0))
        return;
    const bool isCutByData =
        causes.finding == CauseFinding::BeforeData || causes.buildUp.end == history.capacity().span.end;
    const QString amount = isCutByData ? Text::tr("The recorded part of this incident had %1 of carryforward.")
                                       : Text::tr("This incident ran up %1 of carryforward.");
    QStringList sentences{amount.arg(format::cuHours(overageCuMs))};
    if (mayPayOverage(familyOf(history.capacity().sku)))
        sentences << Text::tr(
                         "As capacity overage (billed), that comes to about %1, without any work that was rejected.")
                         .arg(prices.money(prices.ofOverage(overageCuMs)))
                  << prices.note();
    report.sections.push_back({Text::tr("How large was the overload?"), sentences.join(' ')});
}

void addConsumers(Report& report, const History& history, TimeRange range, Dimension by, const Prices& prices,
                  const std::stop_token& stop) {
    constexpr std::size_t kMostConsumers = 8;
    const Ranking ranking = rankConsumers(history, range, by, stop);
    if (ranking.entries.empty())
        return;
    const auto before = rankingBefore(history, range, by, stop);
    Table table = consumerTable(ranking, before, by, prices);
    if (!before)
        table.columns.pop_back(); // The change, which would be all dashes.
    table.rows = std::min(table.rows, kMostConsumers);
    report.sections.push_back({Text::tr("Top consumers: %1").arg(dimensionName(by).toLower()),
                               Text::tr("Of %1 CU-seconds in all. A job's cost is smoothed over 24 hours, and only the "
                                        "part that fell in this period counts here.")
                                       .arg(format::number(toCuS(ranking.totalCuMs))) +
                                   (before ? ' ' + Text::tr("The change is from the period just before.") : QString()) +
                                   ' ' + prices.note(),
                               table});
}

/// An incident's few hours would call for a size that the rest of the month does not need.
void addSizing(Report& report, const History& history, TimeRange range, Subject subject, const ReportChoices& choices,
               const std::stop_token& stop) {
    const Look& look = report.charts.look;
    const TimeRange span = history.capacity().span;
    const Timepoint start = std::max(span.start, std::min(range.end, span.end) - 30 * kTimepointsPerDay);
    const TimeRange judged =
        (range.length() < 7 * kTimepointsPerDay ? TimeRange{start, start + 30 * kTimepointsPerDay} : range)
            .within(span);
    const SizingAdvice advice = adviseOnSize(surveySizes(history, judged, stop), choices.terms, choices.prices);
    const QString period = judged == range.within(span)
                               ? QString()
                               : Text::tr("Judged on %1.").arg(format::range(judged, look.zone)) + ' ';
    const QString heading = Text::tr("Is it the right SKU?");
    if (subject == Subject::Incident) {
        // The notes and the table price a month's overage, which would be read as this incident's.
        QStringList sentences = QStringList{advice.sentence} + advice.doubts;
        sentences << Text::tr("A report on that whole period weighs other ways too, which may cost less.");
        report.sections.push_back({heading, period + sentences.join(' ')});
        return;
    }
    report.sections.push_back(
        {heading, period + advice.fullText(),
         advice.recommended ? std::optional(briefSizeTable(advice, choices.prices)) : std::nullopt});
}

} // namespace

Report makeReport(const History& history, TimeRange range, const ReportChoices& choices, const std::stop_token& stop) {
    const bool withUsers = choices.withUsers;
    Look look = choices.look;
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
    const std::optional<Incident> worst = addIncidents(report, history, range, stop);
    if (const auto incident = incidentFramedBy(history, range)) {
        const Attribution attribution = attribute(history, *incident, withUsers, stop);
        addCauses(report, attribution, Subject::Incident, withUsers);
        addIncidentPrice(report, history, attribution.causes, choices.prices);
        addSizing(report, history, range, Subject::Incident, choices, stop);
    } else {
        if (worst)
            addCauses(report, attribute(history, *worst, withUsers, stop), Subject::Period, withUsers);
        addSizing(report, history, range, Subject::Period, choices, stop);
        addConsumers(report, history, range, Dimension::Workload, choices.prices, stop);
        addConsumers(report, history, range, Dimension::Item, choices.prices, stop);
        if (withUsers)
            addConsumers(report, history, range, Dimension::User, choices.prices, stop);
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
