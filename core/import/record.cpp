#include "core/import/record.h"

namespace headroom {

QString excerpt(std::string_view text) {
    constexpr std::size_t kLongest = 90;
    QString shown = qstr(text.substr(0, kLongest));
    for (QChar& c : shown)
        c = c.isPrint() ? c : QChar(' ');
    return '"' + shown + (text.size() > kLongest ? "...\"" : "\"");
}

} // namespace headroom
