#include "ui/widgets/headline.h"

#include "core/history/incident_analysis.h"
#include "core/model/format.h"
#include "core/results/summary_results.h"
#include "ui/charts/timeline_figure.h"
#include "ui/theme/theme.h"
#include "ui/widgets/controls.h"

#include <QBoxLayout>

namespace headroom {
namespace {

enum TileIndex : std::uint8_t { Average, Peak, Throttled, Debt, Coverage };

} // namespace

Headline::Headline(QWidget* parent) : QWidget(parent), verdict_(plainLabel(" ", "", true)) {
    verdict_->setObjectName("verdict");
    verdict_->setFont(uiFont(15, QFont::DemiBold));
    verdict_->setTextInteractionFlags(Qt::TextSelectableByMouse);
    QPushButton* showWorst = roleButton(tr("Show it"), "link");
    showWorst->setAccessibleName(tr("Show the worst incident"));
    QPushButton* findCause = roleButton(tr("Find the cause"), "link");
    for (const QPushButton* link : {showWorst, findCause})
        connect(link, &QPushButton::clicked, this, [this] { emit rangeChosen(framed(worst_), worst_.worstSince); });
    connect(findCause, &QPushButton::clicked, this, &Headline::causeWanted);
    links_ = rowOf({showWorst, findCause});
    links_->layout()->setContentsMargins(0, 0, 0, 0);
    links_->hide();
    auto* sentence = new QHBoxLayout;
    sentence->setContentsMargins(2, 0, 0, 0);
    sentence->addWidget(verdict_, 1);
    sentence->addWidget(links_);

    auto* figures = new QHBoxLayout;
    figures->setSpacing(8);
    for (Tile& tile : tiles_) {
        tile = {roleFrame("card"), plainLabel(" "), plainLabel(" ", "muted")};

        tile.caption->setFont(uiFont(11));
        auto* column = new QVBoxLayout(tile.frame);

        column->setSpacing(0);
        for (QLabel* label : {tile.caption, tile.value}) {
            label->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
            column->addWidget(label);
        }
        figures->addWidget(tile.frame, 1);
    }
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->setSpacing(6);
    layout->addLayout(sentence);
    layout->addLayout(figures);
    setCompact(false);
}

void Headline::setCompact(bool compact) {
    for (const Tile& tile : tiles_) {
        auto* layout = static_cast<QBoxLayout*>(tile.frame->layout());
        layout->setDirection(compact ? QBoxLayout::LeftToRight : QBoxLayout::TopToBottom);
        layout->setContentsMargins(compact ? QMargins(9, 2, 9, 2) : QMargins(11, 4, 6, 4));
        layout->setStretch(0, compact ? 1 : 0);
        tile.value->setFont(uiFont(compact ? 14 : 17, QFont::DemiBold));
        tile.value->setSizePolicy(compact ? QSizePolicy::Fixed : QSizePolicy::Ignored, QSizePolicy::Fixed);
    }
}

void Headline::showFigures(bool shown) {
    for (const Tile& tile : tiles_)
        tile.frame->setVisible(shown);
}

void Headline::Tile::set(const QString& figure, const QString& words, const QString& help) const {
    value->setText(figure);
    caption->setText(words);
    frame->setToolTip(plainToolTip(help));
    frame->setAccessibleName(words + ' ' + figure);
}

void Headline::showAverage(const RangeSummary& summary) const {
    const Aggregate& values = summary.values;
    QString words = tr("Average utilization");
    QString help = tr("The mean over the recorded timepoints, as in Microsoft's app.");
    if (values.peaksOnly > 0) {
        words = values.averaged == 0 ? tr("No average: peaks only") : tr("Average, without peaks-only rows");
        help = tr("An export without a date filter holds only the peak of every 6 minutes, which would overstate the "
                  "average. Export again with a date filter.");
    } else if (summary.idle > 0s && format::percent(summary.runningMeanPct()) != format::percent(values.meanPct())) {
        words = tr("Average (%1 with idle time)").arg(format::percent(summary.runningMeanPct()));
        help += ' ' +
                tr("The capacity was also idle for %1, when Fabric sends nothing.").arg(format::duration(summary.idle));
    }
    tiles_[Average].set(format::percent(values.meanPct()), words, help);
}

void Headline::showSummary(const RangeSummary& summary, const Capacity& capacity, const Look& look) {
    const Aggregate& values = summary.values;
    verdict_->setText(
        capacity.span.empty()
            ? tr("This capacity has no timepoints yet. Import its Summary events or its utilization chart.")
            : verdictOf(summary, look.zone));
    const Incident* worst = summary.worstIncident();
    worst_ = worst != nullptr ? *worst : Incident{};
    links_->setVisible(worst != nullptr);

    showAverage(summary);
    tiles_[Peak].set(format::percent(values.peakPct),
                     isKnown(values.peakPct) ? tr("Peak, %1").arg(format::shortTime(values.peakAt, look.zone))
                                             : tr("Peak"),
                     tr("The busiest 30-second timepoint. A peak above 100% does not throttle anyone by itself."));
    QStringList stages{tr("Time in which Fabric delayed or rejected new work.")};
    for (auto stage = Stage::BackgroundRejection; isThrottled(stage);
         stage = static_cast<Stage>(static_cast<int>(stage) - 1)) {
        if (values.timeIn(stage) > 0s)
            stages << tr("%1: %2").arg(stageName(stage), format::duration(values.timeIn(stage)));
    }
    tiles_[Throttled].set(format::duration(summary.throttledMinutes()), tr("Throttled"), stages.join('\n'));
    tiles_[Debt].set(debtText(toCuS(values.peakDebtCuMs), values.overageBudgetPct.debt.high, look.debtUnit),
                     tr("Peak carryforward"),
                     tr("The most overage that was carried forward. As a time, it is how long the whole capacity would "
                        "work to pay it off."));
    tiles_[Coverage].set(
        format::percent(summary.coveragePct()),
        summary.lost > 0s ? tr("Coverage, %1 missing").arg(format::duration(summary.lost)) : tr("Coverage"),
        tr("The share of running time that the data accounts for. Paused and idle time do not lower it."));
}

} // namespace headroom
