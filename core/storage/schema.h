#pragma once

#include "core/model/progress.h"

#include <span>
#include <stop_token>

namespace headroom {

class Database;

/// Marks a SQLite file as a Headroom store: "HDRM".
inline constexpr int kApplicationId = 0x4844524D;

/// Takes a store from one format to the next.
struct SchemaStep {
    /// It sees the tables as the step before left them, so it cannot use classes that expect the latest format.
    std::function<void(Database&, const WorkHooks&)> apply;
    /// Moves rows out of tables that it has left for that. It runs after the last step, so it can use any class.
    std::function<void(Database&, const WorkHooks&)> moveRows{};
    /// Whether summaries and derived windows must be made again. That is done once, after the last step.
    bool outdatesDerivedData = false;
};

/// The steps from an empty file on. A store's `user_version` is the number of steps that it has had. A released step is
/// never edited: add another.
std::span<const SchemaStep> schemaSteps();

/// Applies the steps that follow `version`. Use it inside a Transaction.
void upgradeSchema(Database& database, int version, const WorkHooks& hooks);

} // namespace headroom
