#include "ui/pages/bill/chargeback_page.h"

#include "core/results/money/chargeback_results.h"
#include "ui/dialogs/departments_dialog.h"
#include "ui/theme/theme.h"
#include "ui/widgets/controls.h"

#include <QLineEdit>
#include <QPushButton>
#include <QVBoxLayout>

namespace headroom {

ChargebackPage::ChargebackPage(Session& session)
    : MoneyPage(session), level_(makeTabs(tr("Charge by"), {})), spread_(new QCheckBox(tr("Spread unused capacity"))),
      table_(new TableView(tr("Chargeback"))) {
    for (const ChargeLevel level : kChargeLevels)
        level_->addTab(levelName(level));
    level_->setElideMode(Qt::ElideRight);
    level_->setCurrentIndex(std::to_underlying(view().look().chargeback.level));
    spread_->setAccessibleName(spread_->text());
    spread_->setToolTip(
        plainToolTip(tr("Charge the whole bill by share of the load, with no row for what was not used.")));
    QPushButton* departments = roleButton(tr("Departments"), "link");
    QPushButton* workbook = roleButton(tr("Export to Excel"), "link");
    QWidget* list =
        cardOf({level_, spread_, departments, workbook, table_->makeFilter()}, {table_, table_->totalRow()});

    auto* content = new QWidget;
    auto* column = new QVBoxLayout(content);
    column->setContentsMargins(0, 0, 0, 0);
    column->addWidget(cardOf({}, {advice(), reader()}));
    column->addWidget(list, 1);
    setContent(content);

    connect(level_, &QTabBar::currentChanged, this, [this] { hasChosenLevel_ = true; });
    connect(level_, &QTabBar::currentChanged, this, &ChargebackPage::applyControls);
    connect(spread_, &QCheckBox::toggled, this, &ChargebackPage::applyControls);
    connect(departments, &QPushButton::clicked, this, [this] {
        level_->setCurrentIndex(std::to_underlying(ChargeLevel::Department));
        (new DepartmentsDialog(this->session(), window()))->openAndForget();
    });
    connect(workbook, &QPushButton::clicked, this, &Page::workbookWanted);
}

void ChargebackPage::applyControls() {
    view().changeLook([this](Look& look) {
        look.chargeback = {.level = static_cast<ChargeLevel>(level_->currentIndex()),
                           .unused = spread_->isChecked() ? Unused::Spread : Unused::Separate};
    });
}

void ChargebackPage::refresh() {
    struct Findings {
        Conclusion conclusion;
        Table table{};
        bool hasDepartments = false;
    };
    const TimeRange period = view().billedPeriod();
    const ChargebackTerms terms = view().look().chargeback;
    const bool hasOtherTerms = std::exchange(asked_, terms) != terms;
    if (!isOutdated(period) && !hasOtherTerms)
        return;
    findAndShow(
        [capacities = session().capacitiesInView(), period, terms](const Accounts& accounts, const WorkHooks& hooks) {
            const Chargeback chargeback =
                chargebackOf(accounts, billOf(accounts, capacities, period, hooks), terms, hooks);
            return Findings{.conclusion = chargebackConclusion(chargeback, accounts.zone),
                            .table = chargebackTable(chargeback),
                            .hasDepartments = chargeback.hasDepartments};
        },
        [this](const Findings& findings) {
            table_->setTable(findings.table, view().look().zone);
            if (findings.hasDepartments && !hasChosenLevel_)
                level_->setCurrentIndex(std::to_underlying(ChargeLevel::Department));
        });
}

} // namespace headroom
