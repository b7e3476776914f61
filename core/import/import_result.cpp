#include "core/import/import_result.h"

#include "core/import/import_limits.h"
#include "core/model/error.h"
#include "core/model/format.h"

namespace headroom {
namespace {

QString conflictsSentence(std::int64_t conflicts) {
    return format::counted(
               conflicts,
               Text::tr("%1 row repeats something that the same source had already reported, but with other figures."),
               Text::tr(
                   "%1 rows repeat something that the same source had already reported, but with other figures.")) +
           ' ' +
           Text::tr(
               "The earlier figures were kept. If they are from a wrong import, take that back and these will apply.");
}

} // namespace

QStringList FileResult::messages(const QString& shownName) const {
    QStringList lines;
    if (!message.isEmpty() && outcome == Outcome::PassedOver)
        lines << Text::tr("%1: Passed over. %2").arg(shownName, message);
    else if (!message.isEmpty())
        lines << shownName + ": " + message;
    if (counts.conflicts > 0)
        lines << shownName + ": " + conflictsSentence(counts.conflicts);
    for (const Problem& problem : problems)
        lines << Text::tr("%1:%2: line %2 rejected: %3").arg(shownName, QString::number(problem.line), problem.reason);
    if (const std::int64_t unlisted = rejected - std::ssize(problems); unlisted > 0)
        lines << Text::tr("%1: and %2 more rejected").arg(shownName, format::count(unlisted));
    return lines;
}

void FileResult::add(const FileResult& other) {
    counts += other.counts;
    skipped += other.skipped;
    rejected += other.rejected;
    rows += other.rows;
    span = span.joined(other.span);
    capacityIds += other.capacityIds;
    capacityIds.removeDuplicates();
    listProblems(other.problems);
}

void FileResult::listProblems(std::span<const Problem> more) {
    const std::size_t room = limits::kListedProblems - problems.size();
    std::copy_n(more.begin(), std::min(room, more.size()), std::back_inserter(problems));
}

FileResult ImportResult::total() const {
    FileResult sum;
    for (const FileResult& file : files)
        sum.add(file);
    return sum;
}

} // namespace headroom
