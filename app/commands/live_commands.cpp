#include "app/subcommand.h"
#include "core/live/live_sources.h"
#include "core/live/sync.h"
#include "core/results/health_results.h"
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

struct Checked {
    Capacity capacity;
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
        list.push_back({.capacity = capacity, .health = healthOf(history, currentInstant(), rules)});
    }
    return existing.empty() ? deleted : existing;
}

/// A monitoring plugin's one line. After a bar comes its performance data.
QString pluginLineOf(const Checked& worst, std::size_t checkedCount, const AlertRules& rules) {
    const Health& health = worst.health;
    QString line = QString("%1 - %2: %3").arg(statusCode(health.level), worst.capacity.name, healthText(health));
    line = printable(line).replace('|', '/');
    if (checkedCount > 1)
        line += ' ' + Text::tr("This is the worst of %1 capacities.").arg(checkedCount);
    QStringList figures;
    for (std::size_t i = 0; health.row && i < kLineCount; ++i) {
        if (const double pct = health.row->window.linePct[i]; isKnown(pct))
            figures << QString("%1=%2%;%3;100").arg(stageCode(kStageOfLine[i])).arg(pct, 0, 'f', 2).arg(rules.warnPct);
    }
    return figures.isEmpty() ? line : line + " | " + figures.join(' ');
}

Exit runCheck(const Invocation& call) {
    AlertRules rules;
    rules.warnPct = call.number("warn", 100).value_or(rules.warnPct);
    if (const auto minutes = call.number("stale-after", 1e7))
        rules.staleAfter = std::chrono::minutes(std::llround(*minutes));

    const std::vector<Checked> all = checkAll(call, rules);
    const Checked& worst = *std::ranges::max_element(all, &Health::isLessUrgentThan, &Checked::health);
    if (call.format() == TableFormat::Table)
        printResult(pluginLineOf(worst, all.size(), rules).toStdString() + '\n');
    else
        printRecord(healthRecord(worst.capacity, worst.health), call.format());
    return static_cast<Exit>(worst.health.level);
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
             {{"w", "warn"}, Text::tr("Warn when a throttling percentage reaches this. Default: 80."), "PERCENT"},
             spikeLimitOption(),
             {"stale-after", Text::tr("Older data is stale. Default: 30."), "MINUTES"}},
            runCheck,
            false,
            true};
}

} // namespace headroom
