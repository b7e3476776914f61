#include "ui/pages/dashboard.h"

#include "ui/charts/picture.h"
#include "ui/pages/bill/bill_page.h"
#include "ui/pages/compare_page.h"
#include "ui/pages/consumers_page.h"
#include "ui/pages/overview_page.h"
#include "ui/pages/patterns_page.h"
#include "ui/pages/plan/joint_page.h"
#include "ui/pages/story_page.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/outage_banner.h"

#include <QBoxLayout>

namespace headroom {
namespace {

constexpr std::array kTabbedPages{Dashboard::Timeline, Dashboard::Consumers, Dashboard::Incidents, Dashboard::Patterns,
                                  Dashboard::Compare,  Dashboard::Plan,      Dashboard::Bill};
constexpr std::array kPagesOfAll{Dashboard::Overview, Dashboard::JointPlan, Dashboard::Bill};

} // namespace

Dashboard::Dashboard(Session& session)
    : session_(session), list_(new CapacityList(session)), tabs_(makeTabs(tr("Pages"), {})),
      tabsOfAll_(makeTabs(tr("Pages of all capacities"), {tr("Overview"), tr("Plan"), tr("Bill")})),
      pages_(new QStackedWidget), timeline_(new TimelinePage(session)) {
    for (const int page : kTabbedPages)
        tabs_->addTab(pageNames().at(page));
    auto* banner = new OutageBanner(session);
    adopt(Timeline, timeline_);
    connect(timeline_, &TimelinePage::causeWanted, this, [this] {
        showPage(Incidents);
        focusPage();
    });
    connect(tabs_, &QTabBar::currentChanged, this, [this] { showPage(tabbedPage()); });
    connect(tabs_, &QTabBar::tabBarClicked, this, [this](int tab) {
        if (tab == tabs_->currentIndex())
            showPage(tabbedPage());
    });
    connect(tabsOfAll_, &QTabBar::currentChanged, this,
            [this](int tab) { raisePage(kPagesOfAll.at(static_cast<std::size_t>(tab))); });
    connect(banner, &OutageBanner::waysOutWanted, this, [this] { follow({.to = Link::To::WaysOut}); });
    connect(banner, &OutageBanner::statusWanted, this, &Dashboard::statusWanted);
    connect(&session.view(), &ViewState::changed, this, &Dashboard::followView);

    auto* right = new QWidget;
    auto* tabRow = new QHBoxLayout;
    tabRow->setContentsMargins(6, 0, 0, 0);
    tabRow->addWidget(tabs_);
    tabRow->addWidget(tabsOfAll_);
    tabsOfAll_->hide();
    auto* column = new QVBoxLayout(right);
    column->setContentsMargins(0, 0, 0, 0);
    column->setSpacing(0);
    column->addWidget(banner);
    column->addLayout(tabRow);
    column->addWidget(pages_, 1);
    addWidget(list_);
    addWidget(right);
    setStretchFactor(1, 1);
    setCollapsible(1, false);
    setHandleWidth(1);
    setSizes({196, 1000});
    orderTabsAsLaidOut(*this);
}

QStringList Dashboard::pageNames() {
    return {tr("Timeline"), tr("Consumers"),      tr("Incidents"), tr("Patterns"),
            tr("Plan"),     tr("All capacities"), tr("Compare"),   tr("Bill")};
}

Page* Dashboard::makePage(int page) {
    switch (page) {
    case Consumers: return new ConsumersPage(session_);
    case Incidents: return new IncidentsPage(session_);
    case Patterns: return new PatternsPage(session_);
    case Plan: return new PlanPage(session_);
    case Compare: return new ComparePage(session_);
    case Bill: return new BillPage(session_);
    case JointPlan: return new JointPage(session_);
    case Overview: return new OverviewPage(session_);
    default: break;
    }
    auto* story = new StoryPage(session_);
    connect(story, &StoryPage::backWanted, this, &Dashboard::leaveStory);
    return story;
}

void Dashboard::adopt(int page, QWidget* widget) {
    made_.at(static_cast<std::size_t>(page)) = widget;
    pages_->addWidget(widget);
    for (const TableView* table : widget->findChildren<TableView*>()) {
        connect(table, &TableView::exportRequested, this, [this, table] { emit exportWanted(*table); });
        connect(table, &TableView::linkOpened, this, &Dashboard::follow);
    }
    for (const ChartView* chart : widget->findChildren<ChartView*>()) {
        if (page != Plan && page != Bill)
            connect(chart, &ChartView::menuWanted, this, &Dashboard::chartMenuWanted);
    }
}

QWidget& Dashboard::pageAt(int page) {
    if (QWidget* made = made_.at(static_cast<std::size_t>(page)))
        return *made;
    Page* made = makePage(page);
    connect(made, &Page::timelineWanted, this, [this] { showPage(Timeline); });
    connect(made, &Page::reportWanted, this, &Dashboard::reportWanted);
    connect(made, &Page::handOverWanted, this, &Dashboard::handOverWanted);
    connect(made, &Page::workbookWanted, this, &Dashboard::workbookWanted);
    connect(made, &Page::linkOpened, this, &Dashboard::follow);
    adopt(page, made);
    orderTabsAsLaidOut(*this);
    return *made;
}

int Dashboard::tabbedPage() const {
    return kTabbedPages.at(static_cast<std::size_t>(tabs_->currentIndex()));
}

void Dashboard::showPage(int page) {
    if (page == Overview)
        session_.showAllCapacities();
    const bool showsAll = session_.view().showsAllCapacities();
    if (showsAll && page == Plan)
        page = JointPlan;
    if (showsAll || page != Overview)
        raisePage(page);
    if (!std::ranges::contains(kPagesOfAll, page))
        session_.showLastCapacity();
}

void Dashboard::raisePage(int page) {
    current_ = page;
    if (page != Story)
        beforeStory_.clear();
    showTabs();
    pages_->setCurrentWidget(&pageAt(page));
}

void Dashboard::showTabs() {
    const auto select = [](QTabBar& bar, std::span<const PageIndex> pages, int page) {
        const QSignalBlocker quiet(bar);
        if (const auto tab = std::ranges::find(pages, page); tab != pages.end())
            bar.setCurrentIndex(static_cast<int>(tab - pages.begin()));
    };
    const bool isOfAll = session_.view().showsAllCapacities() && std::ranges::contains(kPagesOfAll, current_);
    if (isOfAll)
        select(*tabsOfAll_, kPagesOfAll, current_);
    else
        select(*tabs_, kTabbedPages, current_ == Story ? Consumers : current_);
    tabs_->setVisible(!isOfAll);
    tabsOfAll_->setVisible(isOfAll);
}

void Dashboard::followView() {
    const ViewState& view = session_.view();
    const Capacity capacity = view.capacity().value_or(Capacity());
    const bool isAnother = std::exchange(capacityId_, capacity.id) != capacity.id;
    showTabs();
    if (view.showsAllCapacities() && !std::ranges::contains(kPagesOfAll, current_))
        raisePage(Overview);
    else if (!view.showsAllCapacities() && current_ == JointPlan)
        raisePage(Plan);
    else if (!view.showsAllCapacities() && (current_ == Overview || (current_ == Story && isAnother)))
        raisePage(tabbedPage());
    // A capacity that has only daily totals opens on its consumers.
    if (isAnother && current_ == Timeline && capacity.span.empty() && !capacity.totalsSpan.empty())
        raisePage(Consumers);
}

void Dashboard::follow(const Link& link) {
    // A note outlives its capacity.
    if (!link.capacityId.isEmpty() && !std::ranges::contains(session_.capacities(), link.capacityId, &Capacity::id))
        return;
    if (link.to == Link::To::Consumer) {
        showStory(link);
        return;
    }
    ViewState& view = session_.view();
    const bool isWaysOut = link.to == Link::To::WaysOut;
    if (link.to == Link::To::Capacity || link.to == Link::To::Time)
        raisePage(Timeline);
    session_.showCapacity(link.capacityId);
    if (!link.range.empty())
        view.setRange(link.range);
    if (link.to == Link::To::Plan)
        plan().showPart(PlanPage::Cheapest);
    else if (link.to != Link::To::Capacity)
        view.select(isWaysOut ? TimeRange() : TimeRange::of(link.focus));
    if (isWaysOut)
        plan().showPart(PlanPage::Recover);
    if (isWaysOut || link.to == Link::To::Incident)
        showPage(isWaysOut ? Plan : Incidents);
    focusPage();
}

void Dashboard::showStory(const Link& link) {
    ViewState& view = session_.view();
    std::vector<Place> earlier = beforeStory_;
    earlier.push_back({.page = current_, .capacityId = capacityId_, .subject = view.look().subject});
    session_.showCapacity(link.capacityId);
    view.changeLook([&](Look& look) { look.subject = link.consumer; });
    showPage(Story);
    beforeStory_ = std::move(earlier);
    focusPage();
}

void Dashboard::leaveStory() {
    std::vector<Place> earlier = beforeStory_;
    const Place place = earlier.back();
    earlier.pop_back();
    if (place.capacityId.isEmpty())
        session_.showAllCapacities();
    else
        session_.showCapacity(place.capacityId);
    session_.view().changeLook([&](Look& look) { look.subject = place.subject; });
    showPage(place.page);
    beforeStory_ = std::move(earlier);
    focusPage();
}

void Dashboard::focusPage() {
    if (current_ == Timeline)
        timeline_->focusCharts();
    else if (TableView* table = current_ == Plan ? nullptr : currentTable())
        table->setFocus();
    else
        (tabs_->isVisible() ? tabs_ : tabsOfAll_)->setFocus();
}

QString Dashboard::chartKey() const {
    if (session_.view().showsAllCapacities())
        return kBillChartKey;
    const auto* page = qobject_cast<Page*>(pages_->currentWidget());
    return page != nullptr ? page->chartKey() : "all";
}

TableView* Dashboard::currentTable() const {
    QWidgetList tables = controlsIn(*pages_->currentWidget());
    tables.removeIf(
        [](const QWidget* each) { return !each->isVisible() || qobject_cast<const TableView*>(each) == nullptr; });
    if (const auto focused = std::ranges::find_if(tables, &QWidget::hasFocus); focused != tables.end())
        return qobject_cast<TableView*>(*focused);
    const auto* page = qobject_cast<Page*>(pages_->currentWidget());
    return page != nullptr && page->mainTable() != nullptr ? page->mainTable()
                                                           : qobject_cast<TableView*>(tables.value(0));
}

} // namespace headroom
