#pragma once

#include <cstdint>
#include <string_view>

namespace headroom {

enum class StandardStream : std::uint8_t { Output, Error };

/// Writes whole UTF-8 characters: unchanged to a pipe or a file, and legibly to a console. Returns false if it failed.
/// What is written to a stream that is not there is dropped.
bool writeTo(StandardStream stream, std::string_view text);
/// False on Windows for a program that has neither a console nor a redirection.
bool isThere(StandardStream stream);

} // namespace headroom
