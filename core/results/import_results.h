#pragma once

#include "core/import/import_result.h"
#include "core/results/table.h"

namespace headroom {

/// What an import or a sync did, in a few sentences.
QString importSentence(const ImportResult& result);
/// What a sync added. It reads some rows again, so duplicates are no news.
QString syncSentence(const ImportResult& result);
/// That, and its first failure or else its first note.
QString syncNotice(const ImportResult& result);
/// A row for each file.
/// The files that have a message come first.
Table importedFileTable(const ImportResult& result);
/// One row, with the totals.
Table importRecord(const ImportResult& result);

} // namespace headroom
