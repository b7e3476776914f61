#pragma once

#include "core/import/rows/chunk_cutter.h"

#include <QJsonValue>

namespace headroom {

/// Thrown where the JSON around the rows ends early or makes no sense, so that no more rows can be found.
struct BrokenJson : std::exception {};

/// Walks the outer structure of a JSON document of any size, to find where its values begin and end. simdjson, which
/// parses those values, needs a whole document in memory.
class JsonCursor {
public:
    explicit JsonCursor(ChunkCutter& text) : text_(text) {}

    /// The next character that is not a space or a comma, or 0 at the end.
    char peek();
    /// Takes `wanted` if it is next.
    bool take(char wanted);

    /// Marks the next value as a row.
    void markValue();
    void skipValue();
    /// For the small values that describe rows.
    QJsonValue readValue();

    template <class Visitor>
    void forEachElement(Visitor&& visit) {
        expect('[');
        while (!take(']'))
            visit();
    }
    /// `visit` gets each key, and has to consume its value.
    template <class Visitor>
    void forEachMember(Visitor&& visit) {
        expect('{');
        while (!take('}')) {
            const QString key = readValue().toString();
            expect(':');
            visit(key);
        }
    }

private:
    struct Extent {
        /// From the cursor. Of a value that is too long, the start has been skipped already.
        std::size_t bytes = 0;
        std::int64_t lines = 0;
        bool tooLong = false;
    };

    void expect(char wanted);
    Extent measureValue();

    ChunkCutter& text_;
    /// The indentation of the next value, if it is the first thing on its line.
    int indent_ = 0;
};

} // namespace headroom
