#include "core/model/timepoint.h"
#include "tests/bench/columns.h"
#include "tests/bench/generator.h"
#include "tests/bench/many_capacities.h"
#include "tests/bench/parts.h"
#include "tests/bench/tenant.h"

#include <QDir>
#include <QFileInfo>

namespace headroom::bench {
namespace {

constexpr std::chrono::hours kWeek = std::chrono::weeks(1);
constexpr int kDaysInYear = 365;

/// A million a week, unless the run is shortened.
std::int64_t operationsPerHourFor(int days) {
    return std::max<std::int64_t>(1, std::int64_t{5953} * days / kDaysInYear);
}

/// The same job for DuckDB, less the removal of doubles: the fields that Headroom keeps, typed.
QString duckDbOperationsLoad(const QString& files) {
    QStringList columns;
    for (const char* name :
         {"capacityId", "capacityName", "capacitySku", "activationId", "workspaceId", "workspaceName",
          "workspaceDomain", "workspaceParentDomain", "itemId", "itemName", "itemKind", "operationId", "operationName",
          "status", "identityValue", "utilizationType", "releaseType", "billingMode", "billingCategory"})
        columns << name + QString(" VARCHAR");
    for (const char* name : {"operationStartTime", "windowStartTime", "windowEndTime"})
        columns << name + QString(" TIMESTAMP");
    for (const char* name : {"durationMs", "throttlingDelayMs", "capacityUnitMs"})
        columns << name + QString(" DOUBLE");
    return QString("CREATE TABLE operations AS SELECT id, data.* FROM read_ndjson('%2', columns = {id: 'VARCHAR',"
                   " data: 'STRUCT(%1)'})")
        .arg(columns.join(", "), files);
}

/// Headroom's import, and DuckDB's with each way to remove doubles: in the same statement, and afterwards.
std::vector<Cost> raceImports(const QString& path, const QString& files) {
    const QString load = duckDbOperationsLoad(files);
    const QString nth = " QUALIFY row_number() OVER (PARTITION BY id)";
    return race({headroom("import " + path + " --db fresh.db"), duckDb("fresh.db", load + nth + " = 1"),
                 duckDb("fresh.db", load + "; DELETE FROM operations WHERE rowid IN (SELECT rowid FROM operations" +
                                        nth + " > 1)")},
                3);
}

/// The best of some appends of the hour in `next.jsonl`, and of taking each back. `imports` counts the store's.
std::pair<Cost, Cost> timeAppendAndTakeBack(const QString& store, int& imports) {
    std::pair<Cost, Cost> best;
    for (int round = 0; round < 5; ++round) {
        const Cost append = measure(headroom("import next.jsonl --db " + store));
        ++imports;
        const Cost takeBack = measure(headroom(QString("take-back %1 --yes --db %2").arg(imports).arg(store)));
        best = {std::ranges::min(best.first, append, {}, &Cost::seconds),
                std::ranges::min(best.second, takeBack, {}, &Cost::seconds)};
    }
    return best;
}

} // namespace

void benchOperations(int days) {
    const QString rank =
        "COPY (SELECT any_value(itemName), sum(capacityUnitMs) / 1000 AS cu_s, 100 * cu_s / sum(cu_s) OVER (),"
        " any_value(workspaceName), itemId, any_value(itemKind) FROM operations GROUP BY itemId"
        " ORDER BY cu_s DESC) TO '/dev/stdout'";
    printHeading({"Operation events", "Seed", "Import", "DuckDB, one statement", "Ratio", "DuckDB, then deleting",
                  "Ratio", "`top --by item`", "DuckDB's `GROUP BY`", "Ratio"});
    const std::int64_t perHour = operationsPerHourFor(days);
    for (const Tenant& tenant :
         {Tenant{.seed = 1, .operationsPerHour = std::max<std::int64_t>(1, perHour / 10)},
          Tenant{.seed = 1, .operationsPerHour = perHour}, Tenant{.seed = 2, .operationsPerHour = perHour},
          Tenant{.seed = 3, .spread = Tenant::Spread::Uniform, .operationsPerHour = perHour}}) {
        writeOperations("input", tenant, 0h, kWeek);
        const auto imports = raceImports("input", "input");
        QFile::rename("fresh.db", "peer.db");
        measure(headroom("import input --db ours.db"));
        const auto rankings = race({headroom("top --by item --format csv --db ours.db"), duckDb("peer.db", rank)}, 10);
        printRow(
            {QString::asprintf("%lld, %s, %.2f GB", static_cast<long long>(tenant.operationsPerHour) * kWeek.count(),
                               tenant.spread == Tenant::Spread::Uniform ? "uniform" : "long tail",
                               static_cast<double>(QFileInfo("input").size()) / 1e9),
             QString::number(tenant.seed), imports[0].text(), imports[1].text(),
             ratioText(imports[1].seconds, imports[0].seconds), imports[2].text(),
             ratioText(imports[2].seconds, imports[0].seconds), rankings[0].msText() + " ms",
             rankings[1].msText() + " ms", ratioText(rankings[1].seconds, rankings[0].seconds)});
        QFile::remove("ours.db");
        QFile::remove("peer.db");
    }
}

void benchTenant(int days) {
    const Tenant tenant{.seed = 4, .operationsPerHour = operationsPerHourFor(days)};
    Columns commands;
    Columns window;
    int imports = 0;
    int weeks = 0;
    for (const int wantedWeeks : {1, 10}) {
        for (; weeks < wantedWeeks; ++weeks, ++imports) {
            writeOperations("input", tenant, weeks * kWeek, kWeek);
            measure(headroom("import input --db tenant.db"));
        }
        QFile::remove("input");
        writeOperations("next.jsonl", tenant, weeks * kWeek, 1h);
        const auto [append, takeBack] = timeAppendAndTakeBack("tenant.db", imports);
        commands.add("`import` of one more hour", append.text());
        commands.add("`take-back` of that hour", takeBack.text());
        for (const QString command : {"top --by item --format csv", "top --by user --format csv", "incidents",
                                      "timepoint --at 2025-01-07T12:00:00Z --format json", "report --out report.pdf"})
            commands.add('`' + command.section(" --at", 0, 0).section(" --out", 0, 0).section(" --format", 0, 0) + '`',
                         race({headroom(command + " --db tenant.db")}, 3).front().text());
        commands.add("The store, in MB", QString::number(QFileInfo("tenant.db").size() / 1'000'000));
        const Cost features = measure(self("--tenant tenant.db"));
        ++imports;
        window.addLines(features.output);
        window.add("Peak memory, in MB", QString::number(features.megabytes, 'f', 0));
    }
    const QStringList sizes{"1 million operations", "10 million"};
    commands.print(QStringList{"Command"} + sizes);
    window.print(QStringList{"Once, in ms (longest stall)"} + sizes);
}

void benchAppends(int days) {
    const Tenant tenant{.seed = 5, .operationsPerHour = 600};
    printHeading({"Hourly files of 600 operations", "Import", "DuckDB, one statement", "Ratio", "DuckDB, then deleting",
                  "Ratio"});
    QDir().mkdir("hours");
    int written = 0;
    for (const int files : {300 * days / kDaysInYear, 3000 * days / kDaysInYear}) {
        for (; written < files; ++written)
            writeOperations(QString("hours/%1.jsonl").arg(10'000 + written), tenant, written * 1h, 1h);
        const auto costs = raceImports("hours", "hours/*");
        printRow({QString::number(files), costs[0].text(), costs[1].text(),
                  ratioText(costs[1].seconds, costs[0].seconds), costs[2].text(),
                  ratioText(costs[2].seconds, costs[0].seconds)});
    }
    QDir("hours").removeRecursively();

    printHeading({"At noon on", "`import` of one more hour, in ms", "`take-back`, in ms"});
    std::chrono::hours stored = 0h;
    int imports = 0;
    for (const int day : {1, days / 10, days}) {
        for (const std::chrono::hours noon = day * 24h - 12h; stored < noon; ++imports) {
            const std::chrono::hours length = std::min(noon - stored, 10 * kWeek);
            writeOperations("input", tenant, stored, length);
            measure(headroom("import input --db year.db"));
            stored += length;
        }
        writeOperations("next.jsonl", tenant, stored, 1h);
        const auto [append, takeBack] = timeAppendAndTakeBack("year.db", imports);
        printRow({QString("Day %1").arg(day), append.msText(), takeBack.msText()});
    }
}

void benchCapacities(int days) {
    const int length = std::max(1, days / 12);
    Columns window;
    int stored = 0;
    for (const int capacities : {30, 300}) {
        addCapacities("many.db", stored, capacities, length);
        stored = capacities;
        window.add("Start, of the best of five", race({self("--frames many.db --only-start")}, 5).front().msText());
        writeEvents("next.jsonl", Shape::JsonLines, {.firstDay = length + capacities / 300, .mostEvents = 120});
        const Cost overview = measure(self("--overview many.db"));
        window.addLines(overview.output);
        window.add("Peak memory, in MB", QString::number(overview.megabytes, 'f', 0));
    }
    window.print({"Once, in ms (longest stall)", "30 capacities", "300 capacities"});
}

} // namespace headroom::bench
