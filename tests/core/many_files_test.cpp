#include "core/import/import_limits.h"
#include "core/live/folder_watch.h"
#include "core/results/edits.h"
#include "core/results/import_results.h"
#include "tests/support/released_store.h"
#include "tests/support/totals_fixture.h"

#include <QDir>

#include <random>

using namespace headroom;
using namespace headroom::test;

namespace {

using Outcome = FileResult::Outcome;

constexpr int kWindowsPerDay = 2880;

/// Its number decides everything else, so the same number is the same event.
QByteArray operationLine(int number, const QString& capacity = "cap-a") {
    // Bursts with days between them, and with enough load to carry debt into the next day.
    const int window = number / 40 * 3 * kWindowsPerDay + number % 40 * 97;
    const QJsonObject data{{"capacityId", capacity},
                           {"capacitySku", "F2"},
                           {"itemId", QString("item %1").arg(number % 23)},
                           {"identityValue", QString("user %1").arg(number)},
                           {"utilizationType", "Background"},
                           {"capacityUnitMs", 1e7 + number * 1000},
                           {"windowStartTime", isoOf(nth(window))},
                           {"windowEndTime", isoOf(nth(window + kWindowsPerDay))}};
    return eventLine("Operation", data, QString("event %1").arg(number));
}

/// It fails only after megabytes of operations have been written.
QByteArray fileThatFailsLate() {
    QByteArray lines;
    for (int number = 1000; number < 4000; ++number)
        lines += operationLine(number % 2 == 0 ? number : 200 + number % 40);
    for (std::size_t capacity = 0; capacity <= limits::kCapacitiesPerFile; ++capacity)
        lines += operationLine(0, QString("other %1").arg(capacity));
    return lines;
}

QString fileName(int place) {
    return QString("in/%1").arg(1000 + place);
}

/// Operations that repeat each other, with some timepoints, pauses and daily totals. Adds to `operations`.
QByteArray randomFile(std::mt19937& random, std::set<int>& operations) {
    const int window = static_cast<int>(random() % (15 * kWindowsPerDay));
    switch (random() % 12) {
    case 0: return steadyLines(window, window + 50, 40);
    case 1: return stateLine(window, "Suspended", "ManuallyPaused") + stateLine(window + 300, "Active", "Resumed");
    case 2: return kModelTotals + "cap-a,2026-04-20,listed " + QByteArray::number(window) + ",Run,5";
    default: break;
    }
    QByteArray lines;
    const int first = static_cast<int>(random() % 200);
    for (int number = first; number < first + 8; ++number) {
        operations.insert(number);
        lines += operationLine(number);
    }
    return lines;
}

QString contentsOfStore(TotalsFixture& fixture) {
    const auto rowsOf = [&](const char* query) { return sqlResult(fixture.store.path(), query); };
    return QStringList{fixture.seriesCsv(),
                       fixture.top(Dimension::Item),
                       fixture.top(Dimension::User),
                       rowsOf("SELECT id, first_timepoint, end_timepoint, windows, end_of_totals FROM capacity"),
                       rowsOf("SELECT id, windows, states, operations, updated, daily_rows FROM import"),
                       rowsOf("SELECT hex(text) FROM name ORDER BY 1")}
        .join('\n');
}

QList<Outcome> outcomesOf(const ImportResult& result) {
    QList<Outcome> outcomes;
    std::ranges::transform(result.files, std::back_inserter(outcomes), &FileResult::outcome);
    return outcomes;
}

const QByteArray kAppOperations =
    "Item name,Operation,Start,Status,Duration (s),Total CU (s),Smoothing start,Smoothing "
    "end\nLoad,Run,2026-03-02 10:00:30,Success,1,7,2026-03-02 10:00:30,2026-03-03 10:00:30\n";

} // namespace

