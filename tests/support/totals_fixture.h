#pragma once

#include "core/history/consumers.h"
#include "core/history/daily_stack.h"
#include "core/results/consumer_titles.h"
#include "core/storage/store_editor.h"
#include "tests/support/fixture.h"

#include <SQLiteCpp/SQLiteCpp.h>

namespace headroom::test {

inline const QByteArray kModelTotals = "Capacity Id,Date,Item Id,Operation name,CU (s)\n";

inline ImportOptions atOffset(std::chrono::minutes offset = 0min) {
    return {.capacity = {}, .utcOffset = offset, .dateOrder = {}, .decimalMark = {}};
}

inline QString described(const Ranking& ranking) {
    QStringList parts;
    for (const Ranking::Entry& entry : ranking.entries)
        parts << QString("%1=%2").arg(consumerTitle(entry.consumer)).arg(entry.cuMs / 1000);
    if (ranking.restCuMs > 0)
        parts << QString("rest=%1").arg(ranking.restCuMs / 1000);
    return parts.join(' ');
}

class TotalsFixture : public Fixture {
public:
    QString top(Dimension by = Dimension::Item, std::optional<TimeRange> range = {}) {
        const History all = history();
        return described(rankWithTotals(all, range.value_or(spanOfAllLoad(all)), by));
    }
    void takeBack(int import) {
        editStore(store, [&](StoreEditor& editor) { editor.takeBack(static_cast<ImportId>(import)); });
    }
    QString sql(const char* query) {
        return QString::fromStdString(SQLite::Database(store.path().toStdString()).execAndGet(query).getString());
    }
};

} // namespace headroom::test
