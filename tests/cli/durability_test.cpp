#include "core/storage/scratch_folder.h"
#include "tests/support/permissions.h"
#include "tests/support/program.h"
#include "tests/support/released_store.h"

#include <QElapsedTimer>
#include <SQLiteCpp/SQLiteCpp.h>

#include <random>

using namespace headroom;
using namespace headroom::test;

namespace {

constexpr int kBigWindows = 90'000;
constexpr int kRunCopies = 40;
/// Writes past 3 MB fail, as they do on a full disk.
constexpr const char* kNearlyFullDisk = "trap '' XFSZ; ulimit -f 6000";

int windowsIn(const Program& program) {
    return program.json({"capacities"})[0]["windows"].toInt();
}

void runSql(const QString& path, const char* sql) {
    SQLite::Database(path.toStdString(), SQLite::OPEN_READWRITE | SQLite::OPEN_CREATE).exec(sql);
}

/// A store of format 3 whose simulated run is repeated, so that upgrading it takes a while.
void writeLargeReleasedStore(const QString& path) {
    unpackReleasedStore("format-3.db.gz", path);
    SQLite::Database database(path.toStdString(), SQLite::OPEN_READWRITE);
    database.exec("CREATE TEMP TABLE run AS SELECT * FROM window_row WHERE key >> 32 = 3");
    for (int copy = 1; copy < kRunCopies; ++copy)
        database.exec("UPDATE run SET key = key + 2 * 2880; INSERT INTO window_row SELECT * FROM run");
}

bool isBeingWritten(const QString& path) {
    SQLite::Database database(path.toStdString(), SQLite::OPEN_READWRITE);
    return database.tryExec("BEGIN IMMEDIATE; ROLLBACK") != SQLite::OK;
}

QStringList entriesOf(const Scratch& folder) {
    return QDir(folder.path("")).entryList(QDir::AllEntries | QDir::Hidden | QDir::NoDotAndDotDot);
}

} // namespace

class DurabilityTest : public QObject {
    Q_OBJECT

    Scratch inputs_;
    QString small_;
    QString big_;

private slots:
    void initTestCase() {
        small_ = inputs_.write("small", steadyLines(0, 100, 20));
        const QByteArray pattern = summaryLine(0, 40);
        QByteArray lines;
        for (int window = 0; window < kBigWindows; ++window)
            lines += QByteArray(pattern).replace("2026-03-02T00:00:00Z", isoOf(nth(window)).toLatin1());
        big_ = inputs_.write("big", lines);
    }

    void aKilledImportLeavesAllOrNothing() {
        QElapsedTimer timer;
        timer.start();
        Program().run({"import", big_});
        const auto wholeMs = static_cast<unsigned>(timer.elapsed());
        std::mt19937 random(3);
        for (unsigned round = 0; round < 8; ++round) {
            const Program program;
            program.run({"import", small_});
            const auto process = program.start({"import", big_});
            process->waitForFinished(static_cast<int>((round * wholeMs + random() % wholeMs) / 8));
            process->kill();
            process->waitForFinished();
            const int windows = windowsIn(program);
            QVERIFY2(windows == 100 || windows == kBigWindows, qPrintable(QString::number(windows)));
            QCOMPARE(summariesAgainstWindows(program.storePath()), "");
            QCOMPARE(program.run({"import", small_}).exit, 0);
        }
    }

    void aKilledFirstImportLeavesAnEmptyOrAWholeStore() {
        QVERIFY(QFileInfo(big_).size() > 20'000'000); // Large enough to be written without the log.
        for (const qint64 leastBytes : {3'000'000, 6'000'000, 9'000'000}) {
            const Program program;
            const auto process = program.start({"import", big_});
            while (QFileInfo(program.storePath()).size() < leastBytes && !process->waitForFinished(1)) {
            }
            process->kill();
            process->waitForFinished();
            const int windows = windowsIn(program);
            QVERIFY2(windows == 0 || windows == kBigWindows, qPrintable(QString::number(windows)));
            QCOMPARE(sqlResult(program.storePath(), "PRAGMA integrity_check"), "ok");
            QCOMPARE(sqlResult(program.storePath(), "PRAGMA journal_mode"), "wal");
            QCOMPARE(program.run({"import", small_}).exit, 0);
        }
    }

