#include "core/live/live_sources.h"

#include "core/model/format.h"
#include "core/model/text.h"
#include "core/model/time_text.h"
#include "core/storage/store.h"

#include <QSettings>

namespace headroom {

LiveSources LiveSources::savedFor(const QString& storePath) {
    QSettings settings;
    settings.beginGroup(settingsGroupOf(storePath) + "/live");
    LiveSources sources{{},
                        std::chrono::minutes(std::clamp(settings.value("syncEveryMinutes").toInt(), 0, 1440)),
                        settings.value("folder").toString()};
    if (settings.contains("cluster"))
        sources.connection = {.cluster = settings.value("cluster").toString(),
                              .database = settings.value("database").toString(),
                              .tables = settings.value("tables").toStringList(),
                              .capacities = settings.value("capacities").toStringList(),
                              .from = parseTime(settings.value("from").toString()),
                              .until = parseTime(settings.value("until").toString()),
                              .tenant = settings.value("tenant").toString()};
    return sources;
}

void LiveSources::saveFor(const QString& storePath) const {
    QSettings settings;
    settings.beginGroup(settingsGroupOf(storePath) + "/live");
    settings.remove({});
    settings.setValue("folder", folder);
    if (!connection)
        return;
    settings.setValue("syncEveryMinutes", static_cast<int>(syncEvery.count()));
    settings.setValue("cluster", connection->origin().toString());
    settings.setValue("database", connection->database);
    settings.setValue("tenant", connection->tenant);
    settings.setValue("tables", connection->tables);
    settings.setValue("capacities", connection->capacities);
    for (const auto& [key, time] : {std::pair("from", connection->from), std::pair("until", connection->until)})
        settings.setValue(key, time ? qstr(format::iso(*time)) : QString());
}

} // namespace headroom
