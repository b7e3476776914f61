#include "core/storage/charge_table.h"

#include "core/storage/database.h"
#include "core/storage/operation_table.h"

namespace headroom {
namespace {

std::string chargeSql(const char* moreColumns, const std::string& condition) {
    return std::string("SELECT start_timepoint, span, cost_cu_ms, activity, user, usage_kind") + moreColumns +
           " FROM counted_operation WHERE capacity = ? AND rank IN (" + operationRanks() +
           ") AND start_timepoint >= ? AND start_timepoint < ?" + condition;
}

Charge readCharge(Row& row) {
    const Timepoint start = row.timepoint();
    return {.smoothing = {start, start + Timepoints(row.integer())},
            .costCuMs = row.figure(),
            .activity = row.as<std::int32_t>(),
            .user = row.as<std::int32_t>(),
            .kind = row.as<UsageKind>()};
}

/// As it is stored for each day.
struct LabelledActivation {
    std::int32_t label = kNoLabel;
    Activation activation;
};

/// Joins the parts of each activation.
class ActivationList {
public:
    void add(std::int32_t label, Activation part) {
        Activation& whole = byLabel_.try_emplace(label, part).first->second;
        whole.firstCharged = std::min(whole.firstCharged, part.firstCharged);
        whole.lastCharged = std::max(whole.lastCharged, part.lastCharged);
    }
    std::vector<LabelledActivation> all() const {
        std::vector<LabelledActivation> list;
        list.reserve(byLabel_.size());
        for (const auto& [label, activation] : byLabel_)
            list.push_back({.label = label, .activation = activation});
        return list;
    }

private:
    std::map<std::int32_t, Activation> byLabel_;
};

class CostSums {
public:
    void add(std::int32_t id, double costCuMs) {
        CostSum& sum = byId_[id];
        sum.id = id;
        ++sum.operations;
        sum.costCuMs += costCuMs;
    }
    std::vector<CostSum> all() const {
        std::vector<CostSum> list;
        list.reserve(byId_.size());
        for (const auto& [id, sum] : byId_)
            list.push_back(sum);
        return list;
    }

private:
    std::unordered_map<std::int32_t, CostSum> byId_;
};

} // namespace

OperationNames OperationNames::load(Database& database) {
    OperationNames names;
    database.forEachRow("SELECT * FROM activity", [&](Row& row) {
        const auto id = row.as<std::int32_t>();
        readActivity(row, names.activities[id]);
    });
    database.forEachRow("SELECT id, text FROM label", [&](Row& row) {
        const auto id = row.as<std::int32_t>();
        names.labels[id] = row.bytes();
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
        chargeSql(", status, started_ms, duration_ms, delay_ms, base_cu, activation", ""),
        [&](Row& row) {
            Charge charge = readCharge(row);
            charge.status = row.as<std::int32_t>();
            charge.startedAt = row.instant();
            charge.durationMs = row.figure();
            charge.delayMs = row.figure();
            charge.baseCu = row.figure();
            charge.activation = row.as<std::int32_t>();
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

std::vector<Activation> ChargeTable::activations() const {
    std::vector<LabelledActivation> parts;
    database_.forEachRow(
        "SELECT activations FROM operation_day WHERE capacity = ?", [&](Row& row) { row.appendBlobTo(parts); },
        capacity_);
    ActivationList joined;
    for (const LabelledActivation& part : parts)
        joined.add(part.label, part.activation);
    std::vector<Activation> found;
    std::ranges::transform(joined.all(), std::back_inserter(found), &LabelledActivation::activation);
    std::ranges::sort(found, {}, [](const Activation& one) { return std::pair(one.firstCharged, one.lastCharged); });
    return found;
}

void ChargeTable::refreshSums(TimeRange starts) const {
    // Operation events change whether the Metrics app's operations count for an hour around them.
    constexpr Timepoints kReach = 1h;
    const TimeRange reach = TimeRange{starts.start - kReach, starts.end + kReach}.widenedTo(kTimepointsPerDay);
    database_.run("DELETE FROM operation_day WHERE capacity = ? AND day BETWEEN ? AND ?", capacity_, dayOf(reach.start),
                  dayOf(reach.last()));
    for (const Day day : daysWithRows(reach))
        writeSums(day);
}

std::vector<Day> ChargeTable::daysWithRows(TimeRange starts) const {
    const std::string firstStartSql =
        "SELECT min(first) FROM (SELECT (SELECT min(start_timepoint) FROM operation WHERE capacity = ?1"
        " AND rank = value AND start_timepoint >= ?2) AS first FROM json_each('[" +
        operationRanks() + "]')) WHERE first < ?3";
    std::vector<Day> found;
    while (const auto first = database_.integer(firstStartSql, capacity_, starts.start, starts.end)) {
        found.push_back(dayOf(timepointAt(static_cast<std::int32_t>(*first))));
        starts.start = TimeRange::of(found.back()).end;
    }
    return found;
}

void ChargeTable::writeSums(Day day) const {
    CostSums byActivity;
    CostSums byUser;
    ActivationList activations;
    bool hasCharges = false;
    const TimeRange starts = TimeRange::of(day);
    database_.forEachRow(
        chargeSql(", activation", ""),
        [&](Row& row) {
            hasCharges = true;
            const Charge charge = readCharge(row);
            const Timepoint start = charge.smoothing.start;
            if (const auto label = row.as<std::int32_t>(); label != kNoLabel)
                activations.add(label, {.firstCharged = start, .lastCharged = start});
            if (isBillable(charge.kind) && charge.costCuMs != 0) {
                byActivity.add(charge.activity, charge.costCuMs);
                byUser.add(charge.user, charge.costCuMs);
            }
        },
        capacity_, starts.start, starts.end);
    if (hasCharges)
        database_.run("INSERT INTO operation_day VALUES (?, ?, ?, ?, ?)", capacity_, day, Blob::of(byActivity.all()),
                      Blob::of(byUser.all()), Blob::of(activations.all()));
}

} // namespace headroom
