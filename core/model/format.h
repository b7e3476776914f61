#pragma once

#include "core/model/timepoint.h"

#include <QString>

#include <optional>

/// Figures and times as people read them, and the ISO times that programs read.
namespace headroom::format {

/// Stands for an unknown figure.
QString unknown();

/// Grouped, with about four significant digits below 1,000 and never in E-notation: "1,234", "12.35", "0.0651".
QString number(double value);
QString fixed(double value, int decimals);
QString count(std::int64_t value);
/// "1 timepoint" or "2,880 timepoints": the phrases hold %1.
QString counted(std::int64_t value, const QString& one, const QString& many);
/// "143%", "61.4%", "0.065%". A value near 100% keeps the digits that tell which side it is on.
QString percent(double pct);
/// "47.41 CU-hours".
QString cuHours(double cuMs);
/// "30 s", "6 min 30 s", "4 h 40 min", "3 d 2 h".
QString duration(double minutes);
QString duration(Timepoints length);

/// "Tue 17 Mar 2026 08:06:00".
QString timepoint(Instant time, const QTimeZone& zone);
/// "Tue 17 Mar 2026".
QString date(Day day);
QString date(QDate day);
/// "March 2026".
QString month(Instant time, const QTimeZone& zone);
/// "Tue 17 Mar 08:06".
QString shortTime(Instant time, const QTimeZone& zone);
/// "17 Mar 2026 08:00 – 08:20", with the end's date only where it differs.
QString range(TimeRange range, const QTimeZone& zone);
/// "+01:00".
QString utcOffset(std::chrono::minutes offset);

/// "2026-03-02T08:00:30Z", with milliseconds where there are any.
std::string iso(Instant time);
void appendIso(std::string& text, Instant time);

} // namespace headroom::format
