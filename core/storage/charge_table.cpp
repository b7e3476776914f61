#include "core/storage/charge_table.h"

#include "core/storage/database.h"
#include "core/storage/operation_table.h"

namespace headroom {
namespace {

std::string chargeSql(const char* moreColumns, const std::string& condition) {
    return std::string("SELECT start_timepoint, span, cost_cu_ms, activity, user, usage_kind") + moreColumns +
           " FROM counted_operation WHERE capacity = ? AND rank IN (" + operationRanks() +
           ") AND start_timepoint >= ? AND "
           "start_timepoint < ?" +
           condition;
}

Charge readCharge(Row& row) {
    const Timepoint start = row.timepoint();
    return {{start, start + Timepoints(row.integer())},
            row.figure(),
            row.as<std::int32_t>(),
            row.as<std::int32_t>(),
            row.as<UsageKind>()};
}

} // namespace

OperationNames OperationNames::load(Database& database) {
    OperationNames names;
    database.forEachRow("SELECT * FROM activity",
                        [&](Row& row) { readActivity(row, names.activities[row.as<std::int32_t>()]); });
    database.forEachRow("SELECT id, text FROM label", [&](Row& row) {
        std::string& label = names.labels[row.as<std::int32_t>()];
        label = row.bytes();
    });
    return names;
}

void ChargeTable::forEach(TimeRange starts, const Visitor& visit) const {
    database_.forEachRow(
        chargeSql("", ""), [&](Row& row) { visit(readCharge(row)); }, capacity_, starts.start, starts.end);
}

void ChargeTable::forEachOf(Party party, const std::vector<std::int32_t>& ids, TimeRange starts,
                            const Visitor& visit) const {
    std::string list;
    for (const std::int32_t id : ids)
        list.append(list.empty() ? "" : ",").append(std::to_string(id));
    const std::string column = party == Party::User ? "user" : "activity";
    database_.forEachRow(
        chargeSql("", " AND " + column + " IN (SELECT value FROM json_each(?))"),
        [&](Row& row) { visit(readCharge(row)); }, capacity_, starts.start, starts.end, '[' + list + ']');
}

void ChargeTable::forEachInFull(TimeRange starts, const Visitor& visit) const {
    database_.forEachRow(
        chargeSql(", status, started_ms, duration_ms, delay_ms, base_cu", ""),
        [&](Row& row) {
            Charge charge = readCharge(row);
            charge.status = row.as<std::int32_t>();
            if (const double startedMs = row.figure(); isKnown(startedMs))
                charge.startedAt = instantAt(std::llround(startedMs));
            for (double* figure : {&charge.durationMs, &charge.delayMs, &charge.baseCu})
                *figure = row.figure();
            visit(charge);
        },
        capacity_, starts.start, starts.end);
}

std::vector<Day> ChargeTable::days(TimeRange range) const {
    std::vector<Day> found;
    database_.forEachRow(
        "SELECT day FROM operation_day WHERE capacity = ? AND day BETWEEN ? AND ? ORDER BY day",
        [&](Row& row) { found.push_back(row.day()); }, capacity_, dayOf(range.start), dayOf(range.last()));
    return found;
}

std::vector<CostSum> ChargeTable::sums(Party party, Day day) const {
    std::vector<CostSum> found;
    database_.forEachRow(
        "SELECT iif(?, by_user, by_activity) FROM operation_day WHERE capacity = ? AND day = ?",
        [&](Row& row) { row.appendBlobTo(found); }, party, capacity_, day);
    return found;
}

void ChargeTable::refreshSums(TimeRange starts) const {
    // Operation events change whether the Metrics app's operations count for an hour around them.
    const TimeRange reach =
        TimeRange{starts.start - Timepoints(120), starts.end + Timepoints(120)}.widenedTo(kTimepointsPerDay);
    database_.run("DELETE FROM operation_day WHERE capacity = ? AND day BETWEEN ? AND ?", capacity_, dayOf(reach.start),
                  dayOf(reach.last()));
    const auto nextStart = [&](Timepoint from) {
        return database_.integer(
            "SELECT min(first) FROM (SELECT (SELECT min(start_timepoint) FROM operation WHERE capacity = ?1"
            " AND rank = value AND start_timepoint >= ?2) AS first FROM json_each('[" +
                operationRanks() + "]')) WHERE first < ?3",
            capacity_, from, reach.end);
    };
    for (auto next = nextStart(reach.start); next;) {
        const Day day = dayOf(timepointAt(static_cast<std::int32_t>(*next)));
        std::array<std::unordered_map<std::int32_t, CostSum>, 2> byParty;
        forEach(TimeRange::of(day), [&](const Charge& charge) {
            if (!isBillable(charge.kind) || charge.costCuMs == 0)
                return;
            for (auto [sums, id] :
                 {std::pair(&byParty.front(), charge.activity), std::pair(&byParty.back(), charge.user)}) {
                CostSum& sum = (*sums)[id];
                sum = {id, sum.operations + 1, sum.costCuMs + charge.costCuMs};
            }
        });
        std::array<std::vector<CostSum>, 2> lists;
        for (std::size_t party = 0; party < lists.size(); ++party)
            std::ranges::transform(byParty[party], std::back_inserter(lists[party]),
                                   [](const auto& entry) { return entry.second; });
        database_.run("INSERT INTO operation_day VALUES (?, ?, ?, ?)", capacity_, day, Blob::of(lists.front()),
                      Blob::of(lists.back()));
        next = nextStart(TimeRange::of(day).end);
    }
}

} // namespace headroom
