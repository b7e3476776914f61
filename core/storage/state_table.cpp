#include "core/storage/state_table.h"

#include "core/storage/database.h"

#include <functional>
#include <ranges>

namespace headroom {
namespace {

/// What `make` makes of each event, by time and then by arrival. SQLite would sort them all to break the rare ties.
auto readInOrder(Database& database, CapacityKey capacity, const auto& make) {
    using Made = decltype(make(Instant(), std::string_view(), std::string_view()));
    struct Placed {
        std::pair<Instant, std::int64_t> place;
        Made made;
    };
    std::vector<Placed> all;
    database.forEachRow(
        "SELECT at_ms, rowid, state, reason FROM state_change WHERE capacity = ? ORDER BY at_ms",
        [&](Row& row) {
            const Instant at = instantAt(row.integer());
            const std::int64_t arrival = row.integer();
            const std::string_view state = row.bytes();
            const std::string_view reason = row.bytes();
            all.push_back({.place = {at, arrival}, .made = make(at, state, reason)});
        },
        capacity);
    if (!std::ranges::is_sorted(all, {}, &Placed::place))
        std::ranges::sort(all, {}, &Placed::place);
    return std::vector<Made>(std::from_range, all | std::views::as_rvalue | std::views::transform(&Placed::made));
}

/// Thousands of events have a handful of wordings, which are each read once.
class StateMeanings {
public:
    Condition of(Instant at, std::string_view state, std::string_view reason) {
        const auto isWordedSo = [&](const Meaning& each) {
            return each.change.reason == reason && each.change.state == state;
        };
        if (const auto known = std::ranges::find_if(known_, isWordedSo); known != known_.end()) {
            Condition condition = known->condition;
            condition.since = timepointOf(at);
            return condition;
        }
        const StateChange change{.at = at, .state = std::string(state), .reason = std::string(reason)};
        const Condition condition = conditionOf(change);
        if (known_.size() < kMostKept)
            known_.push_back({.change = change, .condition = condition});
        return condition;
    }

private:
    static constexpr std::size_t kMostKept = 32;
    struct Meaning {
        StateChange change;
        Condition condition;
    };

    std::vector<Meaning> known_;
};

} // namespace

bool StateTable::add(const StateChange& change, ImportId import) const {
    return database_.run("INSERT OR IGNORE INTO state_change VALUES (?, ?, ?, ?, ?)", capacity_, change.at,
                         change.state, change.reason, import) > 0;
}

std::vector<StateChange> StateTable::changes() const {
    return readInOrder(database_, capacity_, [](Instant at, std::string_view state, std::string_view reason) {
        return StateChange{.at = at, .state = std::string(state), .reason = std::string(reason)};
    });
}

StateLog StateTable::log() const {
    StateMeanings meanings;
    StateLog log;
    for (const Condition& condition : readInOrder(database_, capacity_, std::bind_front(&StateMeanings::of, &meanings)))
        log.add(condition);
    return log;
}

} // namespace headroom
