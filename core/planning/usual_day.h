#pragma once

#include "core/history/history.h"

namespace headroom {

/// Which of the two UTC days that 24 hours reach into lie in a weekend. Periods of one kind that start at the same time
/// of day have the same working hours in them, whatever the zone.
struct DayKind {
    bool startsInWeekend = false;
    bool endsInWeekend = false;

    static DayKind of(Timepoint start);

    auto operator<=>(const DayKind&) const = default;
};

/// The 24 hours whose load is usual for the 24 hours from `start`, which lies whole days from `now`. It is the median
/// by usage of the well-covered ones within two weeks of `now`. Empty if there is none.
///
/// Those of the same kind come first. Of these, calm ones before `now` come first, then calm ones after it, and
/// throttled ones last. In an incident, the 24 hours just before hold its cause, and do not count if throttled.
TimeRange usualDayFor(const History& history, const Window& now, Timepoint start);

} // namespace headroom
