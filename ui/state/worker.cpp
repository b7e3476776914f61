#include "ui/state/worker.h"

#include <QCoreApplication>

namespace headroom {

Worker::~Worker() {
    std::unique_lock lock(mutex_);
    ending_ = true;
    wakeUp_.notify_one();
    lock.unlock();
    if (thread_)
        thread_->wait();
    lock.lock(); // Tells ThreadSanitizer that the thread has finished.
}

void Worker::start(Job job) {
    const std::scoped_lock lock(mutex_);
    jobs_.push_back(std::move(job));
    wakeUp_.notify_one();
    if (!thread_) {
        thread_.reset(QThread::create(&Worker::runJobs, this));
        thread_->start();
    }
}

void Worker::reply(Job reply) {
    const std::scoped_lock lock(mutex_);
    replies_.push_back(std::move(reply));
    QCoreApplication::postEvent(this, new QEvent(QEvent::User));
}

void Worker::runJobs() {
    while (const Job job = nextJob())
        job();
}

Worker::Job Worker::nextJob() {
    std::unique_lock lock(mutex_);
    wakeUp_.wait(lock, [this] { return ending_ || !jobs_.empty(); });
    if (ending_)
        return {};
    Job job = std::move(jobs_.front());
    jobs_.pop_front();
    return job;
}

// Each reply has an event of its own, so that one which opens a dialog does not hold up the rest.
void Worker::customEvent(QEvent*) {
    std::unique_lock lock(mutex_);
    const Job reply = std::move(replies_.front());
    replies_.pop_front();
    lock.unlock();
    reply();
}

} // namespace headroom
