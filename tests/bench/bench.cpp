#include "core/model/error.h"
#include "core/output/safe_file.h"
#include "tests/bench/generator.h"
#include "tests/bench/window_bench.h"

#include <QApplication>
#include <QDir>
#include <QElapsedTimer>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QProcess>
#include <QStandardPaths>
#include <QTemporaryDir>

namespace headroom::bench {
namespace {

struct Cost {
    double seconds = HUGE_VAL;
    double megabytes = 0;
    QByteArray output{};
};

/// Runs a command in the current folder under GNU time, which gives its peak memory.
Cost measure(const QStringList& command) {
    QProcess process;
    QElapsedTimer timer;
    timer.start();
    process.start("time", QStringList{"-f", "%M"} + command);
    const bool finished = process.waitForFinished(-1);
    const double seconds = static_cast<double>(timer.nsecsElapsed()) / 1e9;
    const QByteArray messages = process.readAllStandardError().trimmed();
    if (!finished || process.exitCode() != 0)
        throw Error(command.front() + " failed: " + messages);
    return {seconds, messages.split('\n').back().toDouble() / 1024, process.readAllStandardOutput()};
}

/// The fastest of three loads into a new database.
Cost measureLoad(const QStringList& command, const QString& database) {
    Cost best;
    for (int run = 0; run < 3; ++run) {
        QFile::remove(database);
        const Cost cost = measure(command);
        best = {std::min(best.seconds, cost.seconds), std::max(best.megabytes, cost.megabytes)};
    }
    return best;
}

Cost measureImport(const QString& file) {
    return measureLoad({HEADROOM_PROGRAM, "import", file, "--db", "store.db"}, "store.db");
}

/// The same job for DuckDB: typed columns, the breakdown parsed, and doubles removed.
QString duckDbLoad(Shape shape) {
    const QString usage = "STRUCT(Interactive DOUBLE, Background DOUBLE)";
    const QString breakdown =
        QString("STRUCT(WorkloadKind VARCHAR, Utilization %1, UtilizationPreview %1)[]").arg(usage);
    QStringList columns{"capacityId VARCHAR", "capacityName VARCHAR", "capacitySku VARCHAR",
                        "windowStartTime TIMESTAMP"};
    for (const char* name :
         {"baseCapacityUnits", "capacityUnitMs", "interactiveDelayThresholdPercentage",
          "interactiveRejectionThresholdPercentage", "backgroundRejectionThresholdPercentage",
          "overageTotalCapacityUnitMs", "overageAddCapacityUnitMs", "overageBurndownCapacityUnitMs",
          "utilizationBackground", "utilizationInteractive", "utilizationBackgroundPreview",
          "utilizationInteractivePreview", "processedOverageCapacityUnitsMs", "overageBillingLimitCapacityUnitsMs"})
        columns << name + QString(" DOUBLE");
    const QString head = "CREATE TABLE windows AS SELECT DISTINCT ON (lower(capacityId), windowStartTime) * FROM ";
    if (shape == Shape::JsonLines)
        return head + QString("(SELECT data.* FROM read_ndjson('input', columns = {data: 'STRUCT(%1, "
                              "capacityUnitUtilizationBreakdown %2)'}))")
                          .arg(columns.join(", "), breakdown);
    for (QString& column : columns)
        column = QString("%1::%2 AS %1").arg(column.section(' ', 0, 0), column.section(' ', 1));
    const QString amounts = R"({"Interactive": "DOUBLE", "Background": "DOUBLE"})";
    const QString structure =
        QString(R"([{"WorkloadKind": "VARCHAR", "Utilization": %1, "UtilizationPreview": %1}])").arg(amounts);
    return head + QString("(SELECT %1, from_json(capacityUnitUtilizationBreakdown, '%2') FROM read_csv('input'))")
                      .arg(columns.join(", "), structure);
}

void benchAgainstDuckDb(int days) {
    const QString duckDb = QStandardPaths::findExecutable("duckdb");
    std::printf("| Import of %d days | File | Headroom | Memory | DuckDB | Memory | Speed ratio "
                "|\n|---|---|---|---|---|---|---|\n",
                days);
    for (const auto& [name, shape, shuffled] :
         {std::tuple("JSON Lines, shuffled", Shape::JsonLines, true), std::tuple("Flat CSV", Shape::FlatCsv, false),
          std::tuple("JSON Lines", Shape::JsonLines, false)}) {
        writeEvents("input", shape, days, shuffled, 1);
        const Cost ours = measureImport("input");
        std::printf("| %s | %lld MB | %.2f s | %.0f MB ", name, QFileInfo("input").size() / 1'000'000, ours.seconds,
                    ours.megabytes);
        if (duckDb.isEmpty()) {
            std::printf("| not on the PATH | | |\n");
            continue;
        }
        const Cost peer = measureLoad({duckDb, "peer.db", "-c", duckDbLoad(shape)}, "peer.db");
        std::printf("| %.2f s | %.0f MB | %.1fx |\n", peer.seconds, peer.megabytes, peer.seconds / ours.seconds);
    }
    std::printf("\nThe store takes %lld bytes a window.\n", QFileInfo("store.db").size() / (days * 2880LL));
}

void benchCommands(const QString& store, const QStringList& commands) {
    std::printf("\n| Command on %s | Time | Memory |\n|---|---|---|\n", qPrintable(store));
    for (const QString& command : commands) {
        const Cost cost = measure(QStringList{HEADROOM_PROGRAM, "--db", store} + command.split(' '));
        std::printf("| %s | %.2f s | %.0f MB |\n", qPrintable(command), cost.seconds, cost.megabytes);
    }
}

/// A year of windows with about 5 million operations, of 400 items and 200 users, and a pause each quarter.
void benchOperations(int days) {
    QJsonArray jobs;
    QJsonArray traffic;
    for (int item = 0; item < 400; ++item) {
        QJsonArray users;
        for (int user = 0; user < 10; ++user)
            users << QString("user%1@example.com").arg((item * 7 + user) % 200);
        QJsonObject load{{"item", QString("Item %1").arg(item)},
                         {"workspace", QString("Workspace %1").arg(item % 30)},
                         {"user", users},
                         {"spread", 0.9}};
        load["cuSeconds"] = item < 100 ? 900 : 170;
        load[item < 100 ? "every" : "perHour"] = item < 100 ? QJsonValue("1h") : QJsonValue(1.57);
        (item < 100 ? jobs : traffic) << load;
    }
    jobs << QJsonObject{{"item", "Backfill"}, {"cuSeconds", 3e6}, {"at", "2h"}, {"every", "30d"}};
    QJsonArray actions;
    for (int day = 80; day < days; day += 90)
        actions << QJsonObject{{"at", QString("%1d").arg(day)}, {"do", "pause"}}
                << QJsonObject{{"at", QString("%1d1h").arg(day)}, {"do", "resume"}};
    const QJsonObject scenario{{"name", "Busy"},
                               {"sku", "F64"},
                               {"start", "2025-01-01T00:00:00Z"},
                               {"duration", QString("%1d").arg(days)},
                               {"jobs", jobs},
                               {"traffic", traffic},
                               {"actions", actions}};
    writeWholeFile("busy.json", QJsonDocument(scenario).toJson());
    benchCommands("busy.db", {"simulate busy.json", "timepoint --at 2025-01-01T23:00:00Z", "top --by item", "incidents",
                              "report --out report.pdf"});
    // In a process of its own, for its memory.
    const Cost pages = measure({QApplication::applicationFilePath(), "--pages", "busy.db"});
    std::printf("%s\nThe window's peak memory: %.0f MB\n", pages.output.constData(), pages.megabytes);
}

/// Returns the name of the file that it made.
QString writeContainer(Shape shape, const QString& packing, int days) {
    QDir("xl").removeRecursively();
    QDir().mkpath("xl/_rels");
    QFile::remove("input.zip");
    writeEvents(shape == Shape::SheetXml ? "xl/sheet.xml" : "input", shape, days, false, 2);
    writeWholeFile("xl/workbook.xml", R"(<workbook><sheets><sheet name="Events" id="1"/></sheets></workbook>)");
    writeWholeFile("xl/_rels/workbook.xml.rels",
                   R"(<Relationships><Relationship Id="1" Target="sheet.xml"/></Relationships>)");
    if (packing == ".gz")
        measure({"gzip", "-f1", "input"});
    if (packing == ".zip")
        measure({"zip", "-qr1", "input.zip", shape == Shape::SheetXml ? "xl" : "input"});
    return "input" + packing;
}

void benchContainers(int days) {
    std::printf("\n| Container | %d days | Memory | %d days | Memory |\n|---|---|---|---|---|\n", days, 10 * days);
    for (const auto& [name, shape, packing] :
         {std::tuple("JSON Lines", Shape::JsonLines, ""), std::tuple("JSON array", Shape::JsonArray, ""),
          std::tuple("Kusto reply", Shape::KustoReply, ""), std::tuple("Flat CSV", Shape::FlatCsv, ""),
          std::tuple("Raw table as CSV", Shape::RawCsv, ""), std::tuple("JSON Lines in gzip", Shape::JsonLines, ".gz"),
          std::tuple("Flat CSV in zip", Shape::FlatCsv, ".zip"),
          std::tuple("Excel workbook", Shape::SheetXml, ".zip")}) {
        std::printf("| %s |", name);
        for (const int length : {days, 10 * days}) {
            const Cost cost = measureImport(writeContainer(shape, packing, length));
            std::printf(" %.2f s | %.0f MB |", cost.seconds, cost.megabytes);
        }
        std::printf("\n");
    }
}

} // namespace
} // namespace headroom::bench

int main(int argc, char** argv) {
    using namespace headroom::bench;
    const QApplication application(argc, argv);
    std::setvbuf(stdout, nullptr, _IONBF, 0);
    if (QApplication::arguments().value(1) == "--pages") {
        benchPages(QApplication::arguments().value(2));
        return 0;
    }
    const int days = std::max(1, QApplication::arguments().value(1, "365").toInt());
    const QTemporaryDir scratch;
    QDir::setCurrent(scratch.path());
    try {
        benchAgainstDuckDb(days);
        benchWindow(scratch.filePath("store.db"));
        benchCommands("store.db", {"import input", "summary", "chart --out chart.png", "series --format csv", "demo"});
        benchOperations(days);
        benchContainers(std::max(1, days / 70));
    } catch (const std::exception& error) {
        std::fprintf(stderr, "%s\n", error.what());
        return 1;
    }
    return 0;
}
