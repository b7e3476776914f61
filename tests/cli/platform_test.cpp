#include "core/model/threads.h"
#include "core/model/time_zones.h"
#include "core/output/safe_file.h"
#include "core/platform/files.h"
#include "core/settings/settings.h"
#include "core/storage/share_claim.h"
#include "tests/support/program.h"

#include <QScopeGuard>

using namespace headroom;
using namespace headroom::test;

namespace {

QString failureOfClaim(const QString& storePath, const QString& computer) {
    try {
        const ShareClaim claim(storePath, computer);
        return {};
    } catch (const Error& error) {
        return messageOf(error);
    }
}

} // namespace

/// What differs between Windows and Unix, and has to come out the same on both.
class PlatformTest : public QObject {
    Q_OBJECT

private slots:
    void namesAndPathsOfAnyScriptSurvive() {
        const Program program;
        const QString name = "Büro 東京 Ελλάδα 😀";
        const QStringList store{"--db", program.path(name + " 100% #1/" + name + ".db")};
        QCOMPARE(
            program.run(store + QStringList{"import", program.write(name + ".jsonl", steadyLines(0, 10, 50))}).exit, 0);
        QCOMPARE(program.run(store + QStringList{"rename", name}).exit, 0);
        QCOMPARE(program.json(store + QStringList{"capacities"})[0]["name"].toString(), name);
        QVERIFY(QFileInfo(store[1]).size() > 0);
        VERIFY_HAS(program.run(store + QStringList{"summary", "--capacity", "Straße"}).messages, "Straße");
    }

    void aWorkbookIsWrittenForAUserOfAnyName() {
        Program program;
        program.useTemporaryFolder(QFileInfo(program.write("Jürgen 東京/file", {})).path());
        program.run({"import", program.write("events", steadyLines(0, 10, 50))});
        QCOMPARE(program.run({"chargeback", "--out", program.path("Büro.xlsx")}).exit, 0);
        QVERIFY(contentsOf(program.path("Büro.xlsx")).startsWith("PK"));
    }

    void aPipeGetsTheSameLineEndsEverywhere() {
        const Program program;
        program.run({"import", program.write("events", steadyLines(0, 10, 50))});
        const QByteArray csv = program.run({"series", "--format", "csv"}).out;
        QCOMPARE(csv.count('\n'), 11);
        QCOMPARE(csv.count('\r'), 0);
    }

