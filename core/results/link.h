#pragma once

#include "core/history/consumer.h"
#include "core/model/timepoint.h"

#include <optional>

namespace headroom {

/// Where a name or a time in a result leads.
struct Link {
    enum class To : std::uint8_t { Capacity, Consumer, Incident, WaysOut, Time, Plan };

    To to = To::Capacity;
    /// Empty for the capacity that the result is of.
    QString capacityId{};
    Consumer consumer{};
    /// What to show, and the timepoint to select in it.
    TimeRange range{};
    Timepoint focus{};
};

/// Items, workspaces and users have a page, if anything names them.
std::optional<Link> linkTo(const std::optional<Consumer>& consumer, const QString& capacityId = {});
/// A time with an hour or so around it.
Link linkTo(TimeRange time, const QString& capacityId = {});

} // namespace headroom
