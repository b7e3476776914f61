#include "ui/report/column_widths.h"

#include <QFontMetricsF>

#include <algorithm>
#include <numeric>

namespace headroom {
namespace {

double widestOf(const QStringList& texts, const QFontMetricsF& metrics) {
    double widest = 0;
    for (const QString& text : texts)
        widest = std::max(widest, metrics.horizontalAdvance(text));
    return widest;
}

double totalOf(const std::vector<double>& widths) {
    return std::reduce(widths.begin(), widths.end());
}

/// The width to which the widest columns must be cut for all to fit in `room`.
double widestThatFits(std::vector<double> widths, double room) {
    std::ranges::sort(widths, std::greater());
    while (widths.size() > 1 && widths.back() * static_cast<double>(widths.size()) <= room) {
        room -= widths.back();
        widths.pop_back();
    }
    return room / static_cast<double>(widths.size());
}

} // namespace

std::vector<double> columnWidths(const std::vector<ColumnText>& columns, const QFont& font, double padding,
                                 double tableWidth) {
    const QFontMetricsF metrics(font);
    std::vector<double> withWholeTitles;
    std::vector<double> withWrappedTitles;
    for (const ColumnText& column : columns) {
        withWholeTitles.push_back(widestOf(column.cells + QStringList{column.title}, metrics) + padding);
        withWrappedTitles.push_back(widestOf(column.cells + column.title.split(' '), metrics) + padding);
    }
    std::vector<double> widths = totalOf(withWholeTitles) <= tableWidth ? withWholeTitles : withWrappedTitles;
    const double widest = widestThatFits(widths, tableWidth);
    for (double& width : widths)
        width = std::min(width, widest);
    const double stretch = tableWidth / totalOf(widths);
    for (double& width : widths)
        width *= stretch;
    return widths;
}

} // namespace headroom
