#pragma once

namespace headroom {

/// The tables of SummaryTable. They hold nothing that the windows and State events do not, so an upgrade drops them and
/// makes them again from this text.
inline constexpr const char* kSummarySchema = R"sql(
CREATE TABLE day_landmarks (
    capacity INTEGER, day INTEGER,
    first_timepoint INTEGER, last_timepoint INTEGER, windows INTEGER, last_base_cu REAL,
    pause_events BLOB, derived INTEGER,
    PRIMARY KEY (capacity, day)
) WITHOUT ROWID;

-- key = capacity << 32 | level << 24 | day.
CREATE TABLE day_buckets (key INTEGER PRIMARY KEY, buckets BLOB);
)sql";

} // namespace headroom
