#include "core/output/json_text.h"

#include "core/model/text.h"

#include <QJsonArray>
#include <QJsonDocument>

#include <array>
#include <charconv>
#include <cmath>

namespace headroom {

void appendNumber(std::string& out, double value) {
    std::array<char, 64> digits{};
    const bool plain = value == 0 || (std::abs(value) >= 1e-7 && std::abs(value) < 1e21);
    const auto end = std::to_chars(digits.data(), digits.data() + digits.size(), value == 0 ? 0 : value,
                                   plain ? std::chars_format::fixed : std::chars_format::general);
    out.append(digits.data(), end.ptr);
}

void appendJsonString(std::string& out, std::string_view utf8) {
    const auto needsEscape = [](char c) { return c == '"' || c == '\\' || static_cast<unsigned char>(c) < ' '; };
    if (std::ranges::none_of(utf8, needsEscape)) {
        out.append(1, '"').append(utf8) += '"';
        return;
    }
    out += QJsonDocument(QJsonArray{qstr(utf8)}).toJson(QJsonDocument::Compact).mid(1).chopped(1).toStdString();
}

} // namespace headroom