/// Small files share a transaction, and are read before their turn. Each must still be an import of its own.
class ManyFilesTest : public QObject {
    Q_OBJECT

private slots:
    void aFolderGivesWhatItsFilesGiveOneByOne() {
        for (unsigned seed = 1; seed <= 4; ++seed) {
            std::mt19937 random(seed);
            TotalsFixture together;
            TotalsFixture apart;
            std::set<int> operations;
            for (int place = 0; place < 30; ++place) {
                const QString file = together.write(fileName(place), randomFile(random, operations));
                apart.importPath(file, atOffset());
                if (place % 10 == 4) { // So that the later ones meet what is stored.
                    together.importPath(together.path("in"), atOffset());
                    QDir(together.path("in")).removeRecursively();
                }
            }
            QVERIFY(!together.importPath(together.path("in"), atOffset()).has(Outcome::Failed));
            const auto addCost = [](qint64 cuS, int number) { return cuS + 10'000 + number; };
            QCOMPARE(together.sql("SELECT CAST(round(sum(total_cu_s)) AS INTEGER) FROM operations").toLongLong(),
                     std::ranges::fold_left(operations, qint64{0}, addCost));
            QCOMPARE(contentsOfStore(together), contentsOfStore(apart));
            QCOMPARE(summariesAgainstWindows(together.store.path()), "");
            for (TotalsFixture* fixture : {&together, &apart})
                fixture->takeBack(12);
            QCOMPARE(contentsOfStore(together), contentsOfStore(apart));
        }
    }

    void aFileThatFailsLeavesNoTraceAmongTheOthers() {
        TotalsFixture damaged;
        TotalsFixture clean;
        for (TotalsFixture* fixture : {&damaged, &clean}) {
            fixture->write(fileName(0), operationLine(200));
            fixture->write(fileName(2), operationLine(201) + operationLine(1000));
        }
        damaged.write(fileName(1), fileThatFailsLate());
        QCOMPARE(outcomesOf(damaged.importPath(damaged.path("in"))),
                 (QList{Outcome::Imported, Outcome::Failed, Outcome::Imported}));
        clean.importPath(clean.path("in"));
        QCOMPARE(damaged.sql("SELECT count(*) FROM operations"), "3");
        QCOMPARE(contentsOfStore(damaged), contentsOfStore(clean));
    }

    void aFileKnowsTheCapacityThatTheOneBeforeItNamed() {
        TotalsFixture fixture;
        fixture.write(fileName(0), eventLine("Summary", with(summaryData(0, 10), "capacityName", "Prod")));
        fixture.write(fileName(1), kAppOperations);
        const ImportResult result = fixture.importPath(fixture.path("in"), {.capacity = "Prod", .utcOffset = 0h});
        VERIFY_HAS(importSentence(result), "The times in 1001 were read as UTC");
        QCOMPARE(fixture.sql("SELECT group_concat(id) FROM capacity"), "cap-a");
        QCOMPARE(fixture.sql("SELECT count(*) FROM operations"), "1");
    }

    void theStoreIsFreeWhileTheAdminIsAsked() {
        TotalsFixture fixture;
        fixture.write(fileName(0), operationLine(1));
        fixture.write(fileName(1), kAppOperations);
        QString seenMeanwhile;
        const auto ask = [&](const Inquiry&) {
            seenMeanwhile = fixture.sql("SELECT count(*) FROM operations");
            return std::nullopt;
        };
        const ImportResult result = importFiles(fixture.store, {.paths = {fixture.path("in")}, .ask = ask});
        QCOMPARE(outcomesOf(result), (QList{Outcome::Imported, Outcome::PassedOver}));
        QCOMPARE(seenMeanwhile, "1");
    }

    void cancellingKeepsTheFilesBefore() {
        TotalsFixture fixture;
        for (int place = 0; place < 6; ++place)
            fixture.write(fileName(place), operationLine(place));
        std::stop_source stop;
        const auto stopAtTheFourth = [&](const QString& doing, double) {
            if (doing.endsWith("1003"))
                stop.request_stop();
        };
        const ImportResult result = importFiles(
            fixture.store, {.paths = {fixture.path("in")}, .stop = stop.get_token(), .progress = stopAtTheFourth});
        QCOMPARE(outcomesOf(result),
                 (QList{Outcome::Imported, Outcome::Imported, Outcome::Imported, Outcome::Cancelled}));
        QCOMPARE(fixture.top(), "item 2=10002 item 1=10001 item 0=10000");
        QCOMPARE(fixture.history().capacity().windows, 2 * 97 + 1);
    }

    void aSmallFileThatSpansYearsIsCommittedAtOnce() {
        TotalsFixture fixture;
        fixture.write(fileName(0), operationLine(0) + operationLine(40 * 200));
        fixture.write(fileName(1), operationLine(1));
        QString seenMeanwhile;
        const auto lookAtTheSecond = [&](const QString& doing, double) {
            if (doing.endsWith("1001"))
                seenMeanwhile = fixture.sql("SELECT count(*) FROM operations");
        };
        importFiles(fixture.store, {.paths = {fixture.path("in")}, .progress = lookAtTheSecond});
        QCOMPARE(seenMeanwhile, "2");
    }

    void severalImportsAreTakenBackAtOnce() {
        TotalsFixture fixture;
        for (int place = 0; const int operation : {0, 1, 1, 2, 0})
            fixture.write(fileName(place++), operationLine(operation));
        fixture.importPath(fixture.path("in"));
        std::vector<ImportEntry> firstThree = listImports(fixture.store);
        std::erase_if(firstThree, [](const ImportEntry& entry) { return entry.id > ImportId{3}; });
        const Edit edit = takeBackEdit(firstThree);
        QCOMPARE(edit.question, "Take back 3 imports?");
        editStore(fixture.store, edit.apply);
        QCOMPARE(fixture.top(), "item 2=10002 item 0=10000");
    }

    void aWatchedFolderIsReadOnce() {
        TotalsFixture fixture;
        for (int place = 0; place < 520; ++place) // More than one batch.
            fixture.write(fileName(place), operationLine(place));
        const auto news = [&] { return FolderWatch(fixture.path("in")).importNews(fixture.store, currentInstant()); };
        QCOMPARE(news().total().counts.operations, 520);
        fixture.write(fileName(2), operationLine(2) + operationLine(521));
        const ImportResult later = news();
        QCOMPARE(later.files.size(), 1U);
        QCOMPARE(later.total().counts.operations, 1);
        QCOMPARE(later.total().counts.duplicates, 0);
    }
};

QTEST_GUILESS_MAIN(ManyFilesTest)
#include "many_files_test.moc"
