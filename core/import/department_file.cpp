#include "core/import/department_file.h"

#include "core/import/containers/documents.h"
#include "core/import/import_limits.h"
#include "core/import/record.h"
#include "core/import/rows/delimited.h"
#include "core/import/tables/column_names.h"
#include "core/model/text.h"

#include <QDir>
#include <QFileInfo>

#include <ranges>

namespace headroom {
namespace {

/// Where a table has what is needed.
struct DepartmentColumns {
    char delimiter = ',';
    std::size_t count = 0;
    std::optional<std::size_t> id{};
    std::optional<std::size_t> name{};
    std::optional<std::size_t> department{};

    static std::optional<DepartmentColumns> of(std::string_view line) {
        std::vector<std::string_view> cells;
        for (const char delimiter : kDelimiters) {
            std::string copy(line);
            if (!splitCells(copy, delimiter, cells))
                continue;
            DepartmentColumns columns{.delimiter = delimiter, .count = cells.size()};
            for (std::size_t place = 0; place < cells.size(); ++place)
                columns.take(Heading(cells[place]), place);
            if (columns.department && (columns.id || columns.name))
                return columns;
        }
        return std::nullopt;
    }

    void take(const Heading& heading, std::size_t place) {
        if (heading.is("Workspace id"))
            id = place;
        else if (heading.is("Workspace") || heading.is("Workspace name") || heading.is("Workspaces"))
            name = place;
        else if (heading.is("Department") || heading.is("Department name") || heading.is("Departments"))
            department = place;
    }
};

struct DepartmentLine {
    QString id;
    QString name;
    QString department;
    /// The file or sheet, and the line.
    QString place;
};

/// Gathers the lines of all of a file's tables.
class DepartmentReader {
public:
    void read(const Document& document, const QString& encoding) {
        name_ = QFileInfo(document.name).fileName();
        const SourcePtr source = document.openAsUtf8(encoding);
        ChunkCutter text(*source, [this](const Chunk& chunk) { take(chunk); });
        if (!findHeader(text))
            return;
        splitTable(text);
        text.finish();
    }

    const std::vector<DepartmentLine>& lines() const { return lines_; }
    bool hasFoundTable() const { return columns_.count > 0; }

private:
    bool findHeader(ChunkCutter& text) {
        for (int lines = 0; lines < kLinesSearchedForHeader; ++lines) {
            const std::optional<std::string_view> line = text.peekLine();
            if (!line)
                return false;
            const std::optional<DepartmentColumns> columns = DepartmentColumns::of(*line);
            text.advance(line->size() + 1, 1);
            if (columns) {
                columns_ = *columns;
                return true;
            }
        }
        return false;
    }

    QString placeOf(std::int64_t line) const { return Text::tr("%1, line %2").arg(name_, QString::number(line)); }

    [[noreturn]] void fail(std::int64_t line, const QString& reason) const {
        throw Error(Text::tr("%1: %2.").arg(placeOf(line), reason));
    }

    void take(const Chunk& chunk) {
        if (!chunk.problems.empty())
            fail(chunk.problems.front().line, chunk.problems.front().reason);
        for (const Chunk::Row& row : chunk.rows)
            takeRow(std::string(chunk.textOf(row)), row.line);
    }

    void takeRow(std::string row, std::int64_t line) {
        if (!isUtf8(row) || row.contains('\0'))
            fail(line, Text::tr("the text is not UTF-8. Save the table as a workbook, or as CSV UTF-8"));
        std::vector<std::string_view> cells;
        if (!splitCells(row, columns_.delimiter, cells))
            fail(line, Text::tr("a quote is never closed"));
        const auto beyondHeader = cells | std::views::drop(columns_.count);
        if (!std::ranges::all_of(beyondHeader, &std::string_view::empty))
            fail(line, Text::tr("the row has more cells than the header. Put a name that holds a separator in quotes"));

        const auto cell = [&](std::optional<std::size_t> place) {
            const std::string_view text = place && *place < cells.size() ? cells[*place] : std::string_view();
            if (text.size() > limits::kTextBytes)
                fail(line, Text::tr("a cell is longer than the limit of %1 bytes").arg(limits::kTextBytes));
            return qstr(text).simplified();
        };
        const DepartmentLine read{.id = cell(columns_.id),
                                  .name = cell(columns_.name),
                                  .department = cell(columns_.department),
                                  .place = placeOf(line)};
        const bool hasWorkspace = !read.id.isEmpty() || !read.name.isEmpty();
        if (!hasWorkspace && !read.department.isEmpty())
            fail(line, Text::tr("the department \"%1\" has no workspace").arg(read.department));
        if (lines_.size() == limits::kDepartmentRows)
            fail(line, Text::tr("the table has more than %1 rows").arg(limits::kDepartmentRows));
        if (hasWorkspace && !isHeaderAgain(read))
            lines_.push_back(read);
    }

