#pragma once

#include "core/import/decoded_chunk.h"
#include "core/import/import_result.h"

namespace headroom {

/// Gathers the result of one pass over a document.
class Tally {
public:
    explicit Tally(const QString& name) : result_{.name = name, .outcome = FileResult::Outcome::Imported} {}

    /// Throws once the document is past a limit.
    void add(const DecodedChunk& chunk);

    bool hasUsableRows() const { return used_ > 0; }
    /// Throws, saying what was found instead.
    void requireUsableRows() const;
    const std::set<std::string>& capacitiesWithOffset() const { return notes_.capacitiesWithOffset; }

    /// The `sentences` come first in the result's message.
    FileResult finish(const WriteCounts& counts, std::int64_t rows, QStringList sentences = {});

private:
    FileResult result_;
    std::int64_t used_ = 0;
    std::set<std::string> capacities_;
    std::set<Source> sources_;
    DecoderNotes notes_;
};

} // namespace headroom
