#include "ui/pages/plan/joint_page.h"

#include "core/results/money/joint_results.h"
#include "ui/widgets/controls.h"

#include <QLabel>
#include <QLineEdit>

namespace headroom {

JointPage::JointPage(Session& session) : MoneyPage(session), table_(new TableView(tr("Plans of all capacities"))) {
    QWidget* header = rowOf({plainLabel(tr("Click a capacity for its plans and their steps."), "muted")});
    header->layout()->addWidget(table_->makeFilter());
    setContent(cardOf({}, {advice(), reader(), header, table_}, table_));
}

void JointPage::refresh() {
    struct Findings {
        Conclusion conclusion;
        Table table{};
    };
    const std::vector<Capacity> capacities = session().capacitiesInView();
    const PlanRange range = PlanRange::inView(view().range(), extentOf(capacities));
    const SizingTerms terms{.delayTolerancePct = view().plan().terms.delayTolerancePct};
    const bool hasOtherTerms = std::exchange(askedTerms_, terms) != terms;
    if (!isOutdated(view().range()) && !hasOtherTerms)
        return;
    findAndShow(
        [capacities, range, terms](const Accounts& accounts, const WorkHooks& hooks) {
            const JointPlan joint = jointPlanOf(accounts, capacities, range, terms, hooks);
            return Findings{.conclusion = jointConclusion(joint, accounts.zone), .table = jointTable(joint)};
        },
        [this](const Findings& findings) { table_->setTable(findings.table, view().look().zone); });
}

} // namespace headroom
