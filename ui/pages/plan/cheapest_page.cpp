#include "ui/pages/plan/cheapest_page.h"

#include "core/results/money/plan_results.h"
#include "core/results/money/plan_words.h"
#include "ui/charts/plan_figures.h"
#include "ui/theme/theme.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/linked_chart.h"
#include "ui/widgets/sizing_terms_row.h"

#include <QScrollArea>
#include <QVBoxLayout>

namespace headroom {
namespace {

constexpr std::size_t kMostPlansListed = 4;

struct PlanFindings {
    Conclusion conclusion;
    std::shared_ptr<const PlanAdvice> advice{};
};

} // namespace

CheapestPage::CheapestPage(Session& session)
    : MoneyPage(session), table_(new TableView(tr("Plans"))), stepsHeading_(plainLabel({}, "", true)),
      steps_(new PointList("planStep")), chart_(new ChartView), replayRead_(session.slowReader()) {
    chart_->setAccessibleName(tr("Replay of the plan"));
    stepsHeading_->setFont(uiFont(13, QFont::DemiBold));
    table_->setSelectionMode(QAbstractItemView::SingleSelection);
    table_->fitHeightToRows();
    auto* howTo = new QWidget;
    auto* column = new QVBoxLayout(howTo);
    column->setContentsMargins(7, 4, 7, 4);
    column->addWidget(stepsHeading_);
    column->addWidget(steps_);
    column->addWidget(plainLabel(tr("Headroom changes nothing in Azure."), "muted"));
    column->addStretch();

    conclusion_ = scrolling(advice());
    plansCard_ = cardOf({}, {conclusion_, reader(), sizingTermsRow(view()), table_}, conclusion_);
    QWidget* chosen = splitOf(Qt::Horizontal, {{cardOf({}, {scrolling(howTo)}), 2}, {cardOf({}, {chart_}), 3}});
    setContent(splitOf(Qt::Vertical, {{plansCard_, 3}, {chosen, 1}}));

    refreshOn(&ViewState::planChanged);
    linkLegend(*chart_, view());
    readOutDrawnValues(*chart_);
    connect(chart_, &ChartView::dataWidthChanged, this, &CheapestPage::showChosenPlan);
    connect(
        table_->selectionModel(), &QItemSelectionModel::currentRowChanged, this, [this](const QModelIndex& current) {
            if (!current.isValid() || !found_)
                return;
            const std::size_t row = table_->currentRow();
            const bool isPlan = row < std::min(found_->plans.size(), kMostPlansListed);
            view().changePlan([=](PlanChoices& plan) { plan.shownPlan = isPlan ? std::optional(row) : std::nullopt; });
        });
}

void CheapestPage::refresh() {
    const Capacity capacity = view().capacity().value_or(Capacity());
    const PlanRange range = PlanRange::inView(view().range(), capacity.span);
    const SizingTerms terms = view().plan().terms;
    const bool hasOtherTerms = std::exchange(askedTerms_, terms) != terms;
    if (isOutdated(view().range())) {
        found_.reset();
    } else if (!hasOtherTerms) {
        showChosenPlan();
        return;
    }
    findAndShow(
        [capacity, range, terms, earlier = found_](const Accounts& accounts, const WorkHooks& hooks) {
            const PlanSubject subject =
                earlier ? earlier->subject
                        : PlanSubject::of(accounts, capacity, range.forLoadOf(accounts.historyOf(capacity)), {}, hooks);
            const auto found = std::make_shared<const PlanAdvice>(PlanAdvice::inFull(accounts, subject, terms, hooks));
            return PlanFindings{.conclusion = planConclusion(*found, accounts.zone), .advice = found};
        },
        [this](const PlanFindings& findings) { showPlans(findings.advice); });
}

void CheapestPage::clearFindings() {
    showPlans(nullptr);
}

void CheapestPage::showPlans(std::shared_ptr<const PlanAdvice> found) {
    found_ = std::move(found);
    table_->setTable(found_ ? planTable(*found_, kMostPlansListed) : Table(), view().look().zone);
    table_->setVisible(table_->rows().rowCount() > 0);
    if (table_->rows().rowCount() > 0)
        table_->showRow(found_->keepsToday() ? table_->rows().table().rows - 1 : 0);
    showChosenPlan();
    QMetaObject::invokeMethod(this, &CheapestPage::fitPlansCard, Qt::QueuedConnection); // Once the text is laid out.
}

void CheapestPage::resizeEvent(QResizeEvent* event) {
    MoneyPage::resizeEvent(event);
    QMetaObject::invokeMethod(this, &CheapestPage::fitPlansCard, Qt::QueuedConnection);
}

/// The card is no taller than its text needs, and the chart gets the rest. It keeps its height during a search.
void CheapestPage::fitPlansCard() {
    if (!found_)
        return;
    plansCard_->layout()->activate();
    const int besidesText = plansCard_->height() - conclusion_->height();
    plansCard_->setMaximumHeight(besidesText + advice()->heightForWidth(conclusion_->viewport()->width()));
}

void CheapestPage::showChosenPlan() {
    if (!found_ || found_->plans.empty()) {
        replayRead_.cancel();
        stepsHeading_->clear();
        steps_->setPoints({});
        chart_->setFigure({.look = view().look()});
        return;
    }
    const std::optional<Plan> plan = found_->planAt(view().plan().shownPlan);
    stepsHeading_->setText(plan ? tr("To get %1").arg(planTitle(*plan)) : tr("Today: %1").arg(todayTitle(*found_)));
    steps_->setPoints(plan ? stepsOf(*plan, *found_, view().look().zone)
                           : QStringList{tr("Choose a plan to see its steps and its replay.")});
    session().readHistory(
        replayRead_,
        [found = found_, plan, look = view().look(), width = chart_->dataWidth()](const History& history, const auto&) {
            return planFigure(history, found->subject, plan, look, width);
        },
        [this](Figure figure) { chart_->setFigure(std::move(figure)); });
}

} // namespace headroom
