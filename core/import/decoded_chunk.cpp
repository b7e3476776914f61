#include "core/import/decoded_chunk.h"

#include "core/import/rows/row_parser.h"

namespace headroom {

DecodedChunk decodeChunk(const Chunk& chunk, const Conventions& conventions) {
    DecodedChunk decoded;
    EventDecoder decoder(conventions);
    decoded.problems = forEachRecord(chunk, [&](const Record& record, std::int64_t) {
        if (decoder.decode(record))
            ++decoded.used;
        else
            ++decoded.skipped;
    });
    if (!conventions.encodingIsSettled && std::ranges::any_of(decoded.problems, &Problem::isNotUtf8))
        throw UnknownConvention();
    decoded.events = decoder.takeEvents();
    decoded.names = decoder.takeNames();
    decoded.adminNotes = decoder.takeAdminNotes();
    decoded.notes = decoder.notes();
    decoded.isHeaderless = chunk.layout->isHeaderless;
    return decoded;
}

void surveyChunk(const Chunk& chunk, Survey& survey) {
    const bool pointByDefault = chunk.layout->syntax != RowLayout::Syntax::Delimited || chunk.layout->delimiter == ',';
    const std::vector<Problem> problems = forEachRecord(
        chunk, [&](const Record& record, std::int64_t line) { survey.observe(record, line, pointByDefault); });
    // JSON that is not UTF-8 gives no record.
    const auto undecoded = std::ranges::find_if(problems, &Problem::isNotUtf8);
    if (undecoded == problems.end())
        return;
    for (const Chunk::Row& row : chunk.rows) {
        if (row.line >= undecoded->line && !isUtf8(chunk.textOf(row))) {
            survey.observeUndecoded(chunk.textOf(row), row.line);
            return;
        }
    }
}

} // namespace headroom
