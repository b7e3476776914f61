#pragma once

#include "core/model/progress.h"
#include "core/storage/store.h"

#include <QObject>
#include <QThreadPool>

#include <future>

namespace headroom {

/// What a task works with, on the runner's thread.
struct Task {
    Store& store;
    std::stop_token stop;
    ProgressSink progress;
};

/// Runs long work, such as imports and exports, in the background and in turn, with progress and cancel.
class TaskRunner : public QObject {
    Q_OBJECT

public:
    /// Returns what to do on the GUI thread afterwards, if anything.
    using Work = std::function<std::function<void()>(const Task&)>;

    TaskRunner();
    ~TaskRunner() override;

    void start(const QString& storePath, const QString& doing, Work work);
    /// Stops the running task and those that wait.
    void cancel();
    bool isIdle() const { return unfinished_ == 0; }

    /// From a task: runs `ask` on the GUI thread and waits for its answer.
    template <class Ask>
    auto askOnGuiThread(const Task& task, Ask ask) {
        const auto question = std::make_shared<std::packaged_task<decltype(ask())()>>(std::move(ask));
        auto answer = question->get_future();
        QMetaObject::invokeMethod(this,
                                  [question, stop = task.stop] { stop.stop_requested() ? void() : (*question)(); });
        while (answer.wait_for(20ms) != std::future_status::ready)
            throwIfStopped(task.stop);
        return answer.get();
    }

signals:
    /// `done` is negative while the share is not known.
    void progressed(const QString& doing, double done);
    /// Comes before a task's own follow-up, so that this sees the changed store.
    void taskEnded();
    void failed(const QString& message);
    void cancelled();

private:
    int unfinished_ = 0;
    std::stop_source stop_;
    QThreadPool pool_;
};

} // namespace headroom
