#include "ui/widgets/comparison_view.h"

#include "ui/widgets/advice.h"
#include "ui/widgets/linked_chart.h"

#include <QBoxLayout>
#include <QGraphicsOpacityEffect>

namespace headroom {

ComparisonView::Contents ComparisonView::Contents::of(const Conclusion& conclusion, const Comparison& compared,
                                                      const Look& look, const Prices& prices) {
    return {.conclusion = conclusion,
            .figure = comparisonFigure(compared, look),
            .table = comparisonTable(compared, prices)};
}

ComparisonView::ComparisonView(ViewState& view, const QString& name)
    : words_(new Advice), table_(new TableView(name)), chart_(new ChartView) {
    chart_->setAccessibleName(name);
    QSizePolicy keepsItsPlace = chart_->sizePolicy();
    keepsItsPlace.setRetainSizeWhenHidden(true);
    chart_->setSizePolicy(keepsItsPlace);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(0, 0, 0, 0);
    column->setSpacing(2);
    column->addWidget(words_);
    column->addWidget(table_);
    column->addWidget(chart_, 1);
    table_->fitHeightToRows();
    linkGestures(*chart_, view);
    readOutDrawnValues(*chart_);
}

void ComparisonView::showFault(const QString& fault) {
    words_->sayInstead(fault);
    auto* faded = new QGraphicsOpacityEffect;
    faded->setOpacity(0.3);
    chart_->setGraphicsEffect(faded);
    table_->setTable({}, {});
}

void ComparisonView::setContents(Contents contents) {
    chart_->setGraphicsEffect(nullptr);
    words_->say(contents.conclusion);
    table_->setVisible(contents.figure.has_value());
    chart_->setVisible(contents.figure.has_value());
    if (!contents.figure)
        return;
    table_->setTable(std::move(contents.table), contents.figure->look.zone);
    chart_->setFigure(std::move(*contents.figure));
}

} // namespace headroom
