#include "ui/charts/annotations.h"

#include "core/model/error.h"
#include "core/output/table_writer.h"
#include "ui/theme/theme.h"

#include <ranges>

namespace headroom {
namespace {

/// The share of the ribbon's height that a stage takes.
double heightShareOf(Stage stage) {
    switch (stage) {
    case Stage::Unknown: return 0.1;
    case Stage::None: return 0.22;
    case Stage::OverageProtection: return 0.45;
    case Stage::PaidOverage:
    case Stage::SurgeProtection: return 0.7;
    case Stage::InteractiveDelay: return 0.78;
    case Stage::InteractiveRejection:
    case Stage::BackgroundRejection: break;
    }
    return 1;
}

void labelIfItFits(QPainter& painter, const QRectF& box, const QString& text, const QColor& ink) {
    constexpr double kTooNarrowToMeasure = 24;
    constexpr double kLabelMargins = 8;
    if (box.width() > kTooNarrowToMeasure &&
        QFontMetricsF(painter.font()).horizontalAdvance(text) + kLabelMargins < box.width()) {
        painter.setPen(ink);
        painter.drawText(box, Qt::AlignCenter, text);
    }
}

/// Writes each label beside its marker, on the side where it covers no other marker or label, or leaves it out.
void labelMarkers(const Canvas& canvas, const Figure& figure) {
    constexpr double kDistance = 5;
    constexpr double kLeastRoom = 40;
    constexpr double kLabelPadding = 6;
    constexpr double kLabelHeight = 14;
    QPainter& painter = canvas.painter();
    const QRectF& rect = canvas.rect();
    painter.setFont(uiFont(11));
    double takenUntil = rect.left();
    for (auto marker = figure.markers.begin(); marker != figure.markers.end(); ++marker) {
        const double x = canvas.time().x(marker->at);
        const double next = marker + 1 == figure.markers.end() ? rect.right() : canvas.time().x(marker[1].at);
        const double roomBefore = x - takenUntil;
        takenUntil = x;
        if (std::max(next - x, roomBefore) < kLeastRoom)
            continue;
        QRectF box(x + kDistance, rect.top(),
                   QFontMetricsF(painter.font()).horizontalAdvance(marker->label) + kLabelPadding, kLabelHeight);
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
    if (kind == GapKind::Paused)
        return Text::tr("Paused");
    return kind == GapKind::Idle ? Text::tr("Idle") : Text::tr("No data");
}

QColor gapColor(GapKind kind, const Colors& colors) {
    return mixed(colors.surface, colors.muted, kind == GapKind::Paused ? 0.5 : 0.16);
}

Pane ribbonHeading(const Figure& figure) {
    const Colors& colors = figure.look.colors;
    Pane heading{.title = Text::tr("Stage"),
                 .unit = Text::tr("effect on users"),
                 .help = Text::tr("The worst stage at each time. The taller the band, the worse it was for users.")};
    for (std::size_t index = 0; index < kStageCount; ++index) {
        const auto stage = static_cast<Stage>(index);
        const auto hasStage = [=](const StageSpan& span) { return span.stage == stage; };
        if (std::ranges::any_of(figure.stages, hasStage) || std::ranges::any_of(figure.otherStages, hasStage))
            heading.series.push_back(
                {.name = stageName(stage), .help = stageEffect(stage), .color = colors.stage(stage)});
    }
    for (const GapKind kind : {GapKind::Paused, GapKind::Lost}) {
        if (std::ranges::find(figure.gaps, kind, &Gap::kind) != figure.gaps.end())
            heading.series.push_back({.name = gapName(kind), .color = gapColor(kind, colors)});
    }
    return heading;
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
        const double margin = rect.height() * (1 - heightShareOf(span.stage)) / 2;
        QRectF box = canvas.band(span.range, rect.top() + margin, rect.bottom() - margin);
        if (isThrottled(span.stage))
            box.setWidth(std::max(box.width(), 2.0));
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
    constexpr double kLeastSpacing = 4;
    constexpr QSizeF kTriangle(12, 10);
    double lastResizeX = -HUGE_VAL;
    double lastSpikeX = -HUGE_VAL;
    for (const Marker& marker : figure.markers) {
        const bool isResize = marker.kind == Marker::Kind::Resize;
        const double x = isResize ? std::round(canvas.time().x(marker.at)) : canvas.time().centre(marker.at);
        double& lastX = isResize ? lastResizeX : lastSpikeX;
        if (x - lastX < kLeastSpacing)
            continue;
        lastX = x;
        painter.setRenderHint(QPainter::Antialiasing, !isResize);
        if (isResize) {
            painter.setPen(QPen(withAlpha(colors.muted, 0.8), 1, Qt::DotLine));
            painter.drawLine(QLineF(x, rect.top(), x, rect.bottom()));
        } else if (labelled) {
            painter.setPen(QPen(colors.surface, 1));
            painter.setBrush(colors.text);
            painter.drawPolygon(QPolygonF{{x, rect.bottom() - kTriangle.height()},
                                          {x + kTriangle.width() / 2, rect.bottom()},
                                          {x - kTriangle.width() / 2, rect.bottom()}});
        }
    }
    if (labelled)
        labelMarkers(canvas, figure);
}

void paintTags(const Canvas& canvas, const Pane& pane, const Canvas::ValueScale& y, const Colors& colors) {
    constexpr double kHeight = 12;
    constexpr QPointF kToBaseline(6, 4);
    struct Tag {
        double y;
        QString text;
        QColor color;
    };
    std::vector<Tag> tags;
    for (const Series& series : pane.series) {
        if (!series.tag.isEmpty() && !series.marks.empty())
            tags.push_back({.y = y(series.marks.back().high), .text = series.tag, .color = series.color});
    }
    // Pushed apart: up from the bottom, then down from the top.
    std::ranges::stable_sort(tags, {}, &Tag::y);
    const QRectF& rect = canvas.rect();
    double lowest = rect.bottom() - kHeight / 2;
    for (Tag& tag : tags | std::views::reverse) {
        tag.y = std::min(tag.y, lowest);
        lowest = tag.y - kHeight;
    }
    double highest = rect.top() - kHeight / 2;
    for (Tag& tag : tags) {
        tag.y = std::max(tag.y, highest);
        highest = tag.y + kHeight;
    }
    QPainter& painter = canvas.painter();
    painter.setFont(uiFont(11, QFont::Medium));
    for (const Tag& tag : tags) {
        painter.setPen(mixed(tag.color, colors.text, 0.2));
        painter.drawText(QPointF(rect.right(), tag.y) + kToBaseline, tag.text);
    }
}

void paintBarLabels(const Canvas& canvas, const Pane& pane, const Canvas::ValueScale& y, const Colors& colors) {
    constexpr double kLabelHeight = 16;
    QPainter& painter = canvas.painter();
    painter.setFont(uiFont(11));
    painter.setPen(colors.text);
    for (const BarLabel& label : pane.labels) {
        const double top = y(label.height) - kLabelHeight;
        const double left = canvas.time().x(label.range.start);
        const QRectF box(left, top, canvas.time().x(label.range.end) - left, kLabelHeight);
        if (QFontMetricsF(painter.font()).horizontalAdvance(label.text) < box.width())
            painter.drawText(box, Qt::AlignCenter, printable(label.text));
    }
}

void paintLimit(const Canvas& canvas, double y, const Colors& colors) {
    QPainter& painter = canvas.painter();
    const QLineF line(canvas.rect().left(), y, canvas.rect().right(), y);
    painter.setRenderHint(QPainter::Antialiasing, false);
    painter.setPen(QPen(withAlpha(colors.surface, 0.7), 1)); // Keeps the dashes clear over any fill.
    painter.drawLine(line);
    painter.setPen(QPen(colors.text, 1, Qt::DashLine));
    painter.drawLine(line);
}

void paintReadout(QPainter& painter, const Readout& readout, QPointF pointer, const QRectF& bounds,
                  const Colors& colors) {
    constexpr double kPadding = 10;
    constexpr double kLineHeight = 18;
    constexpr double kNameIndent = 15;
    constexpr double kValueGap = 18;
    constexpr double kBesidePointer = 18;
    constexpr double kAbovePointer = 24;
    const QFont bold = uiFont(12, QFont::DemiBold);
    const QFont plain = uiFont(12);
    const auto widthOf = [](const QFont& font, const QString& text) {
        return QFontMetricsF(font).horizontalAdvance(text);
    };
    double width = std::max(widthOf(bold, readout.title), widthOf(plain, readout.note));
    for (const Readout::Line& line : readout.lines)
        width = std::max(width, kNameIndent + widthOf(plain, line.name) + kValueGap + widthOf(bold, line.value));
    const double rows = static_cast<double>(readout.lines.size()) + (readout.note.isEmpty() ? 1 : 2);
    QRectF card(0, 0, std::ceil(width) + 2 * kPadding, rows * kLineHeight + 1.4 * kPadding);
    const double top = std::min(pointer.y() - kAbovePointer, bounds.bottom() - card.height());
    card.moveTopLeft({pointer.x() + kBesidePointer, std::max(bounds.top(), top)});
    if (card.right() > bounds.right())
        card.moveRight(pointer.x() - kBesidePointer);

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
        write(plain, colors.text, line.name, Qt::AlignLeft, kNameIndent);
        write(bold, colors.text, line.value, Qt::AlignRight, 0);
    }
}

} // namespace headroom
