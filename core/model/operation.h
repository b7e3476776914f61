#pragma once

#include "core/model/window.h"

#include <optional>
#include <string>

namespace headroom {

/// What many operations have in common: the item that ran, and what it did.
struct Activity {
    std::string workspaceId;
    std::string workspace;
    std::string itemId;
    std::string item;
    std::string itemKind;
    std::string operationName;
    /// Known for simulated operations only: Fabric's events name the item kind instead.
    std::string workload;
    UsageKind kind = UsageKind::Background;

    auto operator<=>(const Activity&) const = default;
};

/// One charge to a capacity. A long operation is reported in several, whose costs add up.
struct Operation {
    Activity activity;
    /// The text that tells this charge from every other, such as the event's id.
    std::string identity;
    /// The identity is only the row's contents, so equal rows of one file are separate operations.
    bool anonymous = false;
    Source source = Source::Events;
    std::string operationId;
    std::string user;
    std::string status;
    std::optional<Instant> startedAt;
    double durationMs = kUnknown;
    double delayMs = kUnknown;
    double costCuMs = 0;
    /// The capacity's size at the time, going by the name of its SKU.
    double baseCu = kUnknown;
    /// The windows that the cost is spread over; never empty.
    TimeRange smoothing;

    double cuMsPerTimepoint() const { return costCuMs / smoothing.length().count(); }
};

} // namespace headroom
