#pragma once

#include "core/model/prices.h"
#include "core/results/table.h"
#include "core/simulation/engine.h"
#include "core/storage/store_editor.h"

namespace headroom {

/// Newest first, as they are listed.
Table importTable(std::vector<ImportEntry> entries, const QTimeZone& zone);
/// One row, with what an import or a sync did.
Table importRecord(const WriteCounts& counts, std::int64_t skipped, std::int64_t rejected);

struct NamedRun {
    QString name;
    RunCounts counts;
};

Table runTable(std::vector<NamedRun> runs);
/// One row.
Table priceRecord(const Prices& prices);

} // namespace headroom
