#pragma once

#include "core/import/record.h"

#include <memory>
#include <span>

namespace headroom {

/// Parses JSON into a Record's fields, with simdjson. It throws BadRow. Each text must be followed by
/// Chunk::kPaddingBytes readable bytes, and the record is valid until the next row is begun.
class JsonFields {
public:
    JsonFields();
    ~JsonFields();
    JsonFields(const JsonFields&) = delete;
    JsonFields& operator=(const JsonFields&) = delete;

    void beginRow();
    /// An event or a flat row. It gives the record the header that the keys tell.
    void readObject(std::string_view text, Record& record);
    /// A row of a Kusto reply.
    void readArray(std::string_view text, std::span<const Field> columns, Record& record);
    /// A table cell that holds JSON: Field::Data or Field::Breakdown.
    void readCell(Field field, std::string_view text, Record& record);

private:
    class Parser;
    std::unique_ptr<Parser> parser_;
};

} // namespace headroom
