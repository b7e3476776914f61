#pragma once

#include <QString>

#include <functional>

namespace headroom {

/// Hears what long work is doing and the share of it that is done, on the thread that does the work.
using ProgressSink = std::function<void(const QString& doing, double done)>;

/// The share done of work whose length cannot be told.
inline constexpr double kUnknownShare = -1;

} // namespace headroom
