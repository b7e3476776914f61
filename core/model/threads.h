#pragma once

#include <QThread>

#include <algorithm>
#include <future>

namespace headroom {

/// How many threads may share one job. More would wait for the one that stores their work, or hold too much memory.
inline int threadsForOneJob() {
    constexpr int kMostThreads = 6;
    return std::clamp(QThread::idealThreadCount(), 1, kMostThreads);
}

/// Runs `work` on a new thread. The future of its result waits for it when it is destroyed.
///
/// The work is held back until the thread has been made. On Windows, GCC's runtime reads a new thread's handle from
/// memory that the thread frees when it ends, so a quick one could not be joined, and the program aborted.
template <class Work>
[[nodiscard]] auto startThread(Work work) {
    std::promise<void> made;
    auto running = std::async(std::launch::async, [work = std::move(work), isMade = made.get_future()]() mutable {
        isMade.wait();
        return work();
    });
    made.set_value();
    return running;
}

} // namespace headroom
