#include "ui/state/task_runner.h"

#include <QDeadlineTimer>

namespace headroom {
namespace {

constexpr auto kTimeBetweenProgress = 50ms;

} // namespace

TaskRunner::~TaskRunner() {
    cancel();
}

void TaskRunner::cancel() {
    stop_.request_stop();
    stop_ = {};
}

void TaskRunner::start(const QString& storePath, const QString& doing, Work work) {
    const bool wasIdle = isIdle();
    ++unfinished_;
    if (wasIdle)
        emit progressed(doing, kUnknownShare);
    worker_.start([this, storePath, work = std::move(work), stop = stop_.get_token()] {
        worker_.reply([this, followUp = perform(work, storePath, stop)] {
            beforeFollowUp_([this, followUp] { finish(followUp); });
        });
    });
}

std::function<void()> TaskRunner::perform(const Work& work, const QString& storePath, const std::stop_token& stop) {
    QDeadlineTimer quiet(0);
    const auto progress = [&](const QString& step, double done) {
        if (!quiet.hasExpired())
            return;
        quiet.setRemainingTime(kTimeBetweenProgress);
        worker_.reply([=, this] { emit progressed(step, done); });
    };
    try {
        throwIfStopped(stop);
        Store store(storePath, Store::IfMissing::Create, {.progress = progress, .stop = stop});
        return work({.store = store, .stop = stop, .progress = progress});
    } catch (const Cancelled&) {
        return [this] { emit cancelled(); };
    } catch (const std::exception& error) {
        return [this, message = explain(error)] { emit failed(message); };
    }
}

void TaskRunner::finish(const std::function<void()>& followUp) {
    --unfinished_;
    emit taskEnded();
    if (followUp)
        followUp();
}

} // namespace headroom
