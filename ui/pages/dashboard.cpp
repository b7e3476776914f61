#include "ui/pages/dashboard.h"

#include "ui/pages/consumers_page.h"
#include "ui/pages/overview_page.h"
#include "ui/pages/patterns_page.h"
#include "ui/widgets/controls.h"

#include <QBoxLayout>

namespace headroom {

Dashboard::Dashboard(Session& session)
    : list_(new CapacityList(session)), tabs_(makeTabs(tr("Pages"), pageNames().first(Overview))),
      pages_(new QStackedWidget), timeline_(new TimelinePage(session)), incidents_(new IncidentsPage(session)),
      plan_(new PlanPage(session)) {
    pages_->addWidget(timeline_);
    for (Page* page : std::initializer_list<Page*>{new ConsumersPage(session), incidents_, new PatternsPage(session),
                                                   plan_, new OverviewPage(session)}) {
        pages_->addWidget(page);
        connect(page, &Page::timelineWanted, this, [this] { showPage(Timeline); });
    }
    connect(tabs_, &QTabBar::currentChanged, this, &Dashboard::showPage);
    connect(list_, &CapacityList::overviewChosen, this,
            [this](bool chosen) { showPage(chosen ? Overview : tabs_->currentIndex()); });

    auto* right = new QWidget;
    auto* tabRow = new QHBoxLayout;
    tabRow->setContentsMargins(6, 0, 0, 0);
    tabRow->addWidget(tabs_);
    auto* column = new QVBoxLayout(right);
    column->setContentsMargins(0, 0, 0, 0);
    column->setSpacing(0);
    column->addLayout(tabRow);
    column->addWidget(pages_, 1);
    addWidget(list_);
    addWidget(right);
    setStretchFactor(1, 1);
    setCollapsible(1, false);
    setHandleWidth(1);
    setSizes({176, 1000});
}

QStringList Dashboard::pageNames() {
    return {tr("Timeline"), tr("Consumers"), tr("Incidents"), tr("Patterns"), tr("Plan"), tr("All capacities")};
}

void Dashboard::showPage(int page) {
    pages_->setCurrentIndex(page);
    tabs_->setVisible(page != Overview);
    if (page != Overview)
        tabs_->setCurrentIndex(page);
    list_->showOverview(page == Overview);
}

QString Dashboard::chartKey() const {
    const auto* page = qobject_cast<Page*>(pages_->currentWidget());
    return page != nullptr ? page->chartKey() : "all";
}

TableView* Dashboard::currentTable() const {
    QList<TableView*> tables = pages_->currentWidget()->findChildren<TableView*>();
    tables.removeIf([](const TableView* table) { return !table->isVisible(); });
    const auto focused = std::ranges::find_if(tables, &QWidget::hasFocus);
    return focused != tables.end() ? *focused : tables.value(0);
}

} // namespace headroom
