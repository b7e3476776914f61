#include "core/storage/mark_table.h"

#include "core/model/text.h"
#include "core/storage/database.h"
#include "core/storage/store.h"
#include "core/storage/totals/total_blocks.h"

#include <QJsonDocument>

namespace headroom {
namespace {

void putMark(Store& store, const QString& source, const QJsonObject& mark) {
    store.database().run("INSERT OR REPLACE INTO source_mark VALUES (?, ?)", source,
                         QJsonDocument(mark).toJson(QJsonDocument::Compact).toStdString());
}

} // namespace

QJsonObject markOf(Store& store, const QString& source) {
    QJsonObject mark;
    store.database().forEachRow(
        "SELECT mark FROM source_mark WHERE source = ?",
        [&](Row& row) { mark = QJsonDocument::fromJson(QByteArrayView(row.bytes()).toByteArray()).object(); }, source);
    return mark;
}

void setMark(Store& store, const QString& source, const QJsonObject& mark, const std::stop_token& stop) {
    editMark(store, source, [&](QJsonObject& stored) { stored = mark; }, stop);
}

void setMarks(Store& store, const std::map<QString, QJsonObject>& marks, const std::stop_token& stop) {
    if (marks.empty())
        return;
    Transaction transaction(store, stop);
    for (const auto& [source, mark] : marks)
        putMark(store, source, mark);
    transaction.commit();
}

void editMark(Store& store, const QString& source, const std::function<void(QJsonObject&)>& edit,
              const std::stop_token& stop) {
    Transaction transaction(store, stop);
    const QJsonObject before = markOf(store, source);
    QJsonObject mark = before;
    edit(mark);
    if (mark == before)
        return;
    putMark(store, source, mark);
    transaction.commit();
}

void markTotalsForSyncAgain(Database& database, ImportId import) {
    database.run(
        "INSERT INTO source_gap SELECT NULL, source, c.id, min(s.start_timepoint), max(s.end_timepoint)"
        " FROM source_mark, total_version v JOIN total_shelf s USING (key) JOIN capacity c ON c.key = v.key >> ?"
        " WHERE source = ? AND import_id = ? GROUP BY c.id",
        TotalsShelf::kCapacityShift, QString(kMetricsAppSource), import);
}

void markForSyncAgain(Database& database, CapacityKey capacity, TimeRange range) {
    database.run("INSERT INTO source_gap SELECT NULL, source, id, ?, ? FROM source_mark, capacity"
                 " WHERE source LIKE 'http%' AND key = ? AND NOT simulated",
                 range.start, range.end, capacity);
}

std::vector<SourceGap> gapsOf(Store& store, const QString& source) {
    std::vector<SourceGap> gaps;
    store.database().forEachRow(
        "SELECT id, capacity_id, start_timepoint, end_timepoint FROM source_gap WHERE source = ? ORDER BY id",
        [&](Row& row) {
            gaps.push_back({.id = row.integer(), .capacityId = qstr(row.bytes()), .range = row.timeRange()});
        },
        source);
    return gaps;
}

void closeGap(Store& store, const SourceGap& gap, const std::stop_token& stop) {
    Transaction transaction(store, stop);
    store.database().run("DELETE FROM source_gap WHERE id = ?", gap.id);
    transaction.commit();
}

} // namespace headroom
