#include "ui/pages/plan/move_page.h"

#include "core/history/consumers.h"
#include "core/results/consumer_titles.h"
#include "core/results/money/move_results.h"
#include "ui/charts/plan_figures.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/linked_chart.h"

#include <QLabel>

namespace headroom {
namespace {

struct MoveFindings {
    Conclusion conclusion;
    Table table{};
    std::shared_ptr<const MoveOutcome> outcome{};
};

/// The largest first.
std::vector<Consumer> movableWorkspacesIn(const History& history, TimeRange range, const std::stop_token& stop) {
    constexpr std::size_t kMostListed = 300;
    std::vector<Consumer> workspaces;
    for (const Ranking::Entry& entry : rankConsumers(history, range, Dimension::Workspace, stop).entries) {
        if (workspaces.size() < kMostListed && linkTo(entry.consumer))
            workspaces.push_back(entry.consumer);
    }
    return workspaces;
}

} // namespace

MovePage::MovePage(Session& session)
    : MoneyPage(session), what_(new QComboBox), target_(new QComboBox), table_(new TableView(tr("Both sides"))),
      chart_(new ChartView), workspacesRead_(session.slowReader()) {
    constexpr int kListWidth = 250;
    for (QComboBox* list : {what_, target_}) {
        list->setFixedWidth(kListWidth);
        connect(list, &QComboBox::activated, this, &MovePage::applyControls);
    }
    chart_->setAccessibleName(tr("After the move"));
    table_->fitHeightToRows();
    QWidget* choice = rowOf({buddyLabel(tr("Move"), what_), what_, buddyLabel(tr("to"), target_), target_});
    setContent(cardOf({choice}, {advice(), reader(), table_, chart_}, chart_));
    refreshOn(&ViewState::planChanged);
    linkLegend(*chart_, view());
    readOutDrawnValues(*chart_);
}

void MovePage::applyControls() {
    LoadMove move{.fromId = view().capacity().value_or(Capacity()).id, .toId = target_->currentData().toString()};
    if (what_->currentIndex() > 0)
        move.workspace = workspaces_.at(static_cast<std::size_t>(what_->currentIndex() - 1));
    view().changePlan([&](PlanChoices& plan) { plan.move = move; });
}

void MovePage::listTargets() {
    const Capacity own = view().capacity().value_or(Capacity());
    target_->clear();
    target_->addItem(tr("Choose a capacity"));
    for (const Capacity& other : session().capacities()) {
        if (other.id != own.id && other.span.overlaps(own.span))
            target_->addItem(printable(tr("%1 (%2)").arg(other.name, other.sku)), other.id);
    }
    target_->setCurrentIndex(std::max(0, target_->findData(view().plan().move.toId)));
}

void MovePage::listWorkspaces(std::vector<Consumer> workspaces) {
    const std::optional<Consumer>& chosen = view().plan().move.workspace;
    if (chosen && !std::ranges::contains(workspaces, *chosen))
        workspaces.push_back(*chosen);
    workspaces_ = std::move(workspaces);
    what_->clear();
    what_->addItem(tr("All of this capacity (merge)"));
    for (const Consumer& workspace : workspaces_) {
        what_->addItem(printable(changeTargetTitle(workspace)));
        if (workspace == chosen)
            what_->setCurrentIndex(what_->count() - 1);
    }
}

void MovePage::clearFindings() {
    table_->hide();
    outcome_.reset();
    draw();
}

void MovePage::draw() {
    chart_->setFigure(outcome_ ? moveFigure(*outcome_, view().look()) : Figure{.look = view().look()});
}

void MovePage::refresh() {
    const PlanRange range = PlanRange::inView(view().range(), view().recordedSpan());
    const PlanChoices plan = view().plan();
    const PlanChoices before = std::exchange(asked_, plan);
    if (isOutdated(view().range())) {
        listTargets();
        listWorkspaces({});
        session().readHistory(
            workspacesRead_,
            [range](const History& history, const std::stop_token& stop) {
                return movableWorkspacesIn(history, range.range, stop);
            },
            [this](std::vector<Consumer> workspaces) { listWorkspaces(std::move(workspaces)); });
    } else if (before.move == plan.move && before.terms == plan.terms) {
        draw();
        return;
    }

    const QString prompt =
        target_->count() > 1 ? tr("Choose another capacity, to see what a merge or a move does to both.")
                             : tr("No other capacity has timepoints of the same time, so there is nowhere to move to.");
    findAndShow(
        [range, plan, prompt, width = chart_->dataWidth()](const Accounts& accounts, const WorkHooks& hooks) {
            if (plan.move.toId.isEmpty())
                return MoveFindings{.conclusion = {.headline = prompt}};
            const auto outcome = std::make_shared<const MoveOutcome>(
                MoveOutcome::of(accounts, plan.move, range, plan.terms.delayTolerancePct, width, hooks));
            return MoveFindings{.conclusion = moveConclusion(*outcome, accounts.zone),
                                .table = moveTable(*outcome),
                                .outcome = outcome};
        },
        [this](const MoveFindings& findings) {
            table_->setTable(findings.table, view().look().zone);
            outcome_ = findings.outcome;
            table_->setVisible(outcome_ != nullptr);
            draw();
        });
}

} // namespace headroom
