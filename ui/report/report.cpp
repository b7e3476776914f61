#include "ui/report/report.h"

#include "core/model/calendar.h"
#include "core/model/format.h"
#include "core/results/tenant_report.h"
#include "ui/charts/comparing_figures.h"
#include "ui/charts/timeline_figure.h"
#include "ui/charts/totals_figure.h"

namespace headroom {
namespace {

constexpr int kReportChartWidth = 720;

Look lookOnPaper(const ReportChoices& choices) {
    Look look = choices.look;
    look.colors = Colors::light();
    look.hidden.clear();
    return look;
}

ReportTerms termsOf(const ReportChoices& choices) {
    return {.zone = choices.look.zone,
            .defaultPrices = choices.defaultPrices,
            .sizing = choices.terms,
            .withUsers = choices.withUsers};
}

} // namespace

Report makeReport(const History& history, TimeRange range, const ReportChoices& choices, const std::stop_token& stop) {
    Look look = lookOnPaper(choices);
    look.stackedBy = Dimension::Item;
    const bool hasTimepoints = !history.capacity().hasOnlyTotalsIn(range);
    if (!hasTimepoints)
        look.focus.reset();
    Report report{.caption = captionedPicture(Text::tr("Capacity report"), history, range, look),
                  .charts = hasTimepoints ? timelineFigure(makeFrame(history, range, kReportChartWidth), look)
                                          : totalsFigure(history, range, look, kReportChartWidth),
                  .text = reportTextOf(history, range, termsOf(choices), stop)};
    // What qualifies the charts goes with the coverage, which is the last section.
    if (hasTimepoints && !report.caption.note.isEmpty())
        report.text.sections.back().text += ' ' + report.caption.note;
    return report;
}

Report makeTenantReport(std::span<const Capacity> capacities, const HistorySource& historyOf, TimeRange range,
                        const ReportChoices& choices, const std::stop_token& stop) {
    const Look look = lookOnPaper(choices);
    const std::vector<CapacityOverview> overviews =
        overviewsOf(recordedOrAll(capacities), historyOf, {.range = range, .now = currentInstant()}, stop);
    QStringList facts{format::range(range, look.zone), QString::fromUtf8(look.zone.id())};
    if (overviews.front().capacity.simulated)
        facts << Text::tr("Simulated data");
    return {.caption = {.title = Text::tr("All capacities – Capacity report"),
                        .subtitle = facts.join(QStringLiteral("  ·  ")),
                        .note = {},
                        .colors = look.colors},
            .charts = tenantFigure(overviews, historyOf, range, look, kReportChartWidth),
            .text = tenantReportTextOf(overviews, historyOf, range, termsOf(choices), stop)};
}

} // namespace headroom
