#include "core/import/document_reader.h"

#include "core/import/rows/splitter.h"

namespace headroom {

Survey emptySurveyOf(const Document& document, const std::optional<DocumentPart>& part) {
    // Nobody can be asked about a source that keeps growing, so there a row that is not UTF-8 is a bad row.
    return Survey(document.knowsItsEncoding || part.has_value());
}

void DocumentPass::run(ByteSource& source, Inquiry& inquiry, const std::function<void(Decode)>& submit) {
    const std::int64_t rowsToSkip = part ? part->rowsToSkip : 0;
    splitIntoChunks(source, corrections, [&](Chunk chunk) {
        if (!conventions && !isSurveyed)
            surveyChunk(chunk, inquiry.survey);
        if (!conventions)
            conventions = inquiry.survey.conventions(inquiry.options, inquiry.stored);
        const auto skipped = std::clamp<std::int64_t>(rowsToSkip - rows, 0, std::ssize(chunk.rows));
        rows += std::ssize(chunk.rows);
        chunk.rows.erase(chunk.rows.begin(), chunk.rows.begin() + skipped);
        submit(
            [chunk = std::move(chunk), this]() mutable { return decodeChunk(std::exchange(chunk, {}), *conventions); });
    });
}

bool DecodedDocument::stillHolds(const ImportOptions& options, std::span<const Capacity> stored) const {
    return pass.conventions == survey.conventions(options, stored);
}

} // namespace headroom
