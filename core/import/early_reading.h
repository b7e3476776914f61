#pragma once

#include "core/import/document_reader.h"
#include "core/storage/store.h"

#include <deque>
#include <future>

namespace headroom {

/// A file to import, and which part of it if it keeps growing.
struct FileToRead {
    QString path;
    std::optional<DocumentPart> part{};
};

/// Reads small files on other threads while those before them are being stored.
class EarlyReading {
public:
    EarlyReading(Store& store, std::span<const FileToRead> files, ImportOptions options, std::stop_token stop);

    /// Call it once for each file, in order. It gives nothing for a file that is large, holds several documents, or
    /// needs a question or a message: reading that in its turn takes care of it.
    std::optional<DecodedDocument> next();

private:
    using Reading = std::future<std::optional<DecodedDocument>>;

    /// Not valid if the file is left for its turn.
    Reading start(const FileToRead& file) const;

    Store& store_;
    std::span<const FileToRead> files_;
    ImportOptions options_;
    std::stop_token stop_;
    std::size_t started_ = 0;
    std::deque<Reading> readings_;
};

} // namespace headroom
