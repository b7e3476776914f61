#include "ui/theme/theme.h"

#include "core/platform/desktop.h"
#include "ui/theme/copyable_text.h"

#include <QApplication>
#include <QFile>
#include <QIconEngine>
#include <QPainter>
#include <QStyle>
#include <QSvgRenderer>
#include <QToolTip>

namespace headroom {
namespace {

/// How far disabled icons and text fade into the window.
constexpr double kDisabledFade = 0.62;

QColor disabledInkOf(const Colors& colors) {
    return mixed(colors.text, colors.window, kDisabledFade);
}

bool isSystemDark() {
    constexpr int kMiddleLightness = 128;
    // Asked before the first theme replaces the system's palette.
    static const bool startedDark = QApplication::palette().window().color().lightness() < kMiddleLightness;
    return desktopPrefersDark().value_or(startedDark);
}

const Colors& colorsOf(ThemeChoice choice) {
    const bool systemIsDark = isSystemDark();
    const bool dark = choice == ThemeChoice::System ? systemIsDark : choice == ThemeChoice::Dark;
    return dark ? Colors::dark() : Colors::light();
}

const Colors*& currentColors() {
    static const Colors* colors = &Colors::light();
    return colors;
}

QByteArray resourceBytes(const QString& path) {
    QFile file(path);
    return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
}

class SvgIconEngine final : public QIconEngine {
public:
    explicit SvgIconEngine(const QString& name) : svg_(resourceBytes(":/icons/" + name + ".svg")) {}

    QIconEngine* clone() const override { return new SvgIconEngine(*this); }
    void paint(QPainter* painter, const QRect& rect, QIcon::Mode mode, QIcon::State) override {
        const Colors& colors = themeColors();
        const QColor ink = mode == QIcon::Disabled ? disabledInkOf(colors) : colors.text;
        QSvgRenderer(QByteArray(svg_).replace("currentColor", ink.name().toLatin1())).render(painter, rect);
    }
    QPixmap pixmap(const QSize& size, QIcon::Mode mode, QIcon::State state) override {
        QPixmap pixmap(size);
        pixmap.fill(Qt::transparent);
        QPainter painter(&pixmap);
        paint(&painter, pixmap.rect(), mode, state);
        return pixmap;
    }

private:
    QByteArray svg_;
};

QPalette paletteOf(const Colors& colors) {
    constexpr double kHighlightTint = 0.22;
    QPalette palette(colors.surface, colors.window);
    for (const auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText}) {
        palette.setColor(role, colors.text);
        palette.setColor(QPalette::Disabled, role, disabledInkOf(colors));
    }
    palette.setColor(QPalette::Base, colors.surface);
    palette.setColor(QPalette::AlternateBase, colors.window);
    palette.setColor(QPalette::ToolTipBase, colors.surface);
    palette.setColor(QPalette::PlaceholderText, colors.muted);
    palette.setColor(QPalette::Highlight, mixed(colors.surface, colors.accent, kHighlightTint));
    palette.setColor(QPalette::HighlightedText, colors.text);
    palette.setColor(QPalette::Link, colors.accent);
    palette.setColor(QPalette::Mid, colors.border);
    return palette;
}

QString styleSheetOf(const Colors& colors) {
    QString sheet = QString::fromUtf8(resourceBytes(":/style.qss"));
    const std::initializer_list<std::pair<const char*, QColor>> names{
        {"@window", colors.window},
        {"@surface", colors.surface},
        {"@border", colors.border},
        {"@grid", colors.grid},
        {"@text", colors.text},
        {"@muted", colors.muted},
        {"@accent", colors.accent},
        {"@danger", colors.danger},
        {"@onAccent", inkOn(colors.accent)},
        {"@hover", mixed(colors.window, colors.text, 0.07)},
        {"@tint", mixed(colors.surface, colors.accent, 0.14)},
        {"@alert", mixed(colors.surface, colors.danger, 0.16)},
        {"@faint", disabledInkOf(colors)}};
    for (const auto& [name, color] : names)
        sheet.replace(name, color.name());
    return sheet;
}

} // namespace

void applyTheme(ThemeChoice choice) {
    currentColors() = &colorsOf(choice);
    static bool hasStyle = false;
    if (!std::exchange(hasStyle, true)) {
        QApplication::setStyle("Fusion");
        // The first style sheet brings back the platform's own fonts for menus and tips, so it comes before ours.
        qApp->setStyleSheet(styleSheetOf(themeColors()));
    }
    QApplication::setFont(uiFont(13));
    QApplication::setPalette(paletteOf(themeColors()));
    QToolTip::setPalette(QApplication::palette());
    qApp->setStyleSheet(styleSheetOf(themeColors()));
}

bool isApplied(ThemeChoice choice) {
    return currentColors() == &colorsOf(choice);
}

const Colors& themeColors() {
    return *currentColors();
}

QFont uiFont(int pixels, QFont::Weight weight) {
    QFont font(QStringList{"Segoe UI", "Inter"});
    font.setStyleHint(QFont::SansSerif);
    font.setPixelSize(pixels);
    font.setWeight(weight);
    if (CopyableText::isWanted())
        font.setStyleStrategy(QFont::PreferNoShaping);
    return font;
}

QString plainToolTip(const QString& text) {
    return text.isEmpty() ? QString() : "<qt>" + text.toHtmlEscaped().replace('\n', "<br>") + "</qt>";
}

QIcon themedIcon(const QString& name) {
    return QIcon(new SvgIconEngine(name));
}

QIcon applicationIcon() {
    return themedIcon("headroom");
}

} // namespace headroom
