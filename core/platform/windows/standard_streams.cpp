#include "core/platform/standard_streams.h"

#include <QString>

#include <windows.h>

namespace headroom {
namespace {

HANDLE handleOf(StandardStream stream) {
    return GetStdHandle(stream == StandardStream::Output ? STD_OUTPUT_HANDLE : STD_ERROR_HANDLE);
}

} // namespace

bool writeTo(StandardStream stream, std::string_view text) {
    if (text.empty() || !isThere(stream))
        return true;
    const HANDLE handle = handleOf(stream);
    DWORD written = 0;
    // A console reads bytes in a code page that belongs to the shell, so it gets UTF-16.
    if (DWORD mode = 0; GetConsoleMode(handle, &mode)) {
        const QString wide = QString::fromUtf8(text);
        return WriteConsoleW(handle, wide.utf16(), static_cast<DWORD>(wide.size()), &written, nullptr);
    }
    return WriteFile(handle, text.data(), static_cast<DWORD>(text.size()), &written, nullptr) && written == text.size();
}

bool isThere(StandardStream stream) {
    return GetFileType(handleOf(stream)) != FILE_TYPE_UNKNOWN;
}

} // namespace headroom
