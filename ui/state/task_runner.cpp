#include "ui/state/task_runner.h"

#include <QDeadlineTimer>

namespace headroom {

TaskRunner::TaskRunner() {
    pool_.setMaxThreadCount(1);
}

TaskRunner::~TaskRunner() {
    cancel();
    pool_.waitForDone();
}

void TaskRunner::cancel() {
    std::exchange(stop_, {}).request_stop();
}

void TaskRunner::start(const QString& storePath, const QString& doing, Work work) {
    if (unfinished_++ == 0)
        emit progressed(doing, -1);
    pool_.start([this, storePath, work = std::move(work), stop = stop_.get_token()] {
        QDeadlineTimer quiet(0);
        const auto progress = [&](const QString& step, double done) {
            if (!quiet.hasExpired())
                return;
            quiet.setRemainingTime(50);
            QMetaObject::invokeMethod(this, [=, this] { emit progressed(step, done); });
        };
        std::function<void()> followUp;
        try {
            throwIfStopped(stop);
            Store store(storePath, Store::IfMissing::Create, {.progress = progress, .stop = stop});
            followUp = work({store, stop, progress});
        } catch (const Cancelled&) {
            followUp = [this] { emit cancelled(); };
        } catch (const std::exception& error) {
            followUp = [this, message = explain(error)] { emit failed(message); };
        }
        QMetaObject::invokeMethod(this, [this, followUp] {
            --unfinished_;
            emit taskEnded();
            if (followUp)
                followUp();
        });
    });
}

} // namespace headroom
