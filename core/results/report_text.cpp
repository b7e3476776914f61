#include "core/results/report_text.h"

#include "core/history/build_up.h"
#include "core/model/format.h"
#include "core/planning/outage.h"
#include "core/results/cause_results.h"
#include "core/results/consumer_results.h"
#include "core/results/incident_results.h"
#include "core/results/money/money_sections.h"
#include "core/results/money/plan_results.h"
#include "core/results/note_results.h"
#include "core/results/recovery_results.h"
#include "core/results/sizing_results.h"
#include "core/results/summary_results.h"

namespace headroom {
namespace {

constexpr std::size_t kMostIncidents = 12;
constexpr std::size_t kMostConsumers = 8;

enum class Subject : std::uint8_t { Period, Incident };

Table firstRowsOf(Table table, std::size_t most) {
    table.rows = std::min(table.rows, most);
    return table;
}

QString topHeading(Dimension by) {
    if (by == Dimension::Workload)
        return Text::tr("Top workloads");
    if (by == Dimension::Workspace)
        return Text::tr("Top workspaces");
    return by == Dimension::Item ? Text::tr("Top items") : Text::tr("Top users");
}

class SectionWriter {
public:
    SectionWriter(const History& history, TimeRange range, const ReportTerms& terms, std::stop_token stop)
        : history_(history), range_(range), terms_(terms),
          accounts_(Accounts::around(history, terms.defaultPrices, terms.zone)),
          prices_(accounts_.listPricesOf(history.capacity())), stop_(std::move(stop)) {}

    std::vector<ReportSection> write() {
        const std::optional<Incident> worst = addIncidents();
        addNotes();
        if (const std::optional<Incident> incident = incidentFramedBy(history_, range_)) {
            const Attribution attribution = attribute(history_, *incident, terms_.withUsers, stop_);
            addCauses(attribution, Subject::Incident);
            addWaysOut(*incident);
            addIncidentPrice(attribution.causes);
            addSizing(Subject::Incident);
            return sections_;
        }
        if (worst)
            addCauses(attribute(history_, *worst, terms_.withUsers, stop_), Subject::Period);
        addBill();
        const TimeRange judged = PlanRange::inView(range_, history_.capacity().span).forLoadOf(history_);
        sections_.append_range(planSectionsOf(accounts_, history_.capacity(), judged, terms_.sizing, stop_));
        addSizing(Subject::Period);
        addConsumers(Dimension::Workload);
        addConsumers(Dimension::Item);
        if (terms_.withUsers)
            addConsumers(Dimension::User);
        return sections_;
    }

    std::vector<ReportSection> writeTotalsOnly() {
        addNotes();
        addBill();
        for (const Dimension by : {Dimension::Workload, Dimension::Workspace, Dimension::Item})
            addConsumers(by);
        if (terms_.withUsers)
            addConsumers(Dimension::User);
        return sections_;
    }

private:
    /// Returns the worst of them.
    std::optional<Incident> addIncidents() {
        std::vector<PlacedIncident> incidents = incidentsOf(history_, range_);
        if (incidents.empty())
            return std::nullopt;
        std::ranges::stable_sort(incidents, &Incident::worseThan,
                                 [](const PlacedIncident& each) { return each.facts.incident; });
        const QString text = incidents.size() > kMostIncidents
                                 ? Text::tr("The %1 worst of %2.").arg(kMostIncidents).arg(incidents.size())
                                 : Text::tr("Times when Fabric delayed or rejected work, the worst first.");
        incidents.resize(std::min(incidents.size(), kMostIncidents));
        findCauses(incidents, history_, stop_);
        sections_.push_back(
            {.heading = Text::tr("Incidents"), .text = text, .table = incidentTable(incidents, history_.capacity())});
        return incidents.front().facts.incident;
    }

    /// An item has one share in a report: of the incident in a report on that, and otherwise of the period.
    void addCauses(const Attribution& attribution, Subject subject) {
        const bool isOnIncident = subject == Subject::Incident;
        const Table causes = causeTable(attribution.causes, {.shares = isOnIncident, .runs = false});
        sections_.push_back(
            {.heading = isOnIncident ? Text::tr("What caused it") : Text::tr("What caused the worst one"),
             .text = causeHeadline(attribution.causes),
             .table = firstRowsOf(causes, kMostConsumers),
             .points = causeEvidence(attribution, terms_.zone)});
        if (!attribution.affected.empty())
            sections_.push_back({.heading = Text::tr("Who was affected most"),
                                 .text = {},
                                 .table = firstRowsOf(affectedTable(attribution, terms_.withUsers), kMostConsumers)});
    }

    void addBill() {
        sections_.append_range(billSectionsOf(accounts_, std::span(&history_.capacity(), 1), range_, stop_));
    }

    void addNotes() {
        if (std::vector<Note> notes = history_.notesIn(range_); !notes.empty())
            sections_.push_back(notesSection(std::move(notes), {}));
    }

    /// When it was first at its worst. If far more load was still to come then, the ways out would look too easy, so it
    /// is the peak of the carryforward.
    std::optional<WaysOut> waysOutOf(const Incident& ended) const {
        std::optional<WaysOut> early = WaysOut::at(history_, ended.worstSince, prices_, stop_);
        const TimeRange rest{ended.worstSince, ended.range.end};
        const bool outlastedForecast = early && (rest.length() - kIncidentBreak) / 1.0min > early->minutesToEnd();
        const Aggregate values = history_.aggregate(rest);
        if (outlastedForecast && values.peakDebtCuMs > 0)
            return WaysOut::at(history_, values.debtPeakAt, prices_, stop_);
        return early;
    }

