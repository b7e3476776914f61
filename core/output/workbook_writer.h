#pragma once

#include "core/output/table_writer.h"

#include <QByteArray>

#include <functional>

namespace headroom {

/// One sheet: some lines of text above a table.
struct WorkbookSheet {
    struct Column {
        QString title;
        /// Excel's, such as "#,##0.00".
        const char* numberFormat = "General";
        bool summed = false;
    };

    QString name;
    /// The first is its title.
    QStringList lines{};
    std::vector<Column> columns{};
    std::size_t rows = 0;
    std::function<Value(std::size_t row, std::size_t column)> cell{};
    /// Without one there is no total row.
    QString totalLabel{};
};

/// An Excel file, in which numbers are numbers, and text is never a formula. What is unknown is an empty cell.
QByteArray workbookOf(std::span<const WorkbookSheet> sheets);

} // namespace headroom
