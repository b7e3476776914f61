#pragma once

#include "core/import/conventions.h"
#include "core/import/rows/chunk.h"

namespace headroom {

/// What has to be asked before a file can be read, with the means to show its first rows under any answer.
struct Inquiry {
    /// One of the first rows, as it would be read.
    struct Preview {
        QString writtenTime;
        std::optional<Instant> time{};
        /// Its size and usage in words, or why it would be rejected.
        QString reading{};
    };

    QString fileName;
    Survey survey;
    Chunk firstRows{};
    std::vector<Capacity> stored{};
    ImportOptions options;

    Questions questions(const ImportOptions& answers) const;
    std::vector<Preview> preview(ImportOptions answers, std::size_t rows) const;
};

} // namespace headroom
