#include "core/storage/write_group.h"

#include "core/storage/capacity_changes.h"
#include "core/storage/database.h"
#include "core/storage/derived_windows.h"
#include "core/storage/operations/daily_sums.h"

#include <QScopeGuard>

#include <ranges>

namespace headroom {
namespace {

constexpr auto kLongestGroup = 2s;
/// Over all capacities. Deriving this much takes about a second, and a tiny file can span years.
constexpr Timepoints kMostTimeOutdated = 400 * kTimepointsPerDay;

/// In time order. Those that lie so near each other that the same days would be derived twice are joined.
std::vector<TimeRange> joinedWhereNear(std::vector<TimeRange> ranges) {
    std::ranges::sort(ranges, {}, &TimeRange::start);
    std::vector<TimeRange> joined;
    for (const TimeRange range : ranges) {
        if (!joined.empty() && range.start <= joined.back().end + kReachOfAChange)
            joined.back() = joined.back().joined(range);
        else
            joined.push_back(range);
    }
    return joined;
}

} // namespace

WriteGroup::Member::Member(WriteGroup& group, const std::stop_token& stop, const std::function<void()>& onWait)
    : group_(group), isFirst_(!group.transaction_), outdatedBefore_(group.outdated_) {
    group.throwIfLost();
    if (isFirst_) {
        group.transaction_.emplace(group.store_, stop, onWait);
        group.due_ = QDeadlineTimer(kLongestGroup);
    } else {
        group.store_.database().run("SAVEPOINT member");
    }
}

WriteGroup::Member::~Member() {
    if (isKept_)
        return;
    if (isFirst_) {
        group_.drop();
        return;
    }
    group_.names_.forget();
    group_.outdated_ = std::move(outdatedBefore_);
    SQLite::Database& connection = group_.store_.database().connection();
    if (connection.tryExec("ROLLBACK TO member; RELEASE member") != SQLITE_OK)
        connection.tryExec("ROLLBACK");
}

void WriteGroup::Member::keep() {
    if (!isFirst_)
        group_.store_.database().run("RELEASE member");
    isKept_ = true;
}

void WriteGroup::noteChanged(CapacityKey capacity, TimeRange events, const std::set<Day>& daysOfOperations) {
    Outdated& outdated = outdated_[capacity];
    outdated.sums.insert_range(daysOfOperations);
    if (events.empty())
        return;
    outdated.derivedWindows.push_back(events);
    outdated.derivedWindows = joinedWhereNear(std::move(outdated.derivedWindows));
}

void WriteGroup::catchUp(const std::stop_token& stop) {
    names_.forget();
    Database& database = store_.database();
    for (const auto& [capacity, outdated] : std::exchange(outdated_, {})) {
        DailySums(database, capacity).refresh(outdated.sums, stop);
        for (const TimeRange changed : outdated.derivedWindows)
            deriveWindows(database, capacity, changed, stop);
        noteChange(database, capacity);
    }
}

bool WriteGroup::isDue() const {
    std::int64_t outdatedTimepoints = 0;
    for (const Outdated& outdated : outdated_ | std::views::values) {
        for (const TimeRange range : outdated.derivedWindows)
            outdatedTimepoints += std::max(range.length(), Timepoints(kTimepointsPerDay)).count();
    }
    return transaction_ && (due_.hasExpired() || outdatedTimepoints > kMostTimeOutdated.count() || isLost());
}

void WriteGroup::commit(const std::stop_token& stop) {
    if (!transaction_)
        return;
    const auto end = qScopeGuard([this] { drop(); });
    throwIfLost();
    catchUp(stop);
    transaction_->commit();
}

bool WriteGroup::isLost() const {
    return transaction_ && sqlite3_get_autocommit(store_.database().connection().getHandle()) != 0;
}

void WriteGroup::throwIfLost() const {
    if (isLost())
        throw SQLite::Exception("rolled back", SQLITE_IOERR);
}

void WriteGroup::drop() {
    names_.forget();
    outdated_.clear();
    transaction_.reset();
}

} // namespace headroom
