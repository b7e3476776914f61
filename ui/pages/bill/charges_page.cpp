#include "ui/pages/bill/charges_page.h"

#include "core/model/format.h"
#include "core/results/money/bill_results.h"
#include "ui/charts/analysis_figures.h"
#include "ui/charts/bill_figures.h"

namespace headroom {

ChargesPage::ChargesPage(Session& session)
    : MoneyPage(session), chart_(new ChartView), table_(new TableView(tr("The bill"))),
      monthsReader_(new AccountsRead(session)) {
    constexpr int kMostRowsInView = 8;
    chart_->setAccessibleName(tr("The bill by month"));
    table_->fitHeightToRows(kMostRowsInView);
    setContent(cardOf({}, {advice(), reader(), table_, table_->totalRow(), monthsReader_, chart_}, chart_));

    connect(chart_, &ChartView::picked, this,
            [this](const ChartView::Spot& spot) { view().showMonth(monthOf(spot.at, view().look().zone)); });
    connect(chart_, &ChartView::hovered, this, [this](const ChartView::Spot& spot) {
        Readout readout = readoutOf(chart_->figure(), spot.at);
        readout.title = format::month(spot.at, view().look().zone);
        readout.note = readout.lines.empty() ? QString() : tr("Click for its bill.");
        std::erase_if(readout.lines, [](const Readout::Line& line) { return line.value == format::number(0); });
        chart_->setReadout(readout);
    });
    connect(monthsReader_, &AccountsRead::dropped, this, [this] {
        monthsKey_.reset();
        chart_->setFigure({.look = view().look()});
    });
    connect(monthsReader_, &AccountsRead::wantedAgain, this, &ChargesPage::readMonths);
}

void ChargesPage::refresh() {
    struct Findings {
        Conclusion conclusion;
        Table table{};
    };
    const TimeRange period = view().billedPeriod();
    chart_->setSelection(view().showsMonth() ? period : TimeRange());
    if (isOutdated(period))
        findAndShow(
            [capacities = session().capacitiesInView(), period](const Accounts& accounts, const WorkHooks& hooks) {
                const Bill bill = billOf(accounts, capacities, period, hooks);
                return Findings{.conclusion = billConclusion(bill, accounts), .table = billTable(bill)};
            },
            [this](const Findings& findings) { table_->setTable(findings.table, view().look().zone); });
    readMonths();
}

void ChargesPage::readMonths() {
    if (!monthsKey_.update(session(), {}, view().defaultPrices()))
        return;
    monthsReader_->request(
        [capacities = session().capacitiesInView(), look = view().look()](const Accounts& accounts,
                                                                          const WorkHooks& hooks) {
            return billFigure(monthlyBillsOf(accounts, capacities, hooks), look);
        },
        [this](Figure figure) { chart_->setFigure(std::move(figure)); });
}

} // namespace headroom
