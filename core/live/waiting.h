#pragma once

#include "core/model/error.h"
#include "core/model/timepoint.h"

#include <QEventLoop>

#include <condition_variable>
#include <mutex>

/// Waits that a request to stop ends with Cancelled.
namespace headroom {

inline void runUntilQuit(QEventLoop& loop, const std::stop_token& stop) {
    const std::stop_callback onStop(stop,
                                    [&] { QMetaObject::invokeMethod(&loop, &QEventLoop::quit, Qt::QueuedConnection); });
    loop.exec();
    throwIfStopped(stop);
}

inline void sleepFor(Milliseconds length, const std::stop_token& stop) {
    std::mutex mutex;
    std::unique_lock lock(mutex);
    std::condition_variable_any().wait_for(lock, stop, length, [] { return false; });
    throwIfStopped(stop);
}

} // namespace headroom
