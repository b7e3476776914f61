#pragma once

#include "core/model/progress.h"
#include "core/storage/store.h"
#include "ui/state/worker.h"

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

    /// Has to call `proceed` on the GUI thread, at once or later.
    using Interlude = std::function<void(const std::function<void()>& proceed)>;

    TaskRunner() = default;
    ~TaskRunner() override;
    TaskRunner(const TaskRunner&) = delete;
    TaskRunner& operator=(const TaskRunner&) = delete;

    /// What happens between the end of each task's work and its follow-up.
    void setBeforeFollowUp(Interlude interlude) { beforeFollowUp_ = std::move(interlude); }

    void start(const QString& storePath, const QString& doing, Work work);
    /// Stops the running task and those that wait.
    void cancel();
    bool isIdle() const { return unfinished_ == 0; }

    /// From a task: runs `ask` on the GUI thread and waits for its answer.
    template <class Ask>
    auto askOnGuiThread(const Task& task, Ask ask) {
        const auto question = std::make_shared<std::packaged_task<decltype(ask())()>>(std::move(ask));
        auto answer = question->get_future();
        worker_.reply([question, stop = task.stop] {
            if (!stop.stop_requested())
                (*question)();
        });
        while (answer.wait_for(20ms) != std::future_status::ready)
            throwIfStopped(task.stop);
        return answer.get();
    }

signals:
    /// `done` is negative while the share is not known.
    void progressed(const QString& doing, double done);
    /// Comes before a task's own follow-up.
    void taskEnded();
    void failed(const QString& message);
    void cancelled();

private:
    /// On the worker's thread. Returns the follow-up.
    std::function<void()> perform(const Work& work, const QString& storePath, const std::stop_token& stop);
    void finish(const std::function<void()>& followUp);

    int unfinished_ = 0;
    std::stop_source stop_;
    Interlude beforeFollowUp_ = [](const std::function<void()>& proceed) { proceed(); };
    Worker worker_;
};

} // namespace headroom
