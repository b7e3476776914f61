#pragma once

#include "core/results/table.h"
#include "core/simulation/engine.h"
#include "core/storage/store_editor.h"

namespace headroom {

/// Newest first, as they are listed.
Table importTable(std::vector<ImportEntry> entries, const QTimeZone& zone);

struct NamedRun {
    QString name;
    RunCounts counts;
};

Table runTable(std::vector<NamedRun> runs);

} // namespace headroom
