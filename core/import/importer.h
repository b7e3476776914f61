#pragma once

#include "core/import/document_importer.h"
#include "core/import/import_result.h"
#include "core/import/inquiry.h"
#include "core/model/progress.h"
#include "core/storage/store.h"

namespace headroom {

struct ImportRequest {
    /// Files and folders.
    QStringList paths;
    ImportOptions options{};
    std::stop_token stop{};
    ProgressSink progress{};
    /// Gives the options to read a file with, or nothing to pass it over. Without this, a file that needs them fails.
    std::function<std::optional<ImportOptions>(const Inquiry&)> ask{};
    /// A part that is cut off is not reported, and what is not capacity data is passed over.
    std::optional<DocumentPart> part{};
};

/// Imports each file, archive entry and sheet whole or not at all. One that fails does not stop the others.
ImportResult importFiles(Store& store, const ImportRequest& request);

} // namespace headroom
