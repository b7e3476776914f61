#include "core/storage/mark_table.h"

#include "core/storage/database.h"
#include "core/storage/store.h"

#include <QJsonDocument>

namespace headroom {

QJsonObject markOf(Store& store, const QString& source) {
    QJsonObject mark;
    store.database().forEachRow(
        "SELECT mark FROM source_mark WHERE source = ?",
        [&](Row& row) { mark = QJsonDocument::fromJson(QByteArrayView(row.bytes()).toByteArray()).object(); }, source);
    return mark;
}

void setMark(Store& store, const QString& source, const QJsonObject& mark, const std::stop_token& stop) {
    Transaction transaction(store, stop);
    store.database().run("INSERT OR REPLACE INTO source_mark VALUES (?, ?)", source,
                         QJsonDocument(mark).toJson(QJsonDocument::Compact).toStdString());
    transaction.commit();
}

void forgetSyncMarks(Database& database) {
    database.run("DELETE FROM source_mark WHERE source LIKE 'http%'");
}

} // namespace headroom
