#include "core/import/number_text.h"

#include "core/model/text.h"

#include <array>
#include <string>

namespace headroom {
namespace {

constexpr auto kNone = std::string_view::npos;

DecimalMark otherThan(DecimalMark mark) {
    return mark == DecimalMark::Point ? DecimalMark::Comma : DecimalMark::Point;
}

std::size_t digitsAt(std::string_view text, std::size_t from) {
    return std::min(text.find_first_not_of("0123456789", from), text.size()) - from;
}

/// The length of the digit-group separator at the start of `text`, or 0.
std::size_t separatorLength(std::string_view text, DecimalMark mark) {
    if (text.front() == static_cast<char>(otherThan(mark)))
        return 1;
    for (const std::string_view separator : {" ", "'", "\u00a0", "\u202f", "\u2019"}) {
        if (text.starts_with(separator))
            return separator.size();
    }
    return 0;
}

} // namespace

MarkEvidence markEvidenceOf(std::string_view text) {
    const std::size_t first = text.find_first_of(".,");
    if (first == kNone)
        return {};
    const std::size_t last = text.find_last_of(".,");
    const auto lastMark = static_cast<DecimalMark>(text[last]);
    if (first != last)
        return {text[first] == text[last] ? otherThan(lastMark) : lastMark};
    const std::size_t start = text.find_first_of("0123456789");
    const bool couldGroup = start < first && first - start <= 3 && text[start] != '0' &&
                            digitsAt(text, last + 1) == 3 && text.find_first_of("eE") == kNone;
    return couldGroup ? MarkEvidence{std::nullopt, true} : MarkEvidence{lastMark};
}

std::optional<WrittenNumber> readNumber(std::string_view text, DecimalMark mark) {
    mark = markEvidenceOf(text).proven.value_or(mark);
    const bool percentSign = text.ends_with('%');
    text.remove_suffix(percentSign ? 1 : 0);
    std::string plain;
    if (text.starts_with('(') && text.ends_with(')')) {
        plain = "-";
        text = text.substr(1, text.size() - 2);
    } else if (constexpr std::string_view kMinus = "\u2212"; text.starts_with(kMinus)) {
        plain = "-";
        text.remove_prefix(kMinus.size());
    } else if (text.starts_with('+')) {
        text.remove_prefix(1);
    }
    bool pastMark = false;
    while (!text.empty()) {
        if (const std::size_t separator = separatorLength(text, mark); separator > 0) {
            text.remove_prefix(separator);
            // Groups have three digits; Indian ones two, before the last. A space may also stand before a percent sign.
            const std::size_t digits = digitsAt(text, 0);
            const bool grouped = !pastMark && (digits == 3 || (digits == 2 && text.substr(2).starts_with(',')));
            if (!grouped && !(percentSign && text.empty()))
                return std::nullopt;
            continue;
        }
        const bool isMark = text.front() == static_cast<char>(mark);
        pastMark = pastMark || isMark;
        plain += isMark ? '.' : text.front();
        text.remove_prefix(1);
    }
    const auto value = plainNumber(plain);
    return value ? std::optional(WrittenNumber{*value, percentSign}) : std::nullopt;
}

} // namespace headroom
