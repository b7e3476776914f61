#include "ui/pages/plan/recovery_page.h"

#include "core/model/format.h"
#include "core/planning/load_forecast.h"
#include "core/results/recovery_results.h"
#include "ui/charts/plan_figures.h"
#include "ui/dialogs/time_dialogs.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/linked_chart.h"

namespace headroom {

struct RecoveryPage::Findings {
    Conclusion conclusion{};
    /// Only while the capacity is throttling.
    std::optional<Table> ways{};
    std::optional<Figure> figure{};
    bool hasUsualLoad = false;

    static Findings of(const History& history, const Look& look, const Prices& prices, const PlanChoices& plan,
                       LoadForecast::NewWork work, int width, const std::stop_token& stop) {
        const LoadForecast forecast = requireForecast(history, forecastStart(history.capacity(), plan), stop);
        const WaysAhead ahead = waysAhead(forecast, history.capacity(), prices, stop);
        Findings findings{.figure = forecastFigure(forecast, ahead, plan.jobCuMs, look, width),
                          .hasUsualLoad = !forecast.usualDay().empty()};
        const QStringList basis = projectionBasis(forecast, history.capacity(), look.zone);
        if (!isThrottling(forecast)) {
            const QString hint = Text::tr(
                "Nothing is throttled at this time. For the ways out of an incident, select a time in it (F8).");
            findings.conclusion = {.headline = roomSentence(ahead.room, plan.jobCuMs),
                                   .points = QStringList{hint} + basis};
            return findings;
        }
        work = assumableWork(forecast, work);
        findings.conclusion = recoveryConclusion(forecast, ahead.options, work, prices);
        findings.conclusion.points += basis;
        if (const auto row = history.rowAt(forecast.window().start))
            findings.conclusion.points.prepend(stageEffect(row->stage) + ' ' +
                                               Text::tr("To fit a job, choose a time without throttling."));
        findings.ways = recoveryTable(forecast, ahead.options, work, prices);
        return findings;
    }
};

RecoveryPage::RecoveryPage(Session& session)
    : Page(session), from_(roleButton({}, "")), latest_(roleButton(tr("Use the latest"), "link")),
      work_(makeTabs(tr("New work"), {tr("With nothing new"), tr("With the usual load")})),
      job_(new NumberField(tr("Cost of a job"), tr("CU-seconds"), 1e12, 120)),
      jobRow_(rowOf({buddyLabel(tr("Would a job of this cost fit?"), job_,
                                tr("In CU-seconds. A timepoint's Operations table has what earlier runs cost.")),
                     job_})),
      advice_(new Advice), table_(new TableView(tr("Ways out"))), chart_(new ChartView), read_(session.slowReader()) {
    chart_->setAccessibleName(tr("Projection"));
    table_->fitHeightToRows();
    work_->setCurrentIndex(1);
    QWidget* card = cardOf({rowOf({buddyLabel(tr("From"), from_), from_, latest_}), jobRow_, work_},
                           {advice_, table_, chart_}, chart_);
    setContent(card);
    readOutDrawnValues(*chart_);
    linkLegend(*chart_, view());
    connect(chart_, &ChartView::dataWidthChanged, this, &RecoveryPage::refresh);
    connect(work_, &QTabBar::currentChanged, this, &RecoveryPage::refresh);
    refreshOn(&ViewState::pricesChanged);
    refreshOn(&ViewState::planChanged);
    refreshOn(&ViewState::selectionChanged);
    connect(latest_, &QPushButton::clicked, this, [this] {
        from_->setFocus(); // This button is about to go.
        view().select({});
    });
    connect(from_, &QPushButton::clicked, this, [this] {
        TypingContext context = view().typingContext();
        context.data = view().recordedSpan();
        context.shown = view().plan().recoverFrom.value_or(context.data.last());
        if (const auto time = askTime(this, context))
            view().reveal(time->start);
    });
    connect(job_, &QLineEdit::textEdited, this, [this] {
        view().changePlan([cuS = job_->value()](PlanChoices& plan) {
            plan.jobCuMs = cuS ? std::optional(toCuMs(*cuS)) : std::nullopt;
        });
    });
}

void RecoveryPage::refresh() {
    const Look look = view().look();
    const PlanChoices plan = view().plan();
    from_->setText(format::timepoint(plan.recoverFrom.value_or(view().recordedSpan().last()), look.zone));
    latest_->setVisible(plan.recoverFrom.has_value());
    if (!plan.jobCuMs && !job_->hasFocus())
        job_->clear();
    advice_->expectNews();
    session().readHistory(
        read_,
        [look, plan, prices = view().prices(), work = static_cast<LoadForecast::NewWork>(work_->currentIndex()),
         width = chart_->dataWidth()](const History& history, const std::stop_token& stop) {
            return orExplanation([&] { return Findings::of(history, look, prices, plan, work, width, stop); });
        },
        [this](const Findings& findings) { showFindings(findings); });
}

void RecoveryPage::showFindings(const Findings& findings) {
    advice_->say(findings.conclusion);
    table_->setVisible(findings.ways.has_value());
    work_->setVisible(findings.ways && findings.hasUsualLoad);
    jobRow_->setVisible(findings.figure && !findings.ways);
    table_->setTable(findings.ways.value_or(Table{}), view().look().zone);
    chart_->setFigure(findings.figure.value_or(Figure{view().look(), {}}));
}

} // namespace headroom
