#pragma once

#include "core/model/error.h"

#include <QString>

#include "core/model/error.h"
#include <functional>
#include <stop_token>

namespace headroom {

/// Hears what long work is doing and the share of it that is done, on the thread that does the work.
using ProgressSink = std::function<void(const QString& doing, double done)>;

/// The share done of work whose length cannot be told.
inline constexpr double kUnknownShare = -1;

constexpr double shareDone(std::size_t done, std::size_t all) {
    return static_cast<double>(done) / static_cast<double>(all);
}

/// Lets a caller follow long work, and stop it.
struct WorkHooks {
    ProgressSink progress{};
    std::stop_token stop{};

    /// Throws Cancelled if the work was asked to stop.
    void announce(const QString& doing, double done) const {
        throwIfStopped(stop);
        if (progress)
            progress(doing, done);
    }
};

} // namespace headroom