    void addWaysOut(const Incident& incident) {
        const bool isOngoing = describeIncident(history_, incident).ongoing;
        const std::optional<WaysOut> ways = isOngoing ? WaysOut::atEnd(history_, prices_, stop_) : waysOutOf(incident);
        if (!ways)
            return;
        const Conclusion conclusion = recoveryConclusion(ways->forecast, ways->options, ways->work, prices_);
        sections_.push_back(
            {.heading = isOngoing ? Text::tr("What are the ways out?") : Text::tr("What were the ways out?"),
             .text = Text::tr("As seen on %1: %2")
                         .arg(format::shortTime(ways->forecast.window().start, terms_.zone), conclusion.headline),
             .table = recoveryTable(ways->forecast, ways->options, ways->work, prices_),
             .points = conclusion.points});
    }

    void addIncidentPrice(const Causes& causes) {
        const double overageCuMs = overageCuMsIn(history_, causes.buildUp);
        if (!(overageCuMs > 0))
            return;
        const bool isCutByData =
            causes.finding == CauseFinding::BeforeData || causes.buildUp.end == history_.capacity().span.end;
        const QString amount = isCutByData ? Text::tr("The recorded part of this incident had %1 of carryforward.")
                                           : Text::tr("This incident ran up %1 of carryforward.");
        QStringList sentences{amount.arg(format::cuHours(overageCuMs))};
        if (isBilledAsF(familyOf(history_.capacity().sku))) {
            sentences
                << Text::tr("As capacity overage (billed), that comes to about %1, without any work that was rejected.")
                       .arg(prices_.money(prices_.ofOverage(overageCuMs)));
            sentences << prices_.note();
        }
        sections_.push_back({.heading = Text::tr("How large was the overload?"), .text = sentences.join(' ')});
    }

    void addSizing(Subject subject) {
        const TimeRange span = history_.capacity().span;
        const TimeRange judged = rangeToJudgeSizeOn(range_, span);
        SizingAdvice advice = adviseOnSize(surveySizes(history_, judged, stop_), terms_.sizing, prices_);
        advice.paid = paidCuOf(accounts_, {history_.capacity().id});
        // A month's overage would be read as this incident's price.
        const bool isBrief = subject == Subject::Incident;
        const Conclusion conclusion =
            isBrief ? briefSizingConclusion(advice, prices_) : sizingConclusion(advice, prices_);
        ReportSection section{.heading = isBrief ? Text::tr("Is it the right SKU?")
                                                 : Text::tr("Is it the right SKU, with no other change?"),
                              .text = conclusion.headline,
                              .points = conclusion.points};
        if (judged != range_.within(span))
            section.points.prepend(judgedRangeSentence(judged, terms_.zone));
        if (isBrief)
            section.points << Text::tr("A report on that whole period weighs other ways too, which may cost less.");
        else if (advice.recommended)
            section.table = withoutDetails(sizeTable(advice, prices_, SkuChoice::ThatMatter));
        sections_.push_back(section);
    }

    void addConsumers(Dimension by) {
        const Ranking ranking = rankWithTotals(history_, range_, by, stop_);
        if (ranking.entries.empty())
            return;
        const std::optional<Ranking> before = rankingBefore(history_, ranking, by, stop_);
        QStringList sentences{Text::tr("Of %1 CU-seconds in all.").arg(format::number(toCuS(ranking.totalCuMs)))};
        if (!ranking.totals.any())
            sentences << Text::tr(
                "A job's cost is smoothed over 24 hours, and only the part that fell in this period counts here.");
        sentences << totalsNotes(ranking, terms_.zone);
        if (before)
            sentences << comparedPeriodSentence(*before, terms_.zone);
        sentences << prices_.note();
        sections_.push_back({.heading = topHeading(by),
                             .text = sentences.join(' '),
                             .table = firstRowsOf(consumerTable(ranking, before, by, prices_), kMostConsumers)});
    }

    const History& history_;
    TimeRange range_;
    const ReportTerms& terms_;
    Accounts accounts_;
    Prices prices_;
    std::stop_token stop_;
    std::vector<ReportSection> sections_;
};

} // namespace

ReportSection notesSection(std::vector<Note> notes, std::vector<Capacity> capacities) {
    Table table = noteTable(std::move(notes), std::move(capacities));
    table.columns.pop_back(); // The ids.
    return {.heading = Text::tr("Notes"), .text = {}, .table = table};
}

ReportText reportTextOf(const History& history, TimeRange range, const ReportTerms& terms,
                        const std::stop_token& stop) {
    const RangeSummary summary = summarize(history, range);
    const QString verdict = verdictOf(summary, history.capacity(), terms.zone);
    if (history.capacity().hasOnlyTotalsIn(range))
        return {.verdict = verdict,
                .figures = {},
                .sections = SectionWriter(history, range, terms, stop).writeTotalsOnly()};
    ReportText text{.verdict = verdict,
                    .figures = {averageFigure(summary), percentile95Figure(history, range),
                                peakFigure(summary, terms.zone), throttledFigure(summary),
                                peakCarryforwardFigure(summary, DebtUnit::Minutes)},
                    .sections = SectionWriter(history, range, terms, stop).write()};
    text.sections.push_back({.heading = Text::tr("Coverage"), .text = coverageText(summary)});
    return text;
}

} // namespace headroom
