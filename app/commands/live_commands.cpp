#include "app/subcommand.h"
#include "core/history/health.h"
#include "core/live/live_sources.h"
#include "core/live/sync.h"
#include "core/settings/settings.h"

#include <QFileInfo>

namespace headroom {

namespace {

Connection connectionOf(const Invocation& call) {
    const auto saved = call.has("cluster")
                           ? std::nullopt
                           : settings::liveSources(QFileInfo(call.storePath()).absoluteFilePath()).connection;
    Connection connection = saved ? *saved : Connection{call.required("cluster"), call.required("database")};
    if (call.has("database"))
        connection.database = call.required("database");
    if (call.has("tenant"))
        connection.tenant = call.required("tenant");
    if (call.has("table"))
        connection.tables = call.texts("table");
    if (call.has("capacity"))
        connection.capacities = call.texts("capacity");
    call.range({});
    connection.from = call.has("from") ? call.time("from") : connection.from;
    connection.until = call.has("to") ? call.time("to") : connection.until;
    connection.check();
    return connection;
}

Exit runSync(const Invocation& call) {
    const Connection connection = connectionOf(call);
    if (call.has("test")) {
        printResult(printable(testConnection(connection)).toStdString() + '\n');
        return Exit::Done;
    }
    Store store = call.openStore();
    return call.printImport(syncEventhouse(store, {connection, call.has("again"), {}, progressPrinter()}));
}

/// The one that is named, the only one, or else all that are recorded.
std::vector<Capacity> capacitiesToCheck(const Invocation& call, Store& store) {
    std::vector<Capacity> recorded = store.capacities();
    std::erase_if(recorded, [](const Capacity& capacity) { return capacity.simulated; });
    return call.has("capacity") || recorded.empty() ? std::vector{call.capacity(store)} : recorded;
}

/// A monitoring system should hear of throttling first, and of what is unknown before what is fine.
int urgencyOf(Health::Level level) {
    constexpr std::array kFromCalmest{Health::Level::Fine, Health::Level::Unknown, Health::Level::Warning,
                                      Health::Level::Throttling};
    return static_cast<int>(std::ranges::find(kFromCalmest, level) - kFromCalmest.begin());
}

struct Checked {
    QString name;
    Health health;
};

/// Deleted capacities are left out, unless there are no others.
std::vector<Checked> checkAll(const Invocation& call, const AlertRules& rules) {
    const SpikePolicy policy{.limitPct = call.spikeLimitPct()};
    Store store(call.storePath(), Store::IfMissing::ReadAsEmpty);
    const Snapshot snapshot(store);
    std::vector<Checked> existing;
    std::vector<Checked> deleted;
    for (const Capacity& capacity : capacitiesToCheck(call, store)) {
        const History history(store, capacity, policy);
        std::vector<Checked>& list = history.lifecycle().lastStatus == LastStatus::Deleted ? deleted : existing;
        list.push_back({capacity.name, healthOf(history, currentInstant(), rules)});
    }
    return existing.empty() ? deleted : existing;
}

Exit runCheck(const Invocation& call) {
    AlertRules rules;
    rules.warnPct = call.number("warn", 100).value_or(rules.warnPct);
    if (const auto minutes = call.number("stale-after", 1e7))
        rules.staleAfter = std::chrono::minutes(std::llround(*minutes));

    const std::vector<Checked> all = checkAll(call, rules);
    const auto& [name, health] =
        *std::ranges::max_element(all, {}, [](const Checked& checked) { return urgencyOf(checked.health.level); });
    const QString status = QStringList{"OK", "WARNING", "CRITICAL", "UNKNOWN"}.at(static_cast<qsizetype>(health.level));
    const Window window = health.row.value_or(SeriesRow()).window;
    if (call.format() != TableFormat::Table) {
        call.printRecord({{"status", status},
                          {"capacity", name},
                          {"message", health.words},
                          {"stage", textOrNothing(stageCode(health.row.value_or(SeriesRow()).stage))},
                          {"stale", health.stale}});
        return static_cast<Exit>(health.level);
    }
    // After a bar comes a plugin's performance data.
    QString line = printable(QString("%1 - %2: %3").arg(status, name, health.words)).replace('|', '/');
    if (all.size() > 1)
        line += ' ' + Text::tr("This is the worst of %1 capacities.").arg(all.size());
    for (std::size_t i = 0; i < kLineCount; ++i) {
        if (isKnown(window.linePct[i]))
            line += QString("%1 %2=%3%;%4;100")
                        .arg(line.contains('|') ? "" : " |", stageCode(kStageOfLine[i]))
                        .arg(window.linePct[i], 0, 'f', 2)
                        .arg(rules.warnPct);
    }
    printResult(line.toStdString() + '\n');
    return static_cast<Exit>(health.level);
}

} // namespace

Subcommand syncCommand() {
    return {
        "sync",
        {},
        Text::tr("Pull new events from an eventhouse. Signs in with the Azure CLI or HEADROOM_TOKEN."),
        {{"cluster", Text::tr("The query URI. Default: the connection that the window remembers for this store."),
          "URL"},
         {"database", Text::tr("The KQL database."), "NAME"},
         {"table", Text::tr("A table of events; may be repeated. Default: CapacitySummary and CapacityState."), "NAME"},
         {"capacity", Text::tr("Only this capacity; may be repeated. Default: all."), "NAME|ID"},
         {"from", Text::tr("The start, in ISO 8601. Default: the first event."), "TIME"},
         {"to", Text::tr("The end, which is not included. Default: now."), "TIME"},
         {"tenant", Text::tr("The Microsoft Entra tenant. Default: the Azure CLI's current one."), "ID"},
         {"again", Text::tr("Pull the whole period, not only what is new.")},
         {"test", Text::tr("Only test the connection.")}},
        runSync};
}

Subcommand checkCommand() {
    return {"check",
            {},
            Text::tr("Say how a capacity is doing now, as a monitoring plugin."),
            {{"capacity", Text::tr("The capacity, by name or id. Default: the worst of the recorded ones."), "NAME|ID"},
             {{"w", "warn"}, Text::tr("Warn from this level of any line. Default: 80."), "PERCENT"},
             spikeLimitOption(),
             {"stale-after", Text::tr("Older data is stale. Default: 30."), "MINUTES"}},
            runCheck,
            false,
            true};
}

} // namespace headroom
