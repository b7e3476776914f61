#pragma once

#include <fast_float/fast_float.h>

#include <optional>
#include <string_view>

namespace headroom {

enum class DecimalMark : char { Point = '.', Comma = ',' };

/// A number as a program writes it, and nothing else.
inline std::optional<double> plainNumber(std::string_view text) {
    double value = 0;
    const auto [end, error] = fast_float::from_chars(text.data(), text.data() + text.size(), value);
    return error == std::errc() && end == text.data() + text.size() ? std::optional(value) : std::nullopt;
}

/// What the spelling of one number shows of the file's decimal mark.
struct MarkEvidence {
    std::optional<DecimalMark> proven;
    /// Like 1.234 or 1,234: a thousand times larger under one mark than under the other.
    bool ambiguous = false;
};
MarkEvidence markEvidenceOf(std::string_view text);

struct WrittenNumber {
    double value = 0;
    bool percentSign = false;
};

/// Reads a number as a spreadsheet writes it: grouped, with either decimal mark, a percent sign or an exponent.
/// `mark` settles an ambiguous one.
std::optional<WrittenNumber> readNumber(std::string_view text, DecimalMark mark);

} // namespace headroom
