#pragma once

#include "core/history/history_cache.h"
#include "ui/state/worker.h"

namespace headroom {

/// What a background read works with. It belongs to the reader's thread.
class Reading {
public:
    explicit Reading(const QString& path) : store_(path) { begin(); }

    Store& store() { return store_; }
    /// Call it first in each Snapshot. It drops what is kept of capacities that have changed.
    void begin();
    const std::vector<Capacity>& capacities() const { return capacities_; }
    /// Kept until its capacity changes. Throws Cancelled if the capacity is gone, since the views will hear of that.
    const History& history(CapacityKey capacity, SpikePolicy policy);
    HistorySource source(SpikePolicy policy);

private:
    Store store_;
    std::int64_t revision_ = -1;
    std::vector<Capacity> capacities_;
    HistoryCache histories_{store_};
};

/// A thread with a connection of its own, which runs reads one after another.
class StoreReader : public QObject {
    Q_OBJECT

public:
    /// What to do with a result, on the GUI thread.
    using Delivery = std::function<void()>;
    /// Runs on the reader's thread.
    using Work = std::function<Delivery(Reading&, const std::stop_token&)>;

    void open(const QString& path);
    /// `finished` runs on the GUI thread, and gets nothing if the work was stopped or failed.
    void submit(Work work, std::stop_token stop, std::function<void(const Delivery&)> finished);
    bool isIdle() const { return unfinished_ == 0; }

signals:
    void failed(const QString& message);

private:
    /// On the worker's thread. Gives nothing if the work was stopped or failed.
    Delivery perform(const Work& work, const QString& path, const std::stop_token& stop);

    QString path_;
    int unfinished_ = 0;
    /// Used by the worker's thread only.
    std::unique_ptr<Reading> reading_;
    Worker worker_;
};

/// A view's line to a reader. However fast requests come, one runs and only the newest waits.
class LatestRead {
public:
    enum class Overtaken : std::uint8_t {
        /// Stopped and dropped.
        Dropped,
        /// Still delivered, so that a drag shows progress even when each frame is outrun.
        Delivered,
    };

    explicit LatestRead(StoreReader& reader, Overtaken overtaken = Overtaken::Dropped);
    ~LatestRead();
    LatestRead(const LatestRead&) = delete;
    LatestRead& operator=(const LatestRead&) = delete;

    /// `read(Reading&, stop_token)` runs in the background, and `deliver` gets its result on the GUI thread.
    template <class Read, class Deliver>
    void request(const Read& read, const Deliver& deliver) {
        enqueue([=](Reading& reading, const std::stop_token& stop) -> StoreReader::Delivery {
            using Result = decltype(read(reading, stop));
            const auto result = std::make_shared<Result>(read(reading, stop));
            return [deliver, result] { deliver(std::move(*result)); };
        });
    }
    /// Nothing that was requested so far is delivered.
    void cancel();
    bool isBusy() const { return running_; }

private:
    void enqueue(StoreReader::Work work);
    void startNext();

    StoreReader& reader_;
    Overtaken overtaken_;
    StoreReader::Work waiting_;
    bool running_ = false;
    std::stop_source stop_;
    std::shared_ptr<bool> alive_ = std::make_shared<bool>(true);
};

} // namespace headroom
