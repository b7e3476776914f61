#pragma once

#include <QFont>
#include <QStringList>

#include <vector>

namespace headroom {

struct ColumnText {
    QString title;
    QStringList cells;
};

/// Widths that add up to `tableWidth`, each with `padding` beside its text. Where room is short, titles wrap first and
/// then the widest columns, so that a long name never squeezes a number.
std::vector<double> columnWidths(const std::vector<ColumnText>& columns, const QFont& font, double padding,
                                 double tableWidth);

} // namespace headroom
