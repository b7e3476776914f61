#pragma once

#include <optional>
#include <string>
#include <string_view>

/// Times with the month names, weekdays and AM and PM of any language that QLocale knows. A word that languages use for
/// different things is read in the user's own language, or not at all.
namespace headroom {

/// "17. März 2026 1:00:30 p. m." as "2026-3-17 1:00:30 PM". Nothing for text without words, or with an unknown one.
std::optional<std::string> withoutLocalWords(std::string_view text);

/// Whether a time has a word such as "listopad", which is October in Croatian and November in Polish.
bool hasMonthOfSeveralMeanings(std::string_view text);

} // namespace headroom
