#pragma once

#include <span>

namespace headroom {

/// Marks a SQLite file as a Headroom store: "HDRM".
inline constexpr int kApplicationId = 0x4844524D;

/// The SQL that takes a store from each version to the next, starting from an empty file. A store's `user_version` is
/// the number of steps it has had. A released step is never edited: add another.
std::span<const char* const> schemaSteps();

} // namespace headroom
