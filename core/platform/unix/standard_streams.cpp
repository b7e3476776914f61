#include "core/platform/standard_streams.h"

#include <cstdio>

namespace headroom {

bool writeTo(StandardStream stream, std::string_view text) {
    std::FILE* const file = stream == StandardStream::Output ? stdout : stderr;
    return std::fwrite(text.data(), 1, text.size(), file) == text.size() && std::fflush(file) == 0;
}

bool isThere(StandardStream /*stream*/) {
    return true;
}

} // namespace headroom
