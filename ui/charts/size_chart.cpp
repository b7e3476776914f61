#include "ui/charts/size_chart.h"

#include "core/model/format.h"
#include "core/results/sizing_results.h"
#include "ui/charts/figure_plot.h"
#include "ui/charts/legend.h"
#include "ui/theme/theme.h"

#include <QFontMetricsF>

namespace headroom {

namespace {

/// A logarithmic axis has no zero.
constexpr double kLeastCost = 0.01;
constexpr double kCostMargin = 1.3;

/// Both axes are logarithmic, since each size doubles the last. No throttling at all has a row of its own.
struct SizeScales {
    QRectF area;
    double lowCost = HUGE_VAL;
    double highCost = 0;

    double x(double cost) const {
        return area.left() + area.width() * std::log(std::max(cost, lowCost) / lowCost) / std::log(highCost / lowCost);
    }
    double y(double pct) const {
        constexpr double kLowestPower = -3;
        constexpr double kDecades = 5;
        constexpr double kLeastDecadesAboveZero = 0.4;
        if (!(pct > 0))
            return area.bottom();
        const double decades = std::max(std::log10(pct) - kLowestPower, kLeastDecadesAboveZero);
        return area.bottom() - area.height() * decades / kDecades;
    }
};

void paintSizeAxes(QPainter& painter, const SizeScales& scales, const Colors& colors, double delayTolerancePct) {
    const QRectF& area = scales.area;
    painter.setFont(uiFont(11));
    for (const double pct : {0.0, 0.01, 0.1, 1.0, 10.0, 100.0}) {
        const double y = std::round(scales.y(pct));
        painter.fillRect(QRectF(area.left(), y, area.width(), 1), pct == 0 ? colors.border : colors.grid);
        painter.setPen(colors.muted);
        painter.drawText(QRectF(area.left() - 56, y - 8, 50, 16), Qt::AlignRight | Qt::AlignVCenter,
                         format::percent(pct));
    }
    const double y = std::round(scales.y(delayTolerancePct));
    painter.setPen(QPen(colors.muted, 1, Qt::DashLine));
    painter.drawLine(QLineF(area.left(), y, area.right(), y));
    painter.drawText(QPointF(area.left() + 3, y - 4), Text::tr("Tolerated delay"));
}

} // namespace

void SizeChart::paint(QPainter& painter, const QRect& rect) const {
    const Pane heading{.title = Text::tr("Time throttled"),
                       .unit = terms.viewers ? Text::tr("against a month's cost, with licences")
                                             : Text::tr("against a month's cost, pay-as-you-go")};
    SizeScales scales{QRectF(rect).adjusted(FigurePlot::kSideMargin, 46, -16, -26)};
    Legend(heading, scales.area.width(), false)
        .paint(painter, {scales.area.left(), static_cast<double>(rect.top())}, colors);
    if (!advice.recommended)
        return;
    const auto shown = advice.nearest(scales.area.width() > 600 ? 3 : 2);
    for (const SizeOption& option : shown) {
        const double cost = std::max(option.withLicences(), kLeastCost);
        scales.lowCost = std::min(scales.lowCost, cost / kCostMargin);
        scales.highCost = std::max(scales.highCost, cost * kCostMargin);
    }
    paintSizeAxes(painter, scales, colors, terms.delayTolerancePct);

    const auto pointOf = [&](const SizeOption& option) {
        return QPointF(scales.x(option.withLicences()), scales.y(option.throttledPct));
    };
    QPolygonF path;
    for (const SizeOption& option : shown)
        path << pointOf(option);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(withAlpha(colors.muted, 0.5), 1.5));
    painter.drawPolyline(path);

    // The recommended size is labelled first and the current one next. A label with no free place is left out.
    std::vector<const SizeOption*> order{&advice.options[*advice.recommended]};
    for (const SizeOption& option : shown) {
        if (&option != order.front())
            order.insert(option.baseCu == advice.currentCu ? order.begin() + 1 : order.end(), &option);
    }
    std::vector<QRectF> taken;
    std::ranges::transform(path, std::back_inserter(taken),
                           [](QPointF point) { return QRectF(point - QPointF(7, 7), QSizeF(14, 14)); });
    const auto label = [&](std::initializer_list<QPointF> centres, const QString& text, const QColor& ink) {
        QRectF box(0, 0, QFontMetricsF(painter.font()).horizontalAdvance(text) + 6, 15);
        for (const QPointF centre : centres) {
            box.moveCenter(centre);
            box.moveRight(std::min<double>(box.right(), rect.right()));
            if (std::ranges::none_of(taken, [&](const QRectF& other) { return other.intersects(box); })) {
                painter.fillRect(box.adjusted(1, 1, -1, -1), colors.surface);
                painter.setPen(ink);
                painter.drawText(box, Qt::AlignCenter, text);
                taken.push_back(box);
                return;
            }
        }
    };
    for (const SizeOption* option : order) {
        const bool isBest = option == order.front();
        const QPointF point = pointOf(*option);
        painter.setPen(QPen(isBest ? colors.text : colors.surface, 2));
        painter.setBrush(colors.stage(option->worstStage()));
        const double radius = isBest ? 7 : 6;
        painter.drawEllipse(point, radius, radius);
        painter.setFont(uiFont(12, isBest ? QFont::DemiBold : QFont::Normal));
        label({point - QPointF(0, 16), point + QPointF(0, 17), point - QPointF(0, 32)},
              option->baseCu == advice.currentCu ? Text::tr("%1 (now)").arg(option->sku) : option->sku, colors.text);
        painter.setFont(uiFont(11));
        label({QPointF(point.x(), scales.area.bottom() + 17)}, prices.money(option->withLicences()), colors.muted);
    }
}

SizeChartView::SizeChartView() {
    setMinimumSize(340, 170);
    setAccessibleName(Text::tr("Cost against throttling"));
}

void SizeChartView::setChart(SizeChart chart) {
    chart_ = std::move(chart);
    update();
}

void SizeChartView::paintEvent(QPaintEvent*) {
    QPainter painter(this);
    chart_.paint(painter, rect());
}

Picture sizePicture(const History& history, const ChartRequest& request, const std::stop_token& stop) {
    const TimeRange range = rangeToJudgeSizeOn(request.range, history.capacity().span);
    const SizeSurvey survey = surveySizes(history, range, stop);
    const SizeChart chart{.colors = request.look.colors,
                          .prices = request.prices,
                          .terms = request.plan.terms,
                          .advice = adviseOnSize(survey, request.plan.terms, request.prices)};
    Picture picture = captionedPicture(Text::tr("Cost against throttling"), history, range, request.look);
    picture.note = briefSizingConclusion(chart.advice, request.prices).headline + ' ' + request.prices.note();
    picture.paint = [chart](Surface& surface, const QRect& rect) {
        chart.paint(surface.painter(), rect.adjusted(0, 0, -40, 0));
    };
    return picture;
}

} // namespace headroom
