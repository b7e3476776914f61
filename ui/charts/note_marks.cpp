#include "ui/charts/note_marks.h"

#include "core/output/table_writer.h"
#include "ui/theme/theme.h"

namespace headroom {
namespace {

constexpr double kFlagHeight = 15;
/// Below the labels of the markers.
constexpr double kFlagTop = 16;
constexpr double kFlagPadding = 4;
constexpr double kNarrowestFlag = 9;
constexpr double kLeastRoomForText = 36;
constexpr double kWidestFlag = 320;

/// Right of `x`, or left of it where there is more room. Returns where it ends.
double paintFlag(const Canvas& canvas, const QString& text, double x, double freeFrom, double freeUntil,
                 const Colors& colors) {
    QPainter& painter = canvas.painter();
    const QFontMetricsF metrics(painter.font());
    const double wanted = std::min(kWidestFlag, metrics.horizontalAdvance(text) + 2 * kFlagPadding + 1);
    const bool goesLeft = freeUntil - x < wanted && x - freeFrom > freeUntil - x;
    const double room = std::min(wanted, goesLeft ? x - freeFrom : freeUntil - x - 2);
    const bool hasText = room >= std::min(wanted, kLeastRoomForText);
    const double width = hasText ? room : kNarrowestFlag;
    const QRectF flag(goesLeft ? x - width : x, canvas.rect().top() + kFlagTop, width, kFlagHeight);
    painter.fillRect(flag, colors.focus);
    painter.setPen(inkOn(colors.focus));
    if (hasText)
        painter.drawText(flag.adjusted(kFlagPadding, 0, 0, 0), Qt::AlignVCenter,
                         metrics.elidedText(text, Qt::ElideRight, width - 2 * kFlagPadding));
    return flag.right();
}

} // namespace

void paintNotes(const Canvas& canvas, const Figure& figure, bool labelled) {
    QPainter& painter = canvas.painter();
    const QRectF& rect = canvas.rect();
    const Colors& colors = figure.look.colors;
    const auto bandOf = [&](const Note& note) {
        return canvas.band(note.range().within(figure.range), rect.top(), rect.bottom());
    };
    painter.setRenderHint(QPainter::Antialiasing, false);
    for (const Note& note : figure.notes) {
        const QRectF band = bandOf(note);
        if (note.to)
            painter.fillRect(band, withAlpha(colors.focus, 0.07));
        painter.fillRect(QRectF(band.topLeft(), QSizeF(1, band.height())), withAlpha(colors.focus, 0.6));
    }
    painter.setFont(uiFont(11, QFont::Medium));
    double freeFrom = rect.left();
    for (std::size_t place = 0; labelled && place < figure.notes.size(); ++place) {
        const Note& note = figure.notes[place];
        const double freeUntil =
            place + 1 < figure.notes.size() ? bandOf(figure.notes[place + 1]).left() : rect.right();
        freeFrom =
            paintFlag(canvas, printable(note.text).simplified(), bandOf(note).left(), freeFrom, freeUntil, colors);
    }
}

} // namespace headroom
