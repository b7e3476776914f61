#pragma once

#include "core/history/range_summary.h"

namespace headroom {

/// What a capacity's range is compared with.
struct ComparedWith {
    enum class Period : std::uint8_t { Same, JustBefore, WeekBefore, FourWeeksBefore, FromDate };

    /// Empty for the same capacity.
    QString capacityId{};
    Period period = Period::JustBefore;
    /// For `FromDate`. The period starts at the same time of day.
    QDate date{};

    /// As long as `range`. Whole days are counted by the calendar, so that office hours line up across a change of the
    /// clocks.
    TimeRange rangeBeside(TimeRange range, const QTimeZone& zone) const;
    bool operator==(const ComparedWith&) const = default;
};

/// One side of a comparison.
struct ComparedSide {
    Capacity capacity;
    RangeSummary summary;
    double percentile95Pct = kUnknown;

    static ComparedSide of(const History& history, TimeRange range);
    /// The capacity units in use on average while it ran, which neither its SKU nor lost time changes.
    double meanCu() const;
};

} // namespace headroom
