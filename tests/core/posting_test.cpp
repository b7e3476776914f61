#include "core/notify/alert_card.h"
#include "core/notify/alert_poster.h"
#include "core/storage/store_editor.h"
#include "tests/support/mock_webhook.h"
#include "tests/support/program.h"

#include <QJsonArray>

using namespace headroom;
using namespace headroom::test;

namespace {

/// The two shorter lines are at `delayPct` and `rejectionPct`.
QByteArray linesAt(int from, int to, double delayPct, double rejectionPct = 50) {
    QByteArray lines;
    for (int window = from; window < to; ++window) {
        const QJsonObject delayed = with(summaryData(window, 60), "interactiveDelayThresholdPercentage", delayPct);
        lines += eventLine("Summary", with(delayed, "interactiveRejectionThresholdPercentage", rejectionPct));
    }
    return lines;
}

struct Channel : Fixture {
    MockWebhook hook;
    PostTiming timing{.firstWait = 1ms};

    /// As a run of its own would, at a window's time.
    PostingOutcome postAt(int window) {
        Store opened(store.path());
        return postAlerts(opened, opened.capacities(), {}, {.now = nth(window)}, Webhook(hook.url(), timing));
    }
};

} // namespace

class PostingTest : public QObject {
    Q_OBJECT

private slots:
    void anEpisodeIsPostedOnceAcrossHourlyRuns() {
        Channel channel;
        channel.import(linesAt(0, 100, 50) + linesAt(100, 110, 90) + linesAt(110, 120, 130));
        QCOMPARE(channel.postAt(120).posted, 1);
        QCOMPARE(channel.postAt(121).posted, 0);
        channel.import(linesAt(120, 240, 130));
        QCOMPARE(channel.postAt(240).posted, 0);
        channel.import(linesAt(240, 300, 150, 120) + linesAt(300, 360, 130));
        QCOMPARE(channel.postAt(360).posted, 1);
        // It ends, and another comes and goes, between two runs.
        channel.import(linesAt(360, 400, 50) + linesAt(400, 410, 130) + linesAt(410, 600, 50));
        channel.postAt(600);
        channel.postAt(800);
        channel.postAt(900);
        QCOMPARE(channel.hook.titles(),
                 (QStringList{"cap-a: Interactive delay", "cap-a: Interactive rejection", "cap-a: Throttling has ended",
                              "cap-a: Interactive delay", "cap-a: Throttling has ended", "cap-a: No new data"}));
    }

    void throttlingAfterAGapIsANewEpisode() {
        Channel channel;
        channel.import(linesAt(0, 20, 130));
        channel.postAt(20);
        channel.import(linesAt(200, 220, 130));
        channel.postAt(220);
        QCOMPARE(channel.hook.titles().filter("Interactive delay").size(), 2);
    }

    void twoIncidentsInOneBatchAreBothPosted() {
        Channel channel;
        channel.import(linesAt(0, 20, 50));
        channel.postAt(20);
        channel.import(linesAt(20, 40, 130) + linesAt(200, 220, 130));
        channel.postAt(220);
        QCOMPARE(channel.hook.titles().filter("Interactive delay").size(), 2);
    }

    void aFirstLookTellsWhenTheStageBegan() {
        Channel channel;
        channel.import(linesAt(0, 100, 50) + linesAt(100, 101, 400, 120) + linesAt(101, 400, 300, 110));
        channel.postAt(400);
        VERIFY_HAS(channel.hook.bodies().at(0), "00:50:00");
        VERIFY_HAS(channel.hook.bodies().at(0), "was at 120%");
    }

    void anOverloadThatOnlyAStateEventTellsIsPostedOnce() {
        Channel channel;
        channel.import(linesAt(0, 20, 50) + stateLine(22, "Overloaded", "InteractiveDelay"));
        QCOMPARE(channel.postAt(23).posted, 1);
        QCOMPARE(channel.postAt(24).posted, 0);
        channel.import(linesAt(20, 22, 50) + linesAt(22, 60, 130));
        channel.postAt(60);
        QCOMPARE(channel.hook.titles(), QStringList{"cap-a: Interactive delay"});
    }

    void aFeedThatStoppedIsNewsAndSoIsWhatItBringsLate() {
        Channel channel;
        channel.import(linesAt(0, 20, 50));
        channel.postAt(500);
        channel.import(linesAt(20, 40, 130) + linesAt(40, 80, 50));
        channel.postAt(501);
        QCOMPARE(channel.hook.titles(),
                 (QStringList{"cap-a: No new data", "cap-a: Interactive delay", "cap-a: Throttling has ended"}));
    }

    void eachWebhookHearsOfItWhileAnImportRuns() {
        Channel channel;
        channel.import(linesAt(0, 20, 130));
        const Transaction import(channel.store);
        QCOMPARE(channel.postAt(20).posted, 1);
        const MockWebhook other;
        Store opened(channel.store.path());
        QCOMPARE(postAlerts(opened, opened.capacities(), {}, {.now = nth(20)}, Webhook(other.url())).posted, 1);
    }

    void aWaitingAlertNamesUsersOnlyWhileThatIsWanted() {
        Channel channel;
        Outbox outbox(channel.store.path() + "-outbox");
        outbox.add(nth(0), cardMessage("plain", {}, {}), cardMessage("named", {}, {}));
        outbox.post(Webhook(channel.hook.url()), nth(0), false, {});
        QCOMPARE(channel.hook.titles(), QStringList{"plain"});
    }