    void aReaderDuringAFirstImportGetsAllOrNothing() {
        const Program program;
        const auto process = program.start({"import", big_});
        while (!process->waitForFinished(1)) {
            const Outcome listed = program.run({"capacities", "--format", "csv"});
            QCOMPARE(listed.exit, 0);
            QVERIFY(listed.out.count('\n') == 1 || listed.out.contains(QByteArray::number(kBigWindows)));
            if (process->state() == QProcess::NotRunning)
                break;
        }
        QCOMPARE(process->exitCode(), 0);
        QCOMPARE(sqlResult(program.storePath(), "PRAGMA journal_mode"), "wal");
    }

    void aKilledUpgradeLeavesTheOldStore() {
        const Program program;
        writeLargeReleasedStore(program.storePath());
        const auto sql = [&](const QString& statement) { return sqlResult(program.storePath(), statement); };
        const QString contents = "SELECT (SELECT count(*) FROM windows), (SELECT count(*) FROM operations),"
                                 " (SELECT count(*) FROM day_landmarks), (SELECT group_concat(sql) FROM sqlite_schema)";
        const QString before = sql(contents);
        // An open connection keeps the probe from ever meeting another's clean-up.
        const SQLite::Database reader(program.storePath().toStdString());
        QVERIFY(reader.tableExists("capacity"));
        const auto process = program.start({"capacities"});
        while (!isBeingWritten(program.storePath()))
            QVERIFY(!process->waitForFinished(1));
        QVERIFY(!process->waitForFinished(10));
        process->kill();
        process->waitForFinished();
        QCOMPARE(sql("PRAGMA user_version"), "3");
        QVERIFY(sql(contents) == before);

        QCOMPARE(program.json({"capacities"})[2]["windows"], 5336 * kRunCopies);
        QCOMPARE(summariesAgainstWindows(program.storePath()), "");
    }

    void aDamagedStoreIsNotBackedUp() {
        const Program program;
        program.run({"import", samplePath("operations.jsonl")});
        // One of an id's two copies, in its table and in its index, is changed. A plain copy does not notice that.
        QByteArray bytes = contentsOf(program.storePath());
        bytes[bytes.indexOf("5b0e7c3a-41d2")] = 'x';
        program.write("store.db", bytes);
        const Scratch target;
        const Outcome outcome = program.run({"backup", target.path("backup.db")});
        QCOMPARE(outcome.exit, 1);
        VERIFY_HAS(outcome.messages, "damaged");
        QCOMPARE(entriesOf(target), QStringList());
    }

    void aBackupLeavesAnOlderStoreInItsFormat() {
        const Program program;
        unpackReleasedStore("format-3.db.gz", program.storePath());
        QCOMPARE(program.run({"backup", program.path("backup.db")}).exit, 0);
        QCOMPARE(sqlResult(program.storePath(), "PRAGMA user_version"), "3");
        QCOMPARE(sqlResult(program.path("backup.db"), "SELECT count(*) FROM operations"), "993");
    }

    void aKilledBackupLeavesNoFilesAfterTheNext() {
        const Program program;
        writeLargeReleasedStore(program.storePath());
        const Scratch target;
        const auto killed = program.start({"backup", target.path("first.db")});
        while (entriesOf(target).size() < 2)
            QVERIFY(killed->state() != QProcess::NotRunning && !killed->waitForFinished(1));
        killed->kill();
        killed->waitForFinished();
        QCOMPARE(program.run({"backup", target.path("second.db")}).exit, 0);
        QCOMPARE(entriesOf(target), QStringList{"second.db"});
    }

    void temporaryFilesInUseAreLeftAlone() {
        const Program program;
        program.run({"import", small_});
        const ScratchFolder inUse(program.path(""));
        QCOMPARE(program.run({"backup", program.path("backup.db")}).exit, 0);
        QVERIFY(QDir(inUse.filePath("")).exists());
    }

    void aFullDiskLosesNothing() {
        if (isWindows())
            QSKIP("It needs a POSIX shell to limit the size of files.");
        const Program program;
        program.run({"import", small_});
        const Outcome outcome = Program::finish(*program.start({"import", big_}, kNearlyFullDisk));
        QCOMPARE(outcome.exit, 1);
        VERIFY_HAS(outcome.messages, "full");
        QCOMPARE(windowsIn(program), 100);
        QCOMPARE(summariesAgainstWindows(program.storePath()), "");

        const QString chart = program.write("chart.png", "an earlier chart");
        const Outcome drawn = Program::finish(
            *program.start({"chart", "--out", chart, "--size", "3000x2000"}, "trap '' XFSZ; ulimit -f 70"));
        QCOMPARE(drawn.exit, 1);
        VERIFY_HAS(drawn.messages, "could not be written");
        QCOMPARE(contentsOf(chart), "an earlier chart");
    }

