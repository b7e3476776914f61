#include "core/import/record.h"

#include "core/import/import_limits.h"

namespace headroom {

QString excerpt(std::string_view text) {
    QString shown = qstr(text.substr(0, limits::kShownBytes));
    for (QChar& c : shown) {
        if (!c.isPrint())
            c = ' ';
    }
    return '"' + shown + (text.size() > limits::kShownBytes ? "...\"" : "\"");
}

} // namespace headroom
