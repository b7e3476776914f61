#pragma once

#include <string>
#include <string_view>

namespace headroom {

/// The shortest digits that read back as the same number; E-notation only for the very large and very small.
void appendNumber(std::string& out, double value);
/// A JSON string, with its quotes.
void appendJsonString(std::string& out, std::string_view utf8);

} // namespace headroom
