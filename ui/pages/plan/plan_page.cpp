#include "ui/pages/plan/plan_page.h"

#include "core/settings/settings.h"
#include "ui/dialogs/prices_dialog.h"
#include "ui/pages/plan/change_page.h"
#include "ui/pages/plan/recovery_page.h"
#include "ui/pages/plan/replay_page.h"
#include "ui/pages/plan/sizing_page.h"
#include "ui/widgets/controls.h"

#include <QBoxLayout>
#include <QStackedWidget>

namespace headroom {

PlanPage::PlanPage(Session& session)
    : Page(session),
      tabs_(makeTabs(tr("Plan"), {tr("Right-size"), tr("Replay"), tr("Recover, or fit a job"), tr("Change the past")})),
      prices_(roleButton({}, "link")) {
    auto* sizing = new SizingPage(session);
    auto* parts = new QStackedWidget;
    for (Page* part : std::initializer_list<Page*>{sizing, new ReplayPage(session), new RecoveryPage(session),
                                                   new ChangePage(session)}) {
        part->layout()->setContentsMargins(0, 0, 0, 0);
        parts->addWidget(part);
    }
    tabs_->setProperty("role", "pills");
    prices_->setAccessibleName(tr("Edit the prices"));
    auto* header = new QHBoxLayout;
    header->addWidget(tabs_, 1);
    header->addWidget(prices_);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(12, 6, 12, 8);
    column->addLayout(header);
    column->addWidget(parts, 1);
    refreshOn(&ViewState::pricesChanged);
    connect(tabs_, &QTabBar::currentChanged, parts, &QStackedWidget::setCurrentIndex);
    connect(sizing, &SizingPage::replayWanted, this, [this] {
        showPart(Replay);
        tabs_->setFocus();
    });
    connect(prices_, &QPushButton::clicked, this, &PlanPage::editPrices);
}

QString PlanPage::chartKey() const {
    return QStringList{"sizes", "replay", "recovery", "change"}.at(tabs_->currentIndex());
}

void PlanPage::editPrices() {
    const auto prices = askPrices(window(), view().prices());
    if (!prices)
        return;
    view().setPrices(*prices);
    showingProblems(this, [&] { settings::savePrices(*prices); });
}

void PlanPage::refresh() {
    const Prices& prices = view().prices();
    prices_->setText(tr("%1 a CU-hour, prices of %2: edit")
                         .arg(prices.money(prices.perCuHour), prices.dated.left(40))
                         .replace('&', "&&"));
}

} // namespace headroom
