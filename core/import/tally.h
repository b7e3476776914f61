#pragma once

#include "core/import/decoded_chunk.h"
#include "core/import/import_report.h"

namespace headroom {

/// Gathers the report of one pass over a document.
class Tally {
public:
    explicit Tally(const QString& name) : report_{.name = name, .outcome = FileReport::Outcome::Imported} {}

    /// Throws once the document is past a limit.
    void add(const DecodedChunk& chunk);

    bool hasUsableRows() const { return used_ > 0; }
    /// Throws, saying what was found instead.
    void requireUsableRows() const;
    const std::set<std::string>& capacitiesWithOffset() const { return notes_.capacitiesWithOffset; }

    /// The `sentences` come first in the report's message.
    FileReport finish(const WriteCounts& counts, std::int64_t rows, QStringList sentences = {});

private:
    FileReport report_;
    std::int64_t used_ = 0;
    std::set<std::string> capacities_;
    std::set<Source> sources_;
    DecoderNotes notes_;
};

} // namespace headroom
