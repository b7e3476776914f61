#pragma once

#include "core/model/timepoint.h"
#include "core/output/safe_file.h"

#include <QStringList>

#include <span>
#include <variant>
#include <vector>

namespace headroom {

/// A cell of an exported table. Nothing, or an unknown figure, is written as empty or null.
using Value = std::variant<std::monostate, bool, std::int64_t, double, QString, Instant>;

inline Value textOrNothing(const QString& text) {
    return text.isEmpty() ? Value() : Value(text);
}

/// Without this at its start, Excel does not take a CSV file for UTF-8.
inline constexpr const char* kUtf8Mark = "\xEF\xBB\xBF";

enum class TableFormat : std::uint8_t {
    /// Aligned and rounded, for people.
    Table,
    Csv,
    /// For the clipboard.
    Tsv,
    Json,
};

/// Streams rows in one format. In CSV and TSV, text that a spreadsheet would run as a formula gets a leading
/// apostrophe.
class TableWriter {
public:
    TableWriter(TableFormat format, const QStringList& columns, TextSink sink);

    void add(std::span<const Value> row);
    void add(std::initializer_list<Value> row) { add(std::span(row.begin(), row.end())); }
    void finish();

    /// The text of some rows, which other threads may make. It is not for the aligned format.
    class Part {
    public:
        explicit Part(const TableWriter& table) : table_(&table) {}
        void add(std::span<const Value> row) { table_->appendRow(text_, row); }

    private:
        friend TableWriter;
        const TableWriter* table_;
        std::string text_;
    };
    void add(const Part& part);

private:
    void appendRow(std::string& out, std::span<const Value> row) const;
    void flush();
    void addAligned(std::span<const Value> row);
    void writeAligned();

    TableFormat format_;
    std::vector<std::string> jsonKeys_;
    TextSink sink_;
    std::string pending_;
    bool hasWritten_ = false;
    /// An aligned table takes its widths from its first rows.
    std::vector<QStringList> held_;
    std::vector<qsizetype> widths_;
    std::vector<bool> rightAligned_;
};

/// The members of a JSON object, without its braces.
std::string jsonMembers(const QStringList& names, std::span<const Value> values);
/// Text on one line, with a space for each character that would steer a terminal or that XML does not allow.
QString printable(QString text);

} // namespace headroom