    static bool isHeaderAgain(const DepartmentLine& line) {
        return nameKey(line.department.toStdString()) == "department" &&
               nameKey((line.id + line.name).toStdString()).starts_with("workspace");
    }

    QString name_;
    DepartmentColumns columns_;
    std::vector<DepartmentLine> lines_;
};

const QString& workspaceOf(const DepartmentLine& line) {
    return line.id.isEmpty() ? line.name : line.id;
}

void requireOneDepartmentEach(std::span<const DepartmentLine> lines) {
    QHash<QString, const DepartmentLine*> firstByWorkspace;
    for (const DepartmentLine& line : lines) {
        if (line.department.isEmpty())
            continue;
        const DepartmentLine*& first = firstByWorkspace[DepartmentMap::keyOf(workspaceOf(line))];
        if (first == nullptr)
            first = &line;
        if (DepartmentMap::keyOf(first->department) != DepartmentMap::keyOf(line.department))
            throw Error(Text::tr(R"("%1" is given to both %2 (%3) and %4 (%5). A workspace has one department.)")
                            .arg(workspaceOf(line), first->department, first->place, line.department, line.place));
    }
}

/// Some sources give no ids, so a name beside an id counts too, unless the table has it twice.
std::vector<DepartmentRule> rulesOf(std::span<const DepartmentLine> lines) {
    QHash<QString, int> timesNamed;
    for (const DepartmentLine& line : lines)
        ++timesNamed[DepartmentMap::keyOf(line.name)];
    std::vector<DepartmentRule> rules;
    for (const DepartmentLine& line : lines) {
        if (line.department.isEmpty())
            continue;
        const bool isNameOfOne = !line.id.isEmpty() && timesNamed[DepartmentMap::keyOf(line.name)] == 1;
        rules.push_back({.workspace = workspaceOf(line),
                         .department = line.department,
                         .name = isNameOfOne ? line.name : QString()});
    }
    return rules;
}

} // namespace

DepartmentMap readDepartments(const QString& path, const QString& encoding, const std::stop_token& stop) {
    const QFileInfo file(path);
    if (!file.exists() || file.isDir())
        throw Error(Text::tr("%1 is not a file.").arg(QDir::toNativeSeparators(path)));
    ReadMeter meter(file.size(), stop);
    DepartmentReader reader;
    forEachDocument(
        path, [&] { return openFile(path, meter); }, meter,
        [&](const Document& document) { reader.read(document, encoding); }, file.isFile() ? path : QString());
    if (!reader.hasFoundTable())
        throw Error(Text::tr("%1 has no table with the columns workspace and department.").arg(file.fileName()));

    requireOneDepartmentEach(reader.lines());
    const std::vector<DepartmentRule> rules = rulesOf(reader.lines());
    const auto isPattern = [](const DepartmentRule& rule) { return rule.workspace.contains('*'); };
    if (std::cmp_greater(std::ranges::count_if(rules, isPattern), limits::kDepartmentPatterns))
        throw Error(Text::tr("%1 has more than %2 patterns.")
                        .arg(file.fileName(), QString::number(limits::kDepartmentPatterns)));
    if (rules.empty())
        throw Error(Text::tr("%1 gives no workspace a department.").arg(file.fileName()));
    return DepartmentMap(rules);
}

} // namespace headroom