    void aRefusedCardHoldsNoOtherBackAndIsGivenUpAfterADay() {
        Channel channel;
        const Webhook webhook(channel.hook.url());
        Outbox outbox(channel.store.path() + "-outbox");
        for (const char* title : {"first", "second"})
            outbox.add(nth(0), cardMessage(title, {}, {}), {});
        channel.hook.refuseNext(1, 400);
        QCOMPARE(outbox.post(webhook, nth(0), false, {}).waiting, 1);
        QCOMPARE(outbox.post(webhook, nth(0) + 25h, false, {}).givenUp, 1);
        QCOMPARE(channel.hook.titles(), QStringList{"second"});
    }

    void aWebhookThatAnswersTooLateGetsAnAlertTwiceAtMost() {
        Channel channel;
        channel.import(linesAt(0, 20, 130));
        channel.timing.timeout = 300ms;
        channel.hook.answerAfter(700ms);
        QCOMPARE(channel.postAt(20).waiting, 1);
        QCOMPARE(channel.postAt(21).waiting, 1);
        QCOMPARE(channel.postAt(22).givenUp, 1);
        QTRY_COMPARE(channel.hook.bodies().size(), 2);
    }

    void dataThatComesAgainOrIsOldPostsNothing() {
        Channel channel;
        channel.import(linesAt(0, 20, 130));
        QCOMPARE(channel.postAt(5000).posted, 0);
        QCOMPARE(channel.postAt(20).posted, 1);
        editStore(channel.store, [](StoreEditor& editor) { editor.takeBack(ImportId{1}); });
        channel.import(linesAt(0, 22, 130));
        QCOMPARE(channel.postAt(22).posted, 0);
    }

    void aFailedPostIsTriedAgain_data() {
        QTest::addColumn<int>("status");
        for (const int status : {307, 404, 429, 500})
            QTest::addRow("%d", status) << status;
    }
    void aFailedPostIsTriedAgain() {
        QFETCH(int, status);
        Channel channel;
        channel.import(linesAt(0, 20, 130));
        channel.hook.refuseNext(5, status);
        const PostingOutcome failed = channel.postAt(20);
        QCOMPARE(failed.waiting, 1);
        VERIFY_HAS(failed.problem, QString::number(status));
        QVERIFY(!postingSentence(failed).contains("s3cr3t"));
        QCOMPARE(channel.postAt(22).posted, 1);
        QCOMPARE(channel.postAt(24).posted, 0);
        QCOMPARE(channel.hook.bodies().size(), 1);
        const QString outbox = "-alerts-" + Webhook(channel.hook.url()).fingerprint() + ".json";
        QVERIFY(QFile::exists(channel.store.path() + outbox));
        QCOMPARE(QFile::permissions(channel.store.path() + outbox), QFile::permissions(channel.store.path()));
        for (const QString& suffix : {QString(), QString("-wal"), outbox})
            QVERIFY(!contentsOf(channel.store.path() + suffix).contains("s3cr3t"));
    }

    void onlyHttpsAndThisComputerAreTaken() {
        for (const char* url : {"https://example.com/a?sig=1", "http://localhost:1/a", "http://[::1]/a"})
            QCOMPARE(Webhook::faultOf(url), "");
        for (const char* url :
             {"http://example.com/secret", "http://127.0.0.1.example.com/secret", "ftp://localhost/secret", "secret"}) {
            QVERIFY(!Webhook::faultOf(url).isEmpty());
            QVERIFY(!Webhook::faultOf(url).contains("/secret"));
        }
    }

    void aCardIsSmallAndItsNamesAreText() {
        const QString name = "[click](https://example.com) **{{DATE(2026-01-01T00:00:00Z)}}** ";
        const QJsonObject message =
            cardMessage(name, Health::Level::Throttling, QStringList(100, name + QString(5000, u'語')));
        const QByteArray json = QJsonDocument(message).toJson(QJsonDocument::Compact);
        QVERIFY(json.size() < 28'000);
        QVERIFY(!json.contains("\"TextBlock\"") && !json.contains("{{DATE"));
        QVERIFY(json.contains("[click](https://example.com)"));
        QCOMPARE(message["attachments"][0]["contentType"], "application/vnd.microsoft.card.adaptive");
    }

    void checkPostsOnceAndKeepsItsExitCode() {
        const Program program;
        MockWebhook hook;
        const int now = (timepointOf(currentInstant()) - nth(0)).count();
        program.run({"import", program.write("events", linesAt(now - 20, now, 130))});
        QCOMPARE(program.run({"check", "--notify"}).exit, 3);
        qputenv(kWebhookVariable, hook.url().toUtf8());
        const auto first = program.start({"check", "--notify"});
        const auto second = program.start({"check", "--notify"});
        for (const Outcome& outcome :
             {Program::finish(*first), Program::finish(*second), program.run({"check", "--notify"})}) {
            QCOMPARE(outcome.exit, 2);
            QVERIFY(!(outcome.out + outcome.messages).contains("s3cr3t"));
        }
        qunsetenv(kWebhookVariable);
        QCOMPARE(hook.titles(), QStringList{"cap-a: Interactive delay"});
        VERIFY_HAS(hook.bodies().front(), "ongoing since");
    }
};

QTEST_GUILESS_MAIN(PostingTest)
#include "posting_test.moc"
