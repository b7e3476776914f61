#include "core/import/number_text.h"

#include "core/model/text.h"

#include <array>
#include <string>

namespace headroom {
namespace {

constexpr auto kNone = std::string_view::npos;
constexpr std::size_t kGroupDigits = 3;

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

/// Indian groups have two digits, before the last.
bool startsWithDigitGroup(std::string_view text) {
    constexpr std::size_t kIndianGroupDigits = 2;
    const std::size_t digits = digitsAt(text, 0);
    return digits == kGroupDigits || (digits == kIndianGroupDigits && text.substr(digits).starts_with(','));
}

/// Takes off a plus, a typographic minus or an accountant's brackets. Returns whether they made the number negative.
bool takeSign(std::string_view& text) {
    constexpr std::string_view kMinus = "\u2212";
    if (text.starts_with('(') && text.ends_with(')')) {
        text = text.substr(1, text.size() - 2);
        return true;
    }
    if (text.starts_with(kMinus)) {
        text.remove_prefix(kMinus.size());
        return true;
    }
    if (text.starts_with('+'))
        text.remove_prefix(1);
    return false;
}

} // namespace

MarkEvidence markEvidenceOf(std::string_view text) {
    const std::size_t first = text.find_first_of(".,");
    if (first == kNone)
        return {};
    const std::size_t last = text.find_last_of(".,");
    const auto lastMark = static_cast<DecimalMark>(text[last]);
    if (first != last)
        return {.proven = text[first] == text[last] ? otherThan(lastMark) : lastMark};
    const std::size_t start = text.find_first_of("0123456789");
    const bool leadsLikeGroup = start < first && first - start <= kGroupDigits && text[start] != '0';
    const bool endsLikeGroup = digitsAt(text, last + 1) == kGroupDigits && text.find_first_of("eE") == kNone;
    if (leadsLikeGroup && endsLikeGroup)
        return {.proven = std::nullopt, .ambiguous = true};
    return {.proven = lastMark};
}

std::optional<WrittenNumber> readNumber(std::string_view text, DecimalMark mark) {
    mark = markEvidenceOf(text).proven.value_or(mark);
    const bool percentSign = text.ends_with('%');
    if (percentSign)
        text.remove_suffix(1);
    std::string plain;
    if (takeSign(text))
        plain = "-";
    bool pastMark = false;
    while (!text.empty()) {
        if (const std::size_t separator = separatorLength(text, mark); separator > 0) {
            text.remove_prefix(separator);
            const bool separatesGroup = !pastMark && startsWithDigitGroup(text);
            const bool precedesPercentSign = percentSign && text.empty();
            if (!separatesGroup && !precedesPercentSign)
                return std::nullopt;
            continue;
        }
        const bool isMark = text.front() == static_cast<char>(mark);
        pastMark = pastMark || isMark;
        plain += isMark ? '.' : text.front();
        text.remove_prefix(1);
    }
    const auto value = plainNumber(plain);
    return value ? std::optional(WrittenNumber{.value = *value, .percentSign = percentSign}) : std::nullopt;
}

} // namespace headroom
