#pragma once

#include "core/model/timepoint.h"

#include <optional>

namespace headroom {

inline constexpr qsizetype kLongestNoteCharacters = 2000;

/// What an admin wrote about a time or a range.
struct Note {
    /// 0 until it is stored.
    std::int64_t id = 0;
    QString capacityId{};
    Instant at{};
    /// Not included in the range.
    std::optional<Instant> to{};
    QString text{};

    /// The timepoints that it touches.
    TimeRange range() const {
        return TimeRange::of(timepointOf(at)).joined({timepointOf(at), std::chrono::ceil<Timepoints>(to.value_or(at))});
    }
    bool operator==(const Note&) const = default;
};

/// Why a note cannot be stored; empty if it can.
QString faultOf(const Note& note);

} // namespace headroom
