#pragma once

#include "core/model/operation.h"
#include "core/model/state.h"
#include "core/model/window.h"

#include <string>
#include <vector>

namespace headroom {

/// How a source names a capacity.
struct CapacityIdentity {
    /// In lower case.
    std::string id;
    std::string name{};
    std::string sku{};
    std::string region{};
    /// When the name was seen, and the start of the window that had the SKU. The store keeps the latest of each.
    Instant namedAt{};
    Instant sizedAt{};
    bool simulated = false;

    bool operator==(const CapacityIdentity&) const = default;
};

/// Events of one capacity in the order of their source. Files and simulations both reach the store as these.
struct CapacityEvents {
    CapacityIdentity capacity;
    std::vector<WindowRecord> windows;
    std::vector<StateChange> states;
    std::vector<Operation> operations;
};

/// A stable id for a capacity that has only a name. `kind` keeps simulated and recorded ones of one name apart.
std::string capacityIdFor(const QString& kind, const QString& name);

inline constexpr std::string_view kSummaryEventType = "Microsoft.Fabric.Capacity.Summary";
inline constexpr std::string_view kStateEventType = "Microsoft.Fabric.Capacity.State";
inline constexpr std::string_view kOperationEventType = "Microsoft.Fabric.CapacityOperationEvents.Operation";
/// Headroom's own, in a file that it hands over.
inline constexpr std::string_view kTotalEventType = "Headroom.DailyTotal";
inline constexpr std::string_view kNamesEventType = "Headroom.Names";
inline constexpr std::string_view kNoteEventType = "Headroom.Note";

} // namespace headroom
