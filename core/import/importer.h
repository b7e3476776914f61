#pragma once

#include "core/import/document_importer.h"
#include "core/import/early_reading.h"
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
};

/// Imports each file, archive entry and sheet whole or not at all. One that fails does not stop the others.
ImportResult importFiles(Store& store, const ImportRequest& request);

/// The same for files that keep growing. What is not capacity data is passed over. Returns a result for each file, up
/// to the one at which it was cancelled.
std::vector<ImportResult> importParts(Store& store, std::span<const FileToRead> files, const std::stop_token& stop);

} // namespace headroom
