#include "ui/charts/annotations.h"

#include "core/model/error.h"
#include "ui/theme/theme.h"

namespace headroom {
namespace {

/// The share of the ribbon's height that each stage takes.
constexpr std::array<double, kStageCount> kStageHeights{0.1, 0.22, 0.45, 0.7, 0.7, 0.78, 1, 1};

void labelIfItFits(QPainter& painter, const QRectF& box, const QString& text, const QColor& ink) {
    if (box.width() > 24 && QFontMetricsF(painter.font()).horizontalAdvance(text) + 8 < box.width()) {
        painter.setPen(ink);
        painter.drawText(box, Qt::AlignCenter, text);
    }
}

/// Writes each label beside its marker, on the side where it covers no other marker or label, or leaves it out.
void labelMarkers(const Canvas& canvas, const Figure& figure) {
    constexpr double kDistance = 5;
    QPainter& painter = canvas.painter();
    const QRectF& rect = canvas.rect();
    painter.setFont(uiFont(11));
    double takenUntil = rect.left();
    for (auto marker = figure.markers.begin(); marker != figure.markers.end(); ++marker) {
        const double x = canvas.time().x(marker->at);
        const double next = marker + 1 == figure.markers.end() ? rect.right() : canvas.time().x(marker[1].at);
        const double roomBefore = x - std::exchange(takenUntil, x);
        if (std::max(next - x, roomBefore) < 40)
            continue;
        QRectF box(x + kDistance, rect.top(), QFontMetricsF(painter.font()).horizontalAdvance(marker->label) + 6, 14);
        if (box.right() > next && box.width() + kDistance > roomBefore)
            continue;
        if (box.right() > next)
            box.moveRight(x - kDistance);
        takenUntil = std::max(x, box.right());
        painter.fillRect(box, withAlpha(figure.look.colors.surface, 0.85));
        painter.setPen(figure.look.colors.text);
        painter.drawText(box, Qt::AlignCenter, marker->label);
    }
}

} // namespace

QString gapName(GapKind kind) {
    return kind == GapKind::Paused ? Text::tr("Paused")
           : kind == GapKind::Idle ? Text::tr("Idle")
                                   : Text::tr("No data");
}

QColor gapColor(GapKind kind, const Colors& colors) {
    return mixed(colors.surface, colors.muted, kind == GapKind::Paused ? 0.5 : 0.16);
}

void paintRibbon(const Canvas& canvas, const Colors& colors, std::vector<StageSpan> spans, std::span<const Gap> gaps) {
    QPainter& painter = canvas.painter();
    const QRectF& rect = canvas.rect();
    painter.setRenderHint(QPainter::Antialiasing, false);
    painter.setFont(uiFont(11, QFont::Medium));
    for (const Gap& gap : gaps) {
        const QRectF box = canvas.band(gap.range, rect.top(), rect.bottom());
        if (gap.kind != GapKind::Idle)
            painter.fillRect(box, gapColor(gap.kind, colors));
        labelIfItFits(painter, box, gapName(gap.kind), colors.text);
    }
    // Worse stages go last and are at least two pixels wide, so that a short incident shows in a year.
    std::ranges::stable_sort(spans, {}, &StageSpan::stage);
    for (const StageSpan& span : spans) {
        const double margin = rect.height() * (1 - kStageHeights[static_cast<std::size_t>(span.stage)]) / 2;
        QRectF box = canvas.band(span.range, rect.top() + margin, rect.bottom() - margin);
        box.setWidth(std::max(box.width(), isThrottled(span.stage) ? 2.0 : 0.0));
        painter.fillRect(box, colors.stage(span.stage));
        if (span.stage >= Stage::PaidOverage)
            labelIfItFits(painter, box, stageName(span.stage), inkOn(colors.stage(span.stage)));
    }
}

void paintGaps(const Canvas& canvas, const Figure& figure) {
    const Colors& colors = figure.look.colors;
    for (const Gap& gap : figure.gaps) {
        const QRectF box = canvas.band(gap.range, canvas.rect().top(), canvas.rect().bottom());
        if (gap.kind == GapKind::Paused)
            canvas.hatch(box, colors.border);
        else if (gap.kind == GapKind::Lost)
            canvas.painter().fillRect(box, withAlpha(colors.muted, 0.12));
    }
}

void paintMarkers(const Canvas& canvas, const Figure& figure, bool labelled) {
    QPainter& painter = canvas.painter();
    const Colors& colors = figure.look.colors;
    const QRectF& rect = canvas.rect();
    std::array<double, 2> lastDrawn{-10, -10};
    for (const Marker& marker : figure.markers) {
        const bool isResize = marker.kind == Marker::Kind::Resize;
        const double x = isResize ? std::round(canvas.time().x(marker.at)) : canvas.time().centre(marker.at);
        if (double& last = lastDrawn[isResize ? 0 : 1]; x - last >= 4)
            last = x;
        else
            continue;
        painter.setRenderHint(QPainter::Antialiasing, !isResize);
        if (isResize) {
            painter.setPen(QPen(withAlpha(colors.muted, 0.8), 1, Qt::DotLine));
            painter.drawLine(QLineF(x, rect.top(), x, rect.bottom()));
        } else if (labelled) {
            painter.setPen(QPen(colors.surface, 1));
            painter.setBrush(colors.text);
            painter.drawPolygon(QPolygonF{{x, rect.bottom() - 10}, {x + 6, rect.bottom()}, {x - 6, rect.bottom()}});
        }
    }
    if (labelled)
        labelMarkers(canvas, figure);
}

void paintReadout(QPainter& painter, const Readout& readout, QPointF pointer, const QRectF& bounds,
                  const Colors& colors) {
    constexpr double kPadding = 10;
    constexpr double kLineHeight = 18;
    const QFont bold = uiFont(12, QFont::DemiBold);
    const QFont plain = uiFont(12);
    const auto widthOf = [](const QFont& font, const QString& text) {
        return QFontMetricsF(font).horizontalAdvance(text);
    };
    double width = std::max(widthOf(bold, readout.title), widthOf(plain, readout.note));
    for (const Readout::Line& line : readout.lines)
        width = std::max(width, 15 + widthOf(plain, line.name) + 18 + widthOf(bold, line.value));
    const double rows = static_cast<double>(readout.lines.size()) + (readout.note.isEmpty() ? 1 : 2);
    QRectF card(0, 0, std::ceil(width) + 2 * kPadding, rows * kLineHeight + 1.4 * kPadding);
    card.moveTopLeft(
        {pointer.x() + 18, std::max(bounds.top(), std::min(pointer.y() - 24, bounds.bottom() - card.height()))});
    if (card.right() > bounds.right())
        card.moveRight(pointer.x() - 18);

    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(mixed(colors.border, colors.muted, 0.3));
    painter.setBrush(colors.surface);
    painter.drawRoundedRect(card, 7, 7);
    QRectF row(card.left() + kPadding, card.top() + 0.7 * kPadding, card.width() - 2 * kPadding, kLineHeight);
    const auto write = [&](const QFont& font, const QColor& ink, const QString& text, Qt::Alignment side,
                           double indent) {
        painter.setFont(font);
        painter.setPen(ink);
        painter.drawText(row.adjusted(indent, 0, 0, 0), static_cast<int>(side | Qt::AlignVCenter), text);
    };
    write(bold, colors.text, readout.title, Qt::AlignLeft, 0);
    if (!readout.note.isEmpty()) {
        row.translate(0, kLineHeight);
        write(plain, colors.muted, readout.note, Qt::AlignLeft, 0);
    }
    for (const Readout::Line& line : readout.lines) {
        row.translate(0, kLineHeight);
        if (line.color.isValid())
            painter.fillRect(QRectF(row.left(), row.center().y() - 4, 9, 9), line.color);
        write(plain, colors.text, line.name, Qt::AlignLeft, 15);
        write(bold, colors.text, line.value, Qt::AlignRight, 0);
    }
}

} // namespace headroom
