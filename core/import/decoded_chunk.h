#pragma once

#include "core/import/event_decoder.h"
#include "core/import/rows/chunk.h"
#include "core/storage/event_batch.h"

namespace headroom {

/// What the rows of one chunk came to.
struct DecodedChunk {
    std::vector<EventBatch> events;
    std::vector<ListedName> names;
    std::vector<Note> adminNotes;
    DecoderNotes notes;
    std::vector<Problem> problems;
    std::int64_t used = 0;
    std::int64_t skipped = 0;
    /// Whether its columns were told by their order.
    bool isHeaderless = false;
};

/// Throws UnknownConvention if a row needs a convention that is not known.
DecodedChunk decodeChunk(const Chunk& chunk, const Conventions& conventions);

void surveyChunk(const Chunk& chunk, Survey& survey);

} // namespace headroom
