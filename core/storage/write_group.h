#pragma once

#include "core/storage/operations/name_writer.h"
#include "core/storage/store.h"

#include <QDeadlineTimer>

#include <set>

namespace headroom {

/// Lets imports that follow each other share a transaction. Names are then read, and each day is summed, derived and
/// synced to disk, once for all of them. What is not committed is dropped.
class WriteGroup {
    /// What a capacity's new events have left out of date.
    struct Outdated {
        std::set<Day> sums;
        std::vector<TimeRange> derivedWindows;
    };
    using OutdatedByCapacity = std::map<CapacityKey, Outdated>;

public:
    /// One import. Unless it is kept, it is taken out again, and the earlier ones stay.
    class Member {
    public:
        /// The group's first waits its turn while another program writes, calling `onWait` meanwhile.
        explicit Member(WriteGroup& group, const std::stop_token& stop = {}, const std::function<void()>& onWait = {});
        ~Member();
        Member(const Member&) = delete;
        Member& operator=(const Member&) = delete;

        WriteGroup& group() const { return group_; }
        void keep();

    private:
        WriteGroup& group_;
        bool isFirst_;
        bool isKept_ = false;
        OutdatedByCapacity outdatedBefore_;
    };

    explicit WriteGroup(Store& store) : store_(store), names_(store.database()) {}

    Store& store() const { return store_; }
    NameWriters& names() { return names_; }
    /// `events` is empty if only the capacity's daily totals have changed.
    void noteChanged(CapacityKey capacity, TimeRange events, const std::set<Day>& daysOfOperations);
    /// Does the work that has been put off. Call it before editing the store in any other way.
    void catchUp(const std::stop_token& stop);

    /// Whether to commit now: others have waited long enough, much work has been put off, or it cannot go on.
    bool isDue() const;
    /// If it throws, none of the group's imports is stored. Either way, a new group may follow.
    void commit(const std::stop_token& stop = {});

private:
    /// After a full disk or an I/O error, SQLite may have dropped the whole transaction.
    bool isLost() const;
    void throwIfLost() const;
    void drop();

    Store& store_;
    NameWriters names_;
    OutdatedByCapacity outdated_;
    std::optional<Transaction> transaction_;
    QDeadlineTimer due_;
};

} // namespace headroom
