#pragma once

#include "core/import/import_result.h"
#include "core/results/table.h"

namespace headroom {

/// What an import or a sync did, in a few sentences.
QString importSentence(const ImportResult& result);
/// A row for each file.
Table importedFileTable(const ImportResult& result);
/// One row, with the totals.
Table importRecord(const ImportResult& result);

} // namespace headroom
