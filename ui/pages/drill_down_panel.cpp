#include "ui/pages/drill_down_panel.h"

#include "core/model/format.h"
#include "core/results/consumer_results.h"
#include "core/results/key_figures.h"
#include "core/results/summary_results.h"
#include "core/results/timepoint_results.h"
#include "ui/charts/timeline_figure.h"
#include "ui/theme/theme.h"
#include "ui/widgets/controls.h"

#include <QBoxLayout>

namespace headroom {
namespace {

constexpr int kWorkloadsTab = 0;
constexpr int kListingTab = 1;
constexpr int kFirstGroupingTab = 2;
constexpr std::array kGroupings{Dimension::Item, Dimension::Workspace, Dimension::User};

QString carryforwardText(const Window& window, const Look& look) {
    return debtText(toCuS(window.debtCuMs), window.pctOfBudget(window.debtCuMs), look.debtUnit);
}

} // namespace

DrillDownPanel::DrillDownPanel(Session& session, QWidget* parent)
    : QFrame(parent), session_(session), title_(plainLabel()), figures_(plainLabel({}, "muted", true)),
      fetchOffer_(new FetchOffer(session)), enlarge_(new QAction(tr("&More rows in the drill-down"), this)),
      tabs_(makeTabs(tr("Drill-down table"),
                     {tr("Workloads"), tr("Operations"), tr("Items"), tr("Workspaces"), tr("Users")})),
      table_(new TableView(tr("Drill-down"))), filter_(table_->makeFilter()), wordsRead_(session.quickReader()),
      tableRead_(session.slowReader()) {
    setProperty("role", "card");
    ViewState& view = session.view();
    QToolButton* previous = iconButton("previous", tr("Previous timepoint (Left)"));
    QToolButton* next = iconButton("next", tr("Next timepoint (Right)"));
    QToolButton* close = iconButton("close", tr("Clear the selection (Esc)"));
    title_->setObjectName("drillTitle");
    title_->setFont(uiFont(13, QFont::DemiBold));
    title_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    figures_->setObjectName("drillFigures");
    figures_->setContentsMargins(8, 0, 8, 0);
    figures_->setTextInteractionFlags(Qt::TextSelectableByMouse);
    table_->setMinimumHeight(56);

    auto* header = new QHBoxLayout;
    header->setSpacing(3);
    for (QWidget* part : std::initializer_list<QWidget*>{previous, next, title_, tabs_, filter_, close})
        header->addWidget(part, part == title_ ? 1 : 0);
    auto* words = new QHBoxLayout;
    words->addWidget(figures_, 1);
    words->addWidget(fetchOffer_);
    words->addWidget(makeEnlargeButton());
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(6, 3, 6, 3);
    layout->setSpacing(1);
    layout->addLayout(header);
    layout->addLayout(words);
    layout->addWidget(table_, 1);
    layout->addWidget(table_->totalRow());

    connect(previous, &QToolButton::clicked, this, [&view] { view.stepSelection(-kOneTimepoint); });
    connect(next, &QToolButton::clicked, this, [&view] { view.stepSelection(kOneTimepoint); });
    connect(close, &QToolButton::clicked, this, [&view] { view.select({}); });
    connect(fetchOffer_, &FetchOffer::fetchAsked, this, [this] {
        if (tabs_->currentIndex() == kWorkloadsTab)
            tabs_->setCurrentIndex(kListingTab);
    });
    connect(tabs_, &QTabBar::currentChanged, this, &DrillDownPanel::refreshTable);

    connect(table_, &TableView::rowActivated, this, &DrillDownPanel::openRow);
    for (const auto signal :
         {&ViewState::changed, &ViewState::selectionChanged, &ViewState::lookChanged, &ViewState::pricesChanged})
        connect(&view, signal, this, &DrillDownPanel::refresh);
}

QPushButton* DrillDownPanel::makeEnlargeButton() {
    QPushButton* button = roleButton(tr("More rows"), "link");
    button->setToolTip(tr("Makes the charts smaller (F6)"));
    enlarge_->setCheckable(true);
    enlarge_->setShortcut(Qt::Key_F6);
    connect(button, &QPushButton::clicked, enlarge_, &QAction::toggle);
    connect(enlarge_, &QAction::toggled, button,
            [button](bool isLarge) { button->setText(isLarge ? tr("Fewer rows") : tr("More rows")); });
    return button;
}

void DrillDownPanel::refresh() {
    const TimeRange selection = session_.view().selection();
    if (!key_.update(session_, selection, session_.view().prices())) {
        showWords(); // The unit of carryforward may have changed.
        return;
    }
    const bool isRange = selection.length() > kOneTimepoint;
    if (const QString second = isRange ? tr("Timepoints") : tr("Operations"); second != tabs_->tabText(kListingTab)) {
        const QSignalBlocker quiet(tabs_);
        tabs_->setTabText(kListingTab, second);
        tabs_->setCurrentIndex(isRange ? kListingTab : kWorkloadsTab);
        filter_->clear();
    }
    session_.readHistory(
        wordsRead_,
        [=](const History& history, const std::stop_token&) -> decltype(subject_) {
            if (isRange)
                return summarize(history, selection);
            return selection.empty() ? decltype(subject_)() : detailAt(history, selection.start);
        },
        [this](decltype(subject_) subject) {
            subject_ = std::move(subject);
            showWords();
        });
    refreshTable();
}

void DrillDownPanel::refreshTable() {
    const TimeRange selection = session_.view().selection();
    const int tab = tabs_->currentIndex();
    const bool byWorkload = tab == kWorkloadsTab;
    const Prices prices = session_.view().prices();
    const bool isRange = selection.length() > kOneTimepoint;
    if (selection.empty() || (isRange && !byWorkload))
        table_->setTable({.columns = {}, .emptyNote = tr("Reading...")}, {});
    if (selection.empty()) {
        tableRead_.cancel();
        return;
    }
    session_.readHistory(
        tableRead_,
        [=](const History& history, const std::stop_token& stop) {
            if (tab >= kFirstGroupingTab) {
                const Dimension by = kGroupings.at(static_cast<std::size_t>(tab - kFirstGroupingTab));
                if (!isRange)
                    return groupedOperationTable(history, detailAt(history, selection.start), by);
                const Ranking ranking = rankConsumers(history, selection, by, stop);
                return consumerTable(ranking, rankingBefore(history, ranking, by, stop), by, prices);
            }
            if (isRange)
                return byWorkload ? workloadTable(history, selection) : timepointTable(history, selection, stop);
            const TimepointDetail detail = detailAt(history, selection.start);
            return byWorkload ? workloadTable(detail) : operationTable(history, detail);
        },
        [this](Table table) { table_->setTable(std::move(table), session_.view().look().zone); });
}

void DrillDownPanel::showWords() {
    const Look& look = session_.view().look();
    const auto& capacity = session_.view().capacity();
    if (const auto* detail = std::get_if<TimepointDetail>(&subject_); detail != nullptr && capacity) {
        const auto& row = detail->row;
        const QString stage = row ? stageOrSpikeName(*row) : tr("Not recorded");
        title_->setText(tr("%1  ·  %2").arg(format::timepoint(detail->at, look.zone), stage));
        figures_->setText(row ? timepointText(*row, *capacity, carryforwardText(row->window, look))
                              : gapExplanation(detail->gap));
    } else if (const auto* summary = std::get_if<RangeSummary>(&subject_)) {
        title_->setText(
            tr("%1  ·  %2").arg(format::range(summary->range, look.zone), format::duration(summary->range.length())));
        figures_->setText(tr("%1 Average %2, peak %3.")
                              .arg(verdictOf(*summary, look.zone), format::percent(summary->values.meanPct()),
                                   format::percent(summary->values.peakPct)));
    }
}

void DrillDownPanel::openRow(std::size_t row) {
    const Value first = table_->rows().table().cell(row, 0);
    if (const auto* time = std::get_if<Instant>(&first))
        session_.view().reveal(timepointOf(*time));
    else
        table_->openFirstLink(row);
}

} // namespace headroom