    void aZoneIsKnownByTheNameThatItHasToday() {
        const QDateTime july(QDate(2026, 7, 1), QTime(12, 0), QTimeZone::utc());
        QCOMPARE(timeZoneNamed("Asia/Kolkata").offsetFromUtc(july), 19'800);
        QCOMPARE(timeZoneNamed("Europe/Kyiv").offsetFromUtc(july), 10'800);
        QCOMPARE(timeZoneNames().count("Asia/Kolkata"), 1);
        QVERIFY(!timeZoneNamed("Asia/Atlantis").isValid());
    }

    void importExpandsWildcardsThatTheShellLeft() {
        const Program program;
        program.write("in/a.jsonl", steadyLines(0, 10, 50));
        program.write("in/b.jsonl", steadyLines(10, 15, 50));
        program.write("in/c.txt", steadyLines(20, 40, 50));
        QCOMPARE(program.json({"import", program.path("in/*.jsonl")})["windows"].toInt(), 15);
        const Outcome none = program.run({"import", program.path("in/*.csv")});
        QCOMPARE(none.exit, 1);
        VERIFY_HAS(none.messages, "*.csv");
        QVERIFY2(!none.messages.contains(".."), qPrintable(none.messages));
    }

    void theStoreIsNotOverwrittenUnderAnotherName() {
        const Program program;
        const QString store = program.path("store.png");
        program.run({"--db", store, "import", program.write("events", steadyLines(0, 10, 50))});
        const QString alias = program.path("STORE.png");
        if (!QFileInfo::exists(alias)) // Where case matters, a hard link is another name.
            std::filesystem::create_hard_link(QFileInfo(store).filesystemFilePath(),
                                              QFileInfo(alias).filesystemFilePath());
        VERIFY_HAS(program.run({"--db", store, "chart", "--out", alias}).messages, "is the store itself");
        QCOMPARE(program.json({"--db", store, "summary"})["windows"].toInt(), 10);
    }

    void aStoreKeepsItsSettingsHoweverWindowsSpellsIt() {
        const Scratch scratch;
        settings::useFolder(scratch.path(""));
        settings::savePosting("C:/Data/Store.db", {.url = "https://example.invalid/hook"});
        QCOMPARE(settings::posting(R"(c:\data\store.db)").url, isWindows() ? "https://example.invalid/hook" : "");
    }

    /// It reads and writes neither.
    void theStoreAndSettingsDoNotRoam() {
        const auto restore =
            qScopeGuard([folder = qEnvironmentVariable(settings::kFolderVariable)] { settings::useFolder(folder); });
        settings::useFolder({});
        qunsetenv("XDG_DATA_HOME");
        qunsetenv("XDG_CONFIG_HOME");
        const QDir home = QDir::home();
        QCOMPARE(home.relativeFilePath(Store::defaultPath()),
                 isWindows() ? "AppData/Local/Headroom/headroom.db" : ".local/share/Headroom/headroom.db");
        QCOMPARE(home.relativeFilePath(settings::location()),
                 isWindows() ? "AppData/Local/Headroom/Headroom.conf" : ".config/Headroom/Headroom.conf");
    }

    void aFileThatIsHeldForAMomentIsReplaced() {
        const Scratch scratch;
        QFile scanned(scratch.write("chart.png", "old"));
        QVERIFY(scanned.open(QIODevice::ReadOnly));
        const auto scan = startThread([&] {
            QThread::msleep(100);
            scanned.close();
        });
        writeWholeFile(scratch.path("chart.png"), "new");
        scan.wait();
        QCOMPARE(contentsOf(scratch.path("chart.png")), "new");
    }

    void aRunWithoutAConsoleKeepsItsMessages() {
        if (!isWindows())
            QSKIP("Only Windows starts a program without standard streams.");
        const Program program;
        QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
        environment.insert(settings::kFolderVariable, program.settingsFolder());
        QProcess task;
        task.setProcessEnvironment(environment);
        const QString window = QFileInfo(HEADROOM_PROGRAM).dir().filePath("headroom-window.exe");
        // A child of this test would get its streams, and one that the shell starts does not.
        task.start("cmd", {"/c", "start", "", QDir::toNativeSeparators(window), "--db", program.storePath(), "sync"});
        QVERIFY(task.waitForFinished());
        const QString log = program.settingsFolder() + "/sync.log";
        QTRY_VERIFY_WITH_TIMEOUT(QFileInfo(log).size() > 0, 10'000);
        VERIFY_HAS(contentsOf(log), "No sync is set up");
    }

    void aStoreOnAShareOpens() {
        const QString share = qEnvironmentVariable("HEADROOM_TEST_SHARE");
        if (share.isEmpty())
            QSKIP("HEADROOM_TEST_SHARE names no folder on a network share.");
        const QTemporaryDir folder(QDir(share).filePath("test-XXXXXX"));
        const QString store = QDir::toNativeSeparators(folder.filePath("store.db"));
        const Program program;
        QCOMPARE(program.run({"--db", store, "import", program.write("events", steadyLines(0, 10, 50))}).exit, 0);
        QCOMPARE(program.json({"--db", store, "summary"})["windows"].toInt(), 10);
        QVERIFY(isOnNetworkShare(store));
        QVERIFY(!isOnNetworkShare(program.path("")));
        const ShareClaim elsewhere(store, "LAPTOP-7");
        VERIFY_HAS(program.run({"--db", store, "summary"}).messages, "the computer LAPTOP-7 has it open");
        QFile::setPermissions(store, QFile::ReadOwner);
        VERIFY_HAS(program.run({"--db", store, "summary"}).messages, "the computer LAPTOP-7 has it open");
    }

    void oneComputerAtATimeHasAStoreOnAShare() {
        const Scratch share;
        const QString store = share.write("store.db", {});
        {
            const ShareClaim window(store, "desk-1");
            QCOMPARE(failureOfClaim(store, "desk-1"), "");
            VERIFY_HAS(failureOfClaim(store, "desk-2"), "the computer desk-1 has it open");
            QCOMPARE(failureOfClaim(share.path("other.db"), "desk-2"), "");
        }
        share.write("store.db-open-on-crashed-" + QString(32, 'a') + ".lock", {});
        QCOMPARE(failureOfClaim(store, "desk-2"), "");
        QCOMPARE(QDir(share.path("")).entryList(QDir::Files), QStringList{"store.db"});
    }
};

QTEST_GUILESS_MAIN(PlatformTest)
#include "platform_test.moc"
