#pragma once

#include "core/import/import_result.h"
#include "core/storage/store.h"

#include <map>

namespace headroom {

/// Imports what is new in a folder each time it is asked: new files, and the rows that a growing file has gained.
/// It looks instead of listening, since network shares and synced folders do not announce changes reliably.
class FolderWatch {
public:
    explicit FolderWatch(QString folder) : folder_(std::move(folder)) {}

    /// The result has only files that gave something, or that failed for the first time as they are now.
    ImportResult importNews(Store& store, Instant now, const std::stop_token& stop = {});

private:
    struct Seen {
        QString stamp;
        /// When to look at it again although it has not changed.
        Instant due;
        bool failed = false;
    };

    QString folder_;
    std::map<QString, Seen> seen_;
};

} // namespace headroom
