#pragma once

#include <string_view>

namespace headroom {

/// Whether a cell says that it has no value, in any letter case: "NaN", "NaT", "None", "NA", "null", a dash, and so on.
/// For cells that hold a number, a time, an id or a code.
bool meansBlank(std::string_view text);

/// Whether a cell is spelled exactly as a tool writes a missing value, and as nobody names a thing. "NA", "None" and
/// "Nan" are not: a workspace may be called that.
bool isMissingName(std::string_view text);

bool isNanWord(std::string_view text);

} // namespace headroom
