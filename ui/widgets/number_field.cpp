#include "ui/widgets/number_field.h"

#include "core/import/number_text.h"
#include "core/model/format.h"
#include "ui/widgets/controls.h"

#include <QLocale>
#include <QRegularExpression>
#include <QToolTip>

#include <cmath>

namespace headroom {

std::optional<double> typedNumber(const QString& text) {
    const auto number = readNumber(text.trimmed().toStdString(),
                                   QLocale().decimalPoint() == "," ? DecimalMark::Comma : DecimalMark::Point);
    return number && std::isfinite(number->value) ? std::optional(number->value) : std::nullopt;
}

QStringList typedList(const QString& text) {
    static const QRegularExpression comma(R"(\s*,\s*)");
    return text.trimmed().split(comma, Qt::SkipEmptyParts);
}

QString typedText(double number) {
    return QString::number(number, 'f', QLocale::FloatingPointShortest).replace('.', QLocale().decimalPoint());
}

NumberField::NumberField(const QString& name, const QString& placeholder, double most, int width) : most_(most) {
    setAccessibleName(name);
    setPlaceholderText(placeholder);
    setFixedWidth(width);
    connect(this, &QLineEdit::textChanged, this, [this] {
        setRole(*this, isWrong() ? "wrong" : "");
        setToolTip(isWrong() ? tr("Type a number from 0 to %1.").arg(format::number(most_)) : QString());
        if (hasFocus())
            QToolTip::showText(mapToGlobal(rect().center()), toolTip(), this);
    });
}

std::optional<double> NumberField::value() const {
    const auto number = typedNumber(text());
    return number >= 0 && number <= most_ ? number : std::nullopt;
}

void NumberField::setValue(std::optional<double> number) {
    if (number != value())
        setText(number ? typedText(*number) : QString());
}

} // namespace headroom
