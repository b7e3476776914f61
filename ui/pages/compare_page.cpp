#include "ui/pages/compare_page.h"

#include "ui/charts/comparing_figures.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/linked_chart.h"

namespace headroom {

ComparePage::ComparePage(Session& session)
    : Page(session), capacity_(new QComboBox), period_(new QComboBox), date_(new QDateEdit), advice_(new Advice),
      table_(new TableView(tr("Comparison"))), chart_(new ChartView), read_(session.slowReader()) {
    using Period = ComparedWith::Period;
    constexpr int kCapacityCharacters = 24;
    capacity_->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    capacity_->setMinimumContentsLength(kCapacityCharacters);
    period_->addItems({tr("the same period"), tr("the period just before"), tr("the period a week before"),
                       tr("the period 4 weeks before"), tr("the period from...")});
    date_->setCalendarPopup(true);
    date_->setDisplayFormat("yyyy-MM-dd");
    date_->setAccessibleName(tr("First day of the other period"));
    chart_->setAccessibleName(tr("Comparison chart"));
    table_->fitHeightToRows();
    QWidget* choices =
        rowOf({buddyLabel(tr("Compare with"), capacity_), capacity_, buddyLabel(tr("in"), period_), period_, date_});
    period_->setAccessibleName(tr("Period"));
    setContent(cardOf({choices}, {advice_, table_, chart_}, chart_));

    linkGestures(*chart_, view());
    readOutDrawnValues(*chart_);
    connect(chart_, &ChartView::dataWidthChanged, this, &ComparePage::refresh);
    connect(&session, &Session::storeChanged, this, [this] {
        if (isVisible())
            refresh();
    });
    connect(capacity_, &QComboBox::activated, this, [this](int place) {
        period_->setCurrentIndex(static_cast<int>(place == 0 ? Period::JustBefore : Period::Same));
        takeChoices();
    });
    connect(period_, &QComboBox::activated, this, &ComparePage::takeChoices);
    connect(date_, &QDateEdit::dateChanged, this, &ComparePage::takeChoices);
}

void ComparePage::takeChoices() {
    view().changeLook([this](Look& look) {
        look.comparedWith = {.capacityId = capacity_->currentData().toString(),
                             .period = static_cast<ComparedWith::Period>(period_->currentIndex()),
                             .date = date_->date()};
    });
}

void ComparePage::showChoices() {
    const ComparedWith& chosen = view().look().comparedWith;
    capacity_->clear();
    capacity_->addItem(tr("this capacity"), QString());
    for (const Capacity& capacity : session().capacities()) {
        if (capacity.id != view().capacity().value_or(Capacity()).id)
            capacity_->addItem(printable(capacity.name), capacity.id);
    }
    capacity_->setCurrentIndex(std::max(0, capacity_->findData(chosen.capacityId)));
    period_->setCurrentIndex(static_cast<int>(chosen.period));
    const QSignalBlocker quiet(date_);
    const bool hasDate = chosen.period == ComparedWith::Period::FromDate;
    date_->setVisible(hasDate);
    if (!hasDate)
        date_->setDate(
            dateTimeOf(chosen.rangeBeside(view().range(), view().look().zone).start, view().look().zone).date());
}

void ComparePage::refresh() {
    showChoices();
    advice_->expectNews();
    session().readHistory(
        read_,
        [range = view().range(), look = view().look(), width = chart_->dataWidth()](
            const History& history, const auto&) { return SideBySide::of(history, range, look, width); },
        [this](SideBySide compared) {
            const QTimeZone zone = compared.figure.look.zone;
            advice_->say(comparisonConclusion(compared.sides, zone));
            table_->setTable(comparisonTable(compared.sides, zone), zone);
            chart_->setFigure(std::move(compared.figure));
        });
}

} // namespace headroom
