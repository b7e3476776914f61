#pragma once

#include "core/import/rows/chunk.h"
#include "core/model/timepoint.h"
#include "core/storage/write_counts.h"

#include <QStringList>

#include <span>

namespace headroom {

/// What became of one file, archive entry or sheet.
struct FileResult {
    enum class Outcome : std::uint8_t {
        Imported,
        /// Nothing of it was stored.
        Failed,
        /// It lay beside data in a folder, archive or workbook, and is none itself; or the admin chose to skip it.
        PassedOver,
        Cancelled,
    };

    QString name;
    Outcome outcome = Outcome::Failed;
    /// Why it was not imported, or what to know about what was.
    QString message{};
    WriteCounts counts{};
    /// Rows that are of no use here, such as other types of event.
    std::int64_t skipped = 0;
    std::int64_t rejected = 0;
    /// The first of the rejected rows.
    std::vector<Problem> problems{};
    /// The ids of the capacities that it has data of.
    QStringList capacityIds{};
    /// From its first window to its last.
    TimeRange span{};
    /// All that it has, whatever became of them.
    std::int64_t rows = 0;
    /// The offset that its times were read with, if they have none of their own.
    std::optional<std::chrono::minutes> utcOffset{};
    /// Whether it failed because its end is missing.
    bool cutShort = false;
    /// Whether it failed because nobody could be asked how to read it.
    bool needsAnswers = false;
    /// Whether its rows mean what they do only together, so that it must be read from its start: daily totals, and
    /// operations that are told apart only by counting equal rows.
    bool isReadFromStart = false;

    /// Adds as many as the list has room for.
    void listProblems(std::span<const Problem> more);
    /// Takes in the counts and problems of another.
    void add(const FileResult& other);

    /// The message and each listed problem, as "file:line: reason".
    QStringList messages(const QString& shownName) const;
};

struct ImportResult {
    std::vector<FileResult> files;

    /// The counts of the files that were imported, added up.
    FileResult total() const;
    bool has(FileResult::Outcome outcome) const {
        return std::ranges::find(files, outcome, &FileResult::outcome) != files.end();
    }
};

} // namespace headroom
