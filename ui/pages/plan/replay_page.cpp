#include "ui/pages/plan/replay_page.h"

#include "core/planning/replay.h"
#include "ui/widgets/controls.h"

namespace headroom {

ReplayPage::ReplayPage(Session& session)
    : Page(session), size_(new QComboBox), comparison_(new ComparisonView(session.view(), tr("Replay"))),
      read_(session.slowReader()) {
    for (const double sizeCu : kFabricSizesCu)
        size_->addItem(fabricSkuName(sizeCu), sizeCu);
    size_->setMaxVisibleItems(size_->count());
    setContent(cardOf({rowOf({buddyLabel(tr("Replay the same demand on"), size_), size_})}, {comparison_}));
    refreshOn(&ViewState::pricesChanged);
    refreshOn(&ViewState::planChanged);
    connect(size_, &QComboBox::activated, this, [this] {
        view().changePlan([this](PlanChoices& plan) { plan.replayCu = size_->currentData().toDouble(); });
    });
    connect(&comparison_->chart(), &ChartView::dataWidthChanged, this, &ReplayPage::refresh);
}

void ReplayPage::refresh() {
    size_->setCurrentIndex(size_->findData(replaySizeCu(view().capacity().value_or(Capacity()), view().plan())));
    comparison_->expectNews();
    session().readHistory(
        read_,
        [look = view().look(), prices = view().prices(), plan = view().plan(), range = view().range(),
         width = comparison_->chart().dataWidth()](const History& history, const std::stop_token& stop) {
            const Comparison compared = compareReplay(history, range, plan, width, stop);
            return ComparisonView::Contents::of(replayConclusion(history, compared, look.zone), compared, look, prices);
        },
        [this](ComparisonView::Contents contents) { comparison_->setContents(std::move(contents)); });
}

} // namespace headroom
