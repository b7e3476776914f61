#pragma once

#include <QLineEdit>

#include <optional>

namespace headroom {

/// A field for a number that cannot be negative and may be left empty, typed as people type numbers.
class NumberField : public QLineEdit {
    Q_OBJECT

public:
    NumberField(const QString& name, const QString& placeholder, double most, int width = 90);

    /// Nothing while it is empty, or holds something that is marked as wrong.
    std::optional<double> value() const;
    bool isWrong() const { return !value() && !text().trimmed().isEmpty(); }
    /// Leaves the text alone if it means that already.
    void setValue(std::optional<double> number);

private:
    double most_;
};

/// Reads "1500", "1,500.5" or "1 500,5". The user's locale settles what could be either.
std::optional<double> typedNumber(const QString& text);
/// The texts between commas.
QStringList typedList(const QString& text);
/// The text that reads back as a number.
QString typedText(double number);

} // namespace headroom
