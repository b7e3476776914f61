#pragma once

#include <QObject>
#include <QThread>

#include <condition_variable>
#include <deque>
#include <functional>
#include <memory>
#include <mutex>

namespace headroom {

/// A thread that runs jobs in turn, and their way back to the GUI thread. All of it passes through one std::mutex,
/// because ThreadSanitizer cannot see the locks inside Qt's thread pools and queued calls.
class Worker : public QObject {
public:
    using Job = std::function<void()>;

    Worker() = default;
    /// Drops the jobs that wait, and waits for the one that runs. So declare a worker after all that its jobs use.
    ~Worker() override;
    Worker(const Worker&) = delete;
    Worker& operator=(const Worker&) = delete;

    /// From the GUI thread. The job must not throw.
    void start(Job job);
    /// From a job: runs `reply` on the GUI thread, unless the worker is gone by then.
    void reply(Job reply);

private:
    void runJobs();
    /// Waits for one. Empty once the worker is ending.
    Job nextJob();
    void customEvent(QEvent* event) override;

    std::mutex mutex_;
    std::condition_variable wakeUp_;
    std::deque<Job> jobs_;
    std::deque<Job> replies_;
    bool ending_ = false;
    /// Started by the first job.
    std::unique_ptr<QThread> thread_;
};

} // namespace headroom
