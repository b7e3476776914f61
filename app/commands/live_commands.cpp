#include "app/subcommand.h"
#include "core/live/live_sources.h"
#include "core/live/metrics_app/app_sync.h"
#include "core/live/metrics_app/retention.h"
#include "core/live/sync.h"
#include "core/notify/alert_poster.h"
#include "core/output/safe_file.h"
#include "core/results/health_results.h"
#include "core/settings/settings.h"

#include <QFileInfo>

namespace headroom {

namespace {

/// Throws if one of the options is given. `complaint` holds %1 for it.
void rejectOptions(const Invocation& call, const QStringList& options, const QString& complaint) {
    for (const QString& option : options) {
        if (call.has(option))
            throw UsageError(complaint.arg(option));
    }
}

/// Those that both sources take.
void takeSharedOptions(const Invocation& call, auto& connection) {
    if (call.has("tenant"))
        connection.tenant = call.required("tenant");
    if (call.has("capacity"))
        connection.capacities = call.texts("capacity");
}

Connection connectionOf(const Invocation& call, const std::optional<Connection>& saved) {
    rejectOptions(call, {"workspace", "diagnostic"}, Text::tr("--%1 goes with --metrics-app."));
    Connection connection = saved ? *saved : Connection{call.required("cluster"), call.required("database")};
    if (call.has("database"))
        connection.database = call.required("database");
    if (call.has("table"))
        connection.tables = call.texts("table");
    takeSharedOptions(call, connection);
    call.range({});
    connection.from = call.has("from") ? call.time("from") : connection.from;
    connection.until = call.has("to") ? call.time("to") : connection.until;
    connection.check();
    return connection;
}

Exit runEventhouseSync(const Invocation& call, const Connection& connection) {
    if (call.has("test")) {
        printResult(printable(testConnection(connection)).toStdString() + '\n');
        return Exit::Done;
    }
    Store store = call.openStore();
    return call.printImport(syncEventhouse(store, {connection, call.has("again"), {}, progressPrinter()}));
}

AppConnection appConnectionOf(const Invocation& call, const std::optional<AppConnection>& saved) {
    rejectOptions(call, {"cluster", "database", "table", "from", "to"},
                  Text::tr("--%1 is for an eventhouse, not for the Metrics app."));
    AppConnection connection = saved.value_or(AppConnection());
    if (call.has("workspace"))
        connection.workspace = call.required("workspace");
    takeSharedOptions(call, connection);
    try {
        connection.check();
    } catch (const Error& malformed) {
        throw UsageError(messageOf(malformed));
    }
    return connection;
}

Exit runAppSync(const Invocation& call, const AppConnection& connection) {
    if (call.has("test")) {
        Store store = call.openStore(Store::IfMissing::ReadAsEmpty);
        printResult(printable(testMetricsApp(store, connection)).toStdString() + '\n');
        return Exit::Done;
    }
    Store store = call.openStore();
    if (call.has("diagnostic"))
        store.refuseToOverwrite(call.required("diagnostic"));
    const AppSyncResult result =
        syncMetricsApp(store, {.connection = connection, .again = call.has("again"), .progress = progressPrinter()});
    const Exit exit = call.printImport(result.imported);
    if (call.has("diagnostic"))
        writeWholeFile(call.text("diagnostic"), result.diagnostic.toUtf8());
    else if (exit == Exit::Failed)
        printMessage(Text::tr("For a bug report, --diagnostic FILE saves what was asked, without tokens or names."));
    return exit;
}

Exit runSync(const Invocation& call) {
    const LiveSources saved = settings::liveSources(QFileInfo(call.storePath()).absoluteFilePath());
    const bool namesCluster = call.has("cluster");
    const bool hasEventhouse = namesCluster || saved.connection;
    if (call.has("metrics-app") || (saved.metricsApp && !hasEventhouse))
        return runAppSync(call, appConnectionOf(call, saved.metricsApp));
    if (hasEventhouse)
        return runEventhouseSync(call, connectionOf(call, namesCluster ? std::nullopt : saved.connection));
    throw UsageError(Text::tr("No sync is set up for this store. Set one up in the window's Monitor menu, or give "
                              "--metrics-app or --cluster."));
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
std::vector<Checked> checkAll(const Invocation& call, Store& store, const AlertRules& rules) {
    const SpikePolicy policy{.limitPct = call.spikeLimitPct()};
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
QString pluginLineOf(const Checked& worst, const QStringList& remarks, const AlertRules& rules) {
    const Health& health = worst.health;
    QString line = QString("%1 - %2: %3").arg(statusCode(health.level), worst.capacity.name, healthText(health));
    line = printable((QStringList{line} + remarks).join(' ')).replace('|', '/');
    QStringList figures;
    for (std::size_t i = 0; health.row && i < kLineCount; ++i) {
        if (const double pct = health.row->window.linePct[i]; isKnown(pct))
            figures << QString("%1=%2%;%3;100").arg(stageCode(kStageOfLine[i])).arg(pct, 0, 'f', 2).arg(rules.warnPct);
    }
    return figures.isEmpty() ? line : line + " | " + figures.join(' ');
}

std::optional<Webhook> webhookOf(const Invocation& call, const settings::Posting& saved) {
    if (!call.has("notify"))
        return std::nullopt;
    const QString given = qEnvironmentVariable(kWebhookVariable);
    if (given.isEmpty() && saved.url.isEmpty())
        throw UsageError(
            Text::tr("--notify needs a webhook. Set %1, or save one under Monitor > Alerts and Teams in the window.")
                .arg(kWebhookVariable));
    return Webhook(given.isEmpty() ? saved.url : given);
}

/// What becomes of the posts does not change the exit code.
void notify(const Invocation& call, Store& store, const Webhook& webhook, const StatusTerms& terms) {
    try {
        const PostingOutcome outcome =
            postAlerts(store, capacitiesToCheck(call, store), {.limitPct = call.spikeLimitPct()}, terms, webhook);
        printNotes({postingSentence(outcome)});
    } catch (const std::exception& failure) {
        printNotes({Text::tr("Alerts could not be posted. %1").arg(explain(failure))});
    }
}

Exit runCheck(const Invocation& call) {
    AlertRules rules;
    rules.warnPct = call.number("warn", 100).value_or(rules.warnPct);
    if (const auto minutes = call.number("stale-after", 1e7))
        rules.staleAfter = std::chrono::minutes(std::llround(*minutes));

    const settings::Posting saved = settings::posting(QFileInfo(call.storePath()).absoluteFilePath());
    const std::optional<Webhook> webhook = webhookOf(call, saved);

    Store store(call.storePath(), Store::IfMissing::ReadAsEmpty);
    const std::vector<Checked> all = checkAll(call, store, rules);
    const Checked& worst = *std::ranges::max_element(all, &Health::isLessUrgentThan, &Checked::health);
    QStringList remarks;
    // Once days are lost it is too late to warn, and the admin may have left the app for good.
    if (const auto risk = retentionRiskOf(AppMarks(store).syncedAt(), currentInstant()); risk && !risk->hasLapsed())
        remarks << retentionText(*risk);
    if (call.format() == TableFormat::Table) {
        if (all.size() > 1)
            remarks.prepend(Text::tr("This is the worst of %1 capacities.").arg(all.size()));
        printResult(pluginLineOf(worst, remarks, rules).toStdString() + '\n');
    } else {
        printNotes(remarks);
        printRecord(healthRecord(worst.capacity, worst.health), call.format());
    }
    if (webhook)
        notify(call, store, *webhook,
               {.now = currentInstant(),
                .rules = rules,
                .defaultPrices = settings::prices(),
                .zone = call.zone(),
                .withUsers =
                    call.has("with-users") || (saved.withUsers && qEnvironmentVariableIsEmpty(kWebhookVariable))});
    return static_cast<Exit>(worst.health.level);
}

} // namespace

Subcommand syncCommand() {
    return {
        "sync",
        {},
        Text::tr("Pull what is new from the Metrics app or an eventhouse. Signs in with the Azure CLI."),
        {{"metrics-app", Text::tr("Pull from the Metrics app, which is found with nothing more to give.")},
         {"workspace", Text::tr("The Metrics app's workspace. Default: search yours."), "ID"},
         {"diagnostic", Text::tr("Save what the Metrics app was asked, without tokens or names."), "FILE"},
         {"cluster",
          Text::tr("An eventhouse's query URI. Default: the connection that the window remembers for this store."),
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
             {"notify", Text::tr("Also post each new alert, once, to the saved webhook or to HEADROOM_WEBHOOK.")},
             withUsersOption(),
             zoneOption(),
             {"stale-after", Text::tr("Older data is stale. Default: 30. The Metrics app's gets 15 more."), "MINUTES"}},
            runCheck,
            false,
            true};
}

} // namespace headroom
