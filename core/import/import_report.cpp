#include "core/import/import_report.h"

#include "core/model/error.h"
#include "core/model/format.h"

namespace headroom {

QStringList FileReport::messages(const QString& shownName) const {
    QStringList lines;
    if (!message.isEmpty())
        lines << shownName + ": " + (outcome == Outcome::PassedOver ? Text::tr("Passed over.") + ' ' : QString()) +
                     message;
    for (const Problem& problem : problems)
        lines << Text::tr("%1:%2: line %2 rejected: %3").arg(shownName, QString::number(problem.line), problem.reason);
    if (const std::int64_t unlisted = rejected - std::ssize(problems); unlisted > 0)
        lines << Text::tr("%1: and %2 more rejected").arg(shownName, format::count(unlisted));
    return lines;
}

FileReport ImportReport::total() const {
    FileReport sum;
    for (const FileReport& file : files) {
        sum.counts += file.counts;
        sum.skipped += file.skipped;
        sum.rejected += file.rejected;
        sum.span = sum.span.joined(file.span);
        sum.capacityIds += file.capacityIds;
    }
    return sum;
}

} // namespace headroom
