#include "core/import/missing_values.h"

#include "core/model/text.h"

#include <array>

namespace headroom {
namespace {

/// From pandas, R, Spark, SQL clients, Excel and Power BI.
constexpr auto kToolMarkers = std::to_array<std::string_view>(
    {"NaN", "nan", "NaT", "<NA>", "NULL", "(null)", "[NULL]", "<null>", "\\N", "#N/A", "(Blank)"});
constexpr auto kBlankWords = std::to_array<std::string_view>({"None", "NA", "N/A", "-nan", "-", "\u2013", "\u2014"});
constexpr std::size_t kLongestMarkerBytes = 7;

} // namespace

bool meansBlank(std::string_view text) {
    if (text.size() > kLongestMarkerBytes)
        return false;
    const auto matches = [&](std::string_view marker) { return equalsIgnoringCase(text, marker); };
    return std::ranges::any_of(kToolMarkers, matches) || std::ranges::any_of(kBlankWords, matches);
}

bool isMissingName(std::string_view text) {
    return text.size() <= kLongestMarkerBytes && std::ranges::find(kToolMarkers, text) != kToolMarkers.end();
}

bool isNanWord(std::string_view text) {
    return equalsIgnoringCase(text, "NaN");
}

} // namespace headroom
