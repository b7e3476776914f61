#include "ui/pages/plan/sizing_page.h"

#include "core/results/money/plan_results.h"
#include "core/results/sizing_results.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/sizing_terms_row.h"

namespace headroom {

SizingPage::SizingPage(Session& session)
    : Page(session), advice_(new Advice), chart_(new SizeChartView), table_(new TableView(tr("SKUs"))),
      showAll_(new QCheckBox(tr("Show all SKUs"))), read_(session.slowReader()) {
    showAll_->setAccessibleName(showAll_->text());
    QWidget* terms = sizingTermsRow(view());
    QPushButton* useAll = roleButton(tr("Use all the data"), "link");
    terms->layout()->addWidget(useAll);
    connect(useAll, &QPushButton::clicked, this, [this] { view().setRange(view().recordedSpan()); });
    const auto offerAll = [=, this] { useAll->setVisible(view().range() != view().recordedSpan()); };
    connect(&view(), &ViewState::changed, this, offerAll);
    setContent(splitOf(
        Qt::Vertical,
        {{splitOf(Qt::Horizontal, {{cardOf({}, {scrolling(advice_), terms}), 6}, {cardOf({}, {chart_}), 5}}), 10},
         {cardOf({headingOf(tr("The same load on other SKUs")),
                  plainLabel(tr("Double-click a SKU to see its replay."), "muted"), showAll_},
                 {table_}),
          8}}));
    offerAll();
    refreshOn(&ViewState::pricesChanged);
    refreshOn(&ViewState::planChanged);
    connect(showAll_, &QCheckBox::toggled, this, &SizingPage::refresh);
    connect(table_, &TableView::rowActivated, this, [this](std::size_t row) {
        view().changePlan([baseCu = listed_.at(row).baseCu](PlanChoices& plan) { plan.replayCu = baseCu; });
        emit replayWanted();
    });
}

void SizingPage::refresh() {
    const Prices prices = view().prices();
    const SizingTerms terms = view().plan().terms;
    const TimeRange range = rangeToJudgeSizeOn(view().range(), view().recordedSpan());
    advice_->expectNews();
    session().readHistory(
        read_,
        [terms, prices, range, defaults = view().defaultPrices()](const History& history, const std::stop_token& stop) {
            SizingAdvice advice = adviseOnSize(surveySizes(history, range, stop), terms, prices);
            advice.paid = paidCuOf(Accounts::around(history, defaults, QTimeZone::utc()), {history.capacity().id});
            return advice;
        },
        [this, terms, prices, range](const SizingAdvice& advice) {
            Conclusion conclusion = sizingConclusion(advice, prices);
            if (range != view().range().within(view().recordedSpan()))
                conclusion.points << judgedRangeSentence(range, view().look().zone);
            advice_->say(conclusion);
            chart_->setChart({.colors = view().look().colors, .prices = prices, .terms = terms, .advice = advice});
            listSkus(advice, prices);
        });
}

void SizingPage::listSkus(const SizingAdvice& advice, const Prices& prices) {
    const SkuChoice choice = showAll_->isChecked() ? SkuChoice::All : SkuChoice::ThatMatter;
    listed_ = chosenOptions(advice, choice);
    table_->setTable(sizeTable(advice, prices, choice), view().look().zone);
    if (!advice.recommended)
        return;
    const auto best = std::ranges::find(listed_, advice.options[*advice.recommended].baseCu, &SizeOption::baseCu);
    table_->showRow(static_cast<std::size_t>(best - listed_.begin()));
}

} // namespace headroom
