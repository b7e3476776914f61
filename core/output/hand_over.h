#pragma once

#include "core/history/history.h"
#include "core/output/safe_file.h"

namespace headroom {

inline constexpr const char* kHandOverSuffix = "headroom";

/// What a colleague gets of one capacity.
struct HandOver {
    TimeRange range;
    /// With one, only its operations and daily totals are handed over.
    std::optional<Consumer> workspace{};
    bool withUsers = false;
    /// Besides the stored ones.
    std::vector<Note> moreNotes{};
};

/// Writes gzipped JSON Lines that `import` reads: the range's timepoints, State events and notes, the operations that
/// load it, and the daily totals of its whole days. Throws if there is nothing in the range.
void writeHandOver(const History& history, const HandOver& handOver, const TextSink& sink,
                   const std::stop_token& stop = {});

} // namespace headroom
