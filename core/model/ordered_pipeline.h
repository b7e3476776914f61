#pragma once

#include "core/model/error.h"
#include "core/model/threads.h"

#include <QScopeGuard>
#include <QThreadPool>

#include <condition_variable>
#include <deque>
#include <future>

namespace headroom {

/// Runs three stages at once, in bounded memory: `produce` on a thread of its own, the tasks that it submits on a pool,
/// and `consume` on the calling thread, in the order of submission. An exception in any stage stops the others, and is
/// thrown here once the results before it are consumed.
template <class Result, class Produce, class Consume>
void runOrderedPipeline(Produce produce, const Consume& consume) {
    QThreadPool pool;
    constexpr std::size_t kWaitingPerThread = 4;
    constexpr std::size_t kWaitingBesides = 16;
    pool.setMaxThreadCount(threadsForOneJob());
    const auto mostWaiting = static_cast<std::size_t>(pool.maxThreadCount()) * kWaitingPerThread + kWaitingBesides;
    std::mutex mutex;
    std::condition_variable_any changed;
    std::deque<std::future<Result>> waiting;
    bool produced = false;
    // The pool waits for its tasks too, but where ThreadSanitizer cannot see it.
    const auto awaitUnconsumed = qScopeGuard([&] { std::ranges::for_each(waiting, &std::future<Result>::wait); });

    std::stop_source producerStop;
    std::future<void> producer = startThread([&, stop = producerStop.get_token()] {
        const auto submit = [&](auto work) {
            auto task = std::make_shared<std::packaged_task<Result()>>(std::move(work));
            std::unique_lock lock(mutex);
            changed.wait(lock, stop, [&] { return waiting.size() < mostWaiting; });
            throwIfStopped(stop);
            waiting.push_back(task->get_future());
            lock.unlock();
            pool.start([task, &mutex] {
                // The pool orders the hand-over too, but where ThreadSanitizer cannot see it.
                std::unique_lock handOver(mutex);
                handOver.unlock();
                (*task)();
            });
            changed.notify_all();
        };
        const auto announceEnd = qScopeGuard([&] {
            const std::scoped_lock lock(mutex);
            produced = true;
            changed.notify_all();
        });
        produce(submit);
    });
    const auto stopProducer = qScopeGuard([&] { producerStop.request_stop(); });

    for (;;) {
        std::unique_lock lock(mutex);
        changed.wait(lock, [&] { return produced || !waiting.empty(); });
        if (waiting.empty())
            break;
        std::future<Result> next = std::move(waiting.front());
        waiting.pop_front();
        lock.unlock();
        changed.notify_all();
        consume(next.get());
    }
    producer.get();
}

} // namespace headroom
