#include "core/storage/operation_reconciler.h"

#include "core/model/error.h"
#include "core/storage/database.h"
#include "core/storage/operation_table.h"
#include "core/storage/repeat_table.h"

namespace headroom {
namespace {

/// As the schema's indexes spell it.
constexpr const char* kSecondBegunSql = "coalesce(started_ms / 1000, start_timepoint * 30)";

/// The rank is written out, since a partial index is not used for a parameter.
std::string ofCapacityAnd(Source source) {
    return " WHERE capacity = ?1 AND rank = " + rankSql(source);
}

} // namespace

struct OperationReconciler::Grouping {
    Source source = Source::Events;
    /// Gives a row's group, as a number.
    std::string groupSql;
    std::int64_t firstGroup = 0;
    std::int64_t lastGroup = 0;
    /// Holds for a group whose counted rows may have one operation twice.
    std::string mayDoubleSql;
    void (*choose)(std::span<OperationVersion>) = nullptr;
};

OperationReconciler::OperationReconciler(Database& database, CapacityKey capacity, TimeRange starts)
    : database_(database), capacity_(capacity), counted_(database, capacity, OperationRows::Kind::Counted),
      superseded_(database, capacity, OperationRows::Kind::Superseded), starts_(starts) {
    for (const OperationRows* rows : {&counted_, &superseded_}) {
        database_.forEachRow(
            std::string("SELECT ") + kSecondBegunSql + " FROM " + rows->tableName() +
                ofCapacityAnd(Source::MetricsApp) + " AND start_timepoint >= ?2 AND start_timepoint < ?3",
            [&](Row& row) {
                const std::int64_t second = row.integer();
                firstAppSecond_ = std::min(firstAppSecond_, second);
                lastAppSecond_ = std::max(lastAppSecond_, second);
            },
            capacity_, starts.start, starts.end);
    }
}

OperationReconciler::Outcome OperationReconciler::run(const std::stop_token& stop) {
    reconcile({.source = Source::Events,
               .groupSql = "start_timepoint",
               .firstGroup = indexOf(starts_.start),
               .lastGroup = indexOf(starts_.last()),
               .mayDoubleSql = "sum(has_event_id) BETWEEN 1 AND count(*) - 1",
               .choose = chooseAmongEvents},
              stop);
    reconcile({.source = Source::MetricsApp,
               .groupSql = kSecondBegunSql,
               .firstGroup = firstAppSecond_,
               .lastGroup = lastAppSecond_,
               .mayDoubleSql = "count(*) > 1",
               .choose = chooseAmongAppRows},
              stop);
    return outcome_;
}

void OperationReconciler::reconcile(const Grouping& grouping, const std::stop_token& stop) {
    const auto groupsIn = [&](const OperationRows& rows) {
        return "SELECT " + grouping.groupSql + " FROM " + rows.tableName() + ofCapacityAnd(grouping.source) + " AND " +
               grouping.groupSql + " BETWEEN ?2 AND ?3";
    };
    std::vector<std::int64_t> groups;
    database_.forEachRow(
        groupsIn(superseded_) + " UNION " + groupsIn(counted_) + " GROUP BY 1 HAVING " + grouping.mayDoubleSql,
        [&](Row& row) { groups.push_back(row.integer()); }, capacity_, grouping.firstGroup, grouping.lastGroup);
    for (const std::int64_t group : groups) {
        throwIfStopped(stop);
        std::vector<OperationVersion> versions = versionsIn(grouping, group);
        grouping.choose(versions);
        applyChoice(versions);
    }
}

std::vector<OperationVersion> OperationReconciler::versionsIn(const Grouping& grouping, std::int64_t group) const {
    std::vector<OperationVersion> versions;
    for (const OperationRows* rows : {&counted_, &superseded_}) {
        const bool counted = rows == &counted_;
        database_.forEachRow(
            "SELECT o.*, s.text, a.* FROM " + rows->tableName() +
                " o CROSS JOIN label s ON s.id = o.status CROSS JOIN activity a ON a.id = o.activity" +
                ofCapacityAnd(grouping.source) + " AND " + grouping.groupSql + " = ?2" +
                (counted ? "" : " ORDER BY o.rowid"),
            [&](Row& row) {
                OperationVersion& version = versions.emplace_back();
                version.row = readOperationRow(row);
                version.status = row.bytes();
                row.skip(); // The activity's id.
                readActivity(row, version.activity);
                version.counted = counted;
            },
            capacity_, group);
    }
    return versions;
}

void OperationReconciler::applyChoice(std::span<const OperationVersion> versions) {
    std::vector<OperationRow> winners;
    for (const OperationVersion& version : versions) {
        if (version.chosen == version.counted)
            continue;
        outcome_.starts = outcome_.starts.joined(TimeRange::of(version.row.smoothing.start));
        if (version.chosen) {
            superseded_.remove(version.row);
            winners.push_back(version.row);
        }
    }
    for (const OperationVersion& version : versions) {
        if (version.counted && !version.chosen)
            supersede(version.row);
    }
    outcome_.gained += counted_.insert(winners);
}

void OperationReconciler::supersede(const OperationRow& row) {
    // A repeat stands for a copy of the row that counts, so each now needs a row of its own.
    std::vector<OperationRow> copies{row};
    for (const ImportId import : RepeatTable(database_, capacity_).takeImportsRepeating(row)) {
        copies.push_back(row);
        copies.back().import = import;
    }
    counted_.remove(row);
    superseded_.insert(copies);
    --outcome_.gained;
    const bool onlyLacksEventId = row.source == Source::Events && !row.hasEventId;
    if (!onlyLacksEventId)
        ++outcome_.replaced[row.import];
}

} // namespace headroom
