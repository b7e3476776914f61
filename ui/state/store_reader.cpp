#include "ui/state/store_reader.h"

#include "core/storage/stoppable_read.h"

namespace headroom {

void Reading::begin() {
    if (const std::int64_t revision = store_.revision(); revision != revision_) {
        capacities_ = store_.capacities();
        revision_ = revision;
        histories_.keepOnly(capacities_);
    }
}

const History& Reading::history(CapacityKey capacity, SpikePolicy policy) {
    const auto stored = std::ranges::find(capacities_, capacity, &Capacity::key);
    if (stored == capacities_.end())
        throw Cancelled();
    return histories_.historyOf(*stored, policy);
}

HistorySource Reading::source(SpikePolicy policy) {
    return [this, policy](const Capacity& capacity) -> const History& { return history(capacity.key, policy); };
}

void StoreReader::open(const QString& path) {
    path_ = path;
}

void StoreReader::submit(Work work, std::stop_token stop, std::function<void(const Delivery&)> finished) {
    ++unfinished_;
    worker_.start([this, path = path_, work = std::move(work), stop = std::move(stop), finished = std::move(finished)] {
        worker_.reply([this, path, finished, deliver = perform(work, path, stop)] {
            const bool isSameStore = path == path_;
            finished(isSameStore ? deliver : nullptr);
            --unfinished_;
        });
    });
}

StoreReader::Delivery StoreReader::perform(const Work& work, const QString& path, const std::stop_token& stop) {
    try {
        throwIfStopped(stop);
        if (!reading_ || reading_->store().path() != path)
            reading_ = std::make_unique<Reading>(path);
        Delivery delivery;
        readStoppably(reading_->store(), stop, [&] {
            reading_->begin();
            delivery = work(*reading_, stop);
        });
        return delivery;
    } catch (const Cancelled&) {
    } catch (const std::exception& error) {
        worker_.reply([this, message = explain(error)] { emit failed(message); });
    }
    return {};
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
                   [this, alive = alive_](const StoreReader::Delivery& deliver) {
                       if (!*alive)
                           return;
                       const bool wanted = deliver && !stop_.stop_requested();
                       startNext(); // The next read overlaps the drawing of this one.
                       if (wanted)
                           deliver();
                   });
}

} // namespace headroom
