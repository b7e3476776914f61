#pragma once

#include "core/import/field_reader.h"
#include "core/model/note.h"
#include "core/model/totals.h"

/// What Headroom adds to Fabric's events in a file that it hands over.
namespace headroom {

/// The source that a row says it came from, which is one of `allowed`; or else `usual`.
Source handedOverSource(const FieldReader& in, Source usual, std::initializer_list<Source> allowed);
void decodeHandedOverTotal(const FieldReader& in, DailyTotal& total);
Note decodeNote(const FieldReader& in, const std::string& capacityId);

} // namespace headroom