    void onAFullDiskOnlyWhatIsStoredCountsAsImported() {
        if (isWindows())
            QSKIP("It needs a POSIX shell to limit the size of files.");
        const Program program;
        program.run({"import", small_});
        const QByteArrayList lines = contentsOf(big_).split('\n');
        for (int first = 0; first < kBigWindows; first += 1000)
            program.write(QString("in/%1").arg(first, 5, 10, QChar('0')), lines.mid(first, 1000).join('\n'));
        const Outcome outcome =
            Program::finish(*program.start({"import", program.path("in"), "--format", "json"}, kNearlyFullDisk));
        QCOMPARE(outcome.exit, 1);
        VERIFY_HAS(outcome.messages, "full");
        QCOMPARE(windowsIn(program), 100 + outcome.json()["windows"].toInt());
        QCOMPARE(summariesAgainstWindows(program.storePath()), "");
    }

    void twoImportsAtOnceBothArrive() {
        const Program program;
        const auto first = program.start({"import", big_});
        const auto second =
            program.start({"import", program.write("later", steadyLines(kBigWindows - 50, kBigWindows + 50, 30))});
        QCOMPARE(Program::finish(*first).exit, 0);
        QCOMPARE(Program::finish(*second).exit, 0);
        QCOMPARE(windowsIn(program), kBigWindows + 50);
        QCOMPARE(summariesAgainstWindows(program.storePath()), "");
    }

    void anUnfitStoreIsRefusedUntouched_data() {
        QTest::addColumn<QString>("advice");
        QTest::newRow("text") << "Choose another file";
        QTest::newRow("foreign") << "another program's";
        QTest::newRow("newer") << "Update Headroom";
        QTest::newRow("corrupt") << "Restore a backup";
        QTest::newRow("read-only") << "work on a copy";
    }
    void anUnfitStoreIsRefusedUntouched() {
        QFETCH(QString, advice);
        const QByteArray kind = QTest::currentDataTag();
        const Program program;
        if (kind == "text")
            program.write("store.db", "My notes on the capacity.");
        else if (kind == "foreign")
            runSql(program.storePath(), "CREATE TABLE recipes (name)");
        else
            program.run({"import", small_});
        if (kind == "newer")
            runSql(program.storePath(), "PRAGMA user_version = 999");
        if (const QByteArray whole = contentsOf(program.storePath()); kind == "corrupt")
            program.write("store.db", whole.left(65536) + QByteArray(whole.size() - 65536, 'x'));
        if (kind == "read-only")
            QFile::setPermissions(program.storePath(), QFile::ReadOwner);

        const QByteArray before = contentsOf(program.storePath());
        const Outcome outcome = program.run({"import", big_});
        QCOMPARE(outcome.exit, 1);
        VERIFY_HAS(outcome.messages, advice);
        QCOMPARE(program.run({"summary"}).exit, kind == "read-only" ? 0 : 1);
        QVERIFY(contentsOf(program.storePath()) == before);
        QCOMPARE(QDir(program.path("")).entryList(QDir::Files), QStringList{"store.db"});
    }

    void theStoreAndItsBackupArePrivateAndWhole() {
        const Program program;
        const Program restored;
        program.run({"import", samplePath("events.jsonl")});
        QCOMPARE(program.run({"backup", restored.storePath()}).exit, 0);
        QCOMPARE(differenceFromExpectedSeries(restored.run({"series", "--format", "csv"}).out), "");
        VERIFY_HAS(program.run({"backup", restored.storePath()}).messages, "exists already");
        for (const QString& path : {program.storePath(), restored.storePath()}) {
            QCOMPARE(SQLite::Database(path.toStdString()).execAndGet("PRAGMA journal_mode").getString(), "wal");
            QVERIFY(!isOpenToOthers(path));
        }
    }
};

QTEST_GUILESS_MAIN(DurabilityTest)
#include "durability_test.moc"
