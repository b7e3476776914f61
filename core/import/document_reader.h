#pragma once

#include "core/import/containers/documents.h"
#include "core/import/decoded_chunk.h"
#include "core/import/inquiry.h"
#include "core/import/rows/kusto_reply.h"

namespace headroom {

/// Makes a document one part of a source that keeps growing. A part may have no rows; it joins the earlier parts in the
/// list of imports; and if it is cut off, nothing of it is stored and CutShort is thrown.
struct DocumentPart {
    /// The first rows, which were imported before.
    std::int64_t rowsToSkip = 0;
    /// Of a file on disk, how much to read.
    std::int64_t bytes = INT64_MAX;
};

/// A survey of a document that has seen none of its rows.
Survey emptySurveyOf(const Document& document, const std::optional<DocumentPart>& part);

/// One pass through a document. It does not touch the store, so any thread may make it.
struct DocumentPass {
    /// Decodes one chunk, on any thread, while the pass lives.
    using Decode = std::move_only_function<DecodedChunk()>;

    std::optional<DocumentPart> part{};
    ReplyCorrections corrections{};
    /// If not, the first chunk is added to the inquiry's survey.
    bool isSurveyed = false;

    /// Known from the first chunk on.
    std::optional<Conventions> conventions{};
    /// Those that were skipped too.
    std::int64_t rows = 0;

    void run(ByteSource& source, Inquiry& inquiry, const std::function<void(Decode)>& submit);
};

/// A small document that was read before its turn.
struct DecodedDocument {
    Survey survey;
    DocumentPass pass;
    std::vector<DecodedChunk> chunks{};

    /// Whether it would be read the same now. An import before it may have added a capacity, or set a UTC offset.
    bool stillHolds(const ImportOptions& options, std::span<const Capacity> stored) const;
};

} // namespace headroom
