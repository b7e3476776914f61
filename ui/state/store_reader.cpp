#include "ui/state/store_reader.h"

namespace headroom {

const History& Reading::history(CapacityKey capacity, SpikePolicy policy) {
    if (const std::int64_t revision = store_.revision(); revision != std::exchange(revision_, revision))
        histories_.clear();
    if (const auto kept = histories_.find(capacity); kept != histories_.end() && kept->second.policy() == policy)
        return kept->second;
    histories_.erase(capacity);
    for (const Capacity& stored : store_.capacities()) {
        if (stored.key == capacity)
            return histories_.try_emplace(capacity, store_, stored, policy).first->second;
    }
    throw Cancelled();
}

StoreReader::StoreReader() {
    pool_.setMaxThreadCount(1);
}

StoreReader::~StoreReader() {
    pool_.clear();
    pool_.waitForDone();
}

void StoreReader::open(const QString& path) {
    path_ = path;
}

void StoreReader::submit(Work work, std::stop_token stop, std::function<void(const std::function<void()>&)> finished) {
    ++unfinished_;
    pool_.start([this, path = path_, work = std::move(work), stop = std::move(stop), finished = std::move(finished)] {
        std::function<void()> deliver;
        QString failure;
        try {
            throwIfStopped(stop);
            if (!reading_ || reading_->store().path() != path)
                reading_ = std::make_unique<Reading>(path);
            const Snapshot snapshot(reading_->store());
            deliver = work(*reading_, stop);
        } catch (const Cancelled&) {
        } catch (const std::exception& error) {
            failure = explain(error);
        }
        QMetaObject::invokeMethod(this, [=, this] {
            finished(path == path_ ? deliver : nullptr);
            --unfinished_;
            if (!failure.isEmpty())
                emit failed(failure);
        });
    });
}

LatestRead::LatestRead(StoreReader& reader, Overtaken overtaken) : reader_(reader), overtaken_(overtaken) {}

LatestRead::~LatestRead() {
    stop_.request_stop();
    *alive_ = false;
}

void LatestRead::cancel() {
    waiting_ = nullptr;
    stop_.request_stop();
}

void LatestRead::enqueue(StoreReader::Work work) {
    waiting_ = std::move(work);
    if (!running_)
        startNext();
    else if (overtaken_ == Overtaken::Dropped)
        stop_.request_stop();
}

void LatestRead::startNext() {
    running_ = static_cast<bool>(waiting_);
    if (!running_)
        return;
    stop_ = {};
    reader_.submit(std::exchange(waiting_, nullptr), stop_.get_token(),
                   [this, alive = alive_](const std::function<void()>& deliver) {
                       if (!*alive)
                           return;
                       const bool wanted = deliver && !stop_.stop_requested();
                       startNext(); // The next read overlaps the drawing of this one.
                       if (wanted)
                           deliver();
                   });
}

} // namespace headroom
