#pragma once

#include "core/model/timepoint.h"

#include <QWidget>

#include <optional>

/// Each waits for the admin, and gives nothing if they cancel. Times are typed in `zone`, and have to be in `span`.
namespace headroom {

std::optional<Timepoint> askTime(QWidget* parent, Timepoint suggestion, TimeRange span, const QTimeZone& zone);
std::optional<TimeRange> askRange(QWidget* parent, TimeRange suggestion, TimeRange span, const QTimeZone& zone);
std::optional<QTimeZone> askZone(QWidget* parent, const QTimeZone& current);

} // namespace headroom
