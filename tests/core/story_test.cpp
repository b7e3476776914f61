#include "core/history/history_cache.h"
#include "core/history/search.h"
#include "core/history/story.h"
#include "core/results/consumer_results.h"
#include "core/results/story_results.h"
#include "tests/support/program.h"

#include <QJsonArray>

#include <random>

using namespace headroom;
using namespace headroom::test;

namespace {

constexpr int kWindowsInDay = 2880;

/// How the costs of one seeded item vary.
struct Noise {
    int runsADay = 1;
    double spread = 0.15;
    double sundayFactor = 1;
    /// Of a day that costs five times as much.
    double chanceOfOneOff = 0;
    double chanceOfLostDay = 0;
    double growthADay = 1;
};

/// Sixty days. From `changeDay` on, a run costs twice as much.
std::vector<DailyRuns> seededDays(std::mt19937& random, const Noise& noise, int changeDay) {
    std::lognormal_distribution<double> cost(0, noise.spread);
    std::uniform_real_distribution<double> chance;
    std::vector<DailyRuns> days;
    for (int day = 0; day < 60; ++day) {
        DailyRuns runs{.day = dayOf(nth(day * kWindowsInDay)), .runs = static_cast<double>(noise.runsADay)};
        for (int run = 0; run < noise.runsADay; ++run)
            runs.cuMs += 1000 * cost(random);
        runs.cuMs *=
            (day >= changeDay ? 2 : 1) * (day % 7 == 6 ? noise.sundayFactor : 1) * std::pow(noise.growthADay, day);
        runs.cuMs *= chance(random) < noise.chanceOfOneOff ? 5 : 1;
        if (chance(random) >= noise.chanceOfLostDay || day == changeDay)
            days.push_back(runs);
    }
    return days;
}

QJsonObject runData(int window, double cuS, const QString& operationId = {}) {
    return {{"capacityId", "cap-a"},
            {"workspaceId", "w1"},
            {"workspaceName", "Sales"},
            {"itemId", "item-one-id"},
            {"itemName", "Sales model"},
            {"itemKind", "Dataset"},
            {"operationName", "Refresh"},
            {"operationId", operationId},
            {"identityValue", "ann@example.com"},
            {"status", "Success"},
            {"utilizationType", "Background"},
            {"capacityUnitMs", cuS * 1000},
            {"operationStartTime", isoOf(nth(window - 2))},
            {"durationMs", 60'000},
            {"throttlingDelayMs", 0},
            {"windowStartTime", isoOf(nth(window))},
            {"windowEndTime", isoOf(nth(window + kWindowsInDay))}};
}

QByteArray runLine(const QJsonObject& data) {
    return eventLine("Operation", data, QString::number(qHash(QJsonDocument(data).toJson())));
}

/// Noon of each of 40 days; from day 25, 310 CU-s in place of 100.
QByteArray dailyRefreshes(int firstDay, int endDay, const QString& key = "itemName",
                          const QString& value = "Sales model") {
    QByteArray lines;
    for (int day = firstDay; day < endDay; ++day)
        lines += runLine(with(runData(day * kWindowsInDay + 1440, (day >= 25 ? 310 : 100) + day % 3 - 1), key, value));
    return lines;
}

Story storyIn(Fixture& fixture, const Consumer& subject, const QTimeZone& zone = QTimeZone::utc(),
              TimeRange range = kPlausibleTime) {
    const History history = fixture.history();
    return storyOf(std::array{&history}, subject, range, zone);
}

QStringList namesFound(Fixture& fixture, const QString& text) {
    HistoryCache histories(fixture.store);
    const std::vector<Capacity> capacities = fixture.store.capacities();
    QStringList names;
    for (const SearchHit& hit :
         search(fixture.store, {.text = text, .capacities = capacities, .historyOf = histories.source({})}))
        names << (hit.what == SearchHit::What::Capacity ? hit.capacity.name : qstr(hit.consumer.name));
    return names;
}

const Consumer kModel{.by = Dimension::Item, .id = "item-one-id"};

} // namespace

Q_DECLARE_METATYPE(Noise)

class StoryTest : public QObject {
    Q_OBJECT

private slots:
    void doublingsAreDatedAndSteadyItemsAreLeftAlone_data() {
        QTest::addColumn<Noise>("noise");
        QTest::newRow("daily, 15%") << Noise{};
        QTest::newRow("four a day, 30%") << Noise{.runsADay = 4, .spread = 0.3};
        QTest::newRow("hourly, 60%") << Noise{.runsADay = 24, .spread = 0.6};
        QTest::newRow("dear Sundays") << Noise{.runsADay = 4, .spread = 0.2, .sundayFactor = 3};
        QTest::newRow("one-offs") << Noise{.runsADay = 4, .spread = 0.2, .chanceOfOneOff = 0.04};
        QTest::newRow("lost days") << Noise{.runsADay = 4, .spread = 0.2, .chanceOfLostDay = 0.2};
        QTest::newRow("slow growth") << Noise{.runsADay = 4, .spread = 0.2, .growthADay = 1.008};
    }
    void doublingsAreDatedAndSteadyItemsAreLeftAlone() {
        QFETCH(Noise, noise);
        constexpr int kItems = 500;
        std::mt19937 random(qEnvironmentVariableIntValue("HEADROOM_SEED") + 1);
        int dated = 0;
        int flagged = 0;
        for (int item = 0; item < kItems; ++item) {
            const int changeDay = 12 + item % 38;
            const auto changes = lastingChangesIn(seededDays(random, noise, changeDay));
            dated += changes.size() == 1 && changes.front().day == dayOf(nth(changeDay * kWindowsInDay)) ? 1 : 0;
            flagged += lastingChangesIn(seededDays(random, noise, INT_MAX)).empty() ? 0 : 1;
        }
        qInfo("%.1f%% dated, %.1f%% flagged", 100.0 * dated / kItems, 100.0 * flagged / kItems);
        QVERIFY(dated >= kItems * 90 / 100);
        QVERIFY(flagged < kItems * 2 / 100);
    }

    void aFewDearDaysAreNoLastingChange() {
        std::mt19937 random(1);
        std::vector<DailyRuns> days = seededDays(random, {}, INT_MAX);
        for (const std::size_t day : {27, 28, 29, 30, 57, 58, 59})
            days[day].cuMs *= 4;
        QCOMPARE(lastingChangesIn(days).size(), 0);
    }

    void aStoryAddsUpItsRuns() {
        Fixture fixture;
        const QJsonObject firstPart = with(runData(100, 30, "long"), "status", "InProgress");
        const QJsonObject lastPart =
            with(with(runData(160, 70, "long"), "operationStartTime", isoOf(nth(98))), "durationMs", 1'860'000);
        fixture.import(
            runLine(firstPart) + runLine(lastPart) + runLine(with(runData(200, 10), "status", "Failure")) +
            runLine(with(runData(300, 0), "status", "Rejected")) +
            runLine(with(with(runData(2800, 20), "throttlingDelayMs", 20'000), "identityValue", "bob@example.com")) +
            runLine(with(runData(400, 999), "itemId", "another")));
        const Story story = storyIn(fixture, kModel);
        QCOMPARE(story.total.runs, 4);
        QCOMPARE(story.total.cuMs, 130'000);
        QCOMPARE(story.total.failed, 1);
        QCOMPARE(story.total.rejected, 1);
        QCOMPARE(story.total.delayed, 1);
        QCOMPARE(story.total.meanDurationMs(), (1'860'000 + 60'000 + 60'000) / 3.0);
        QCOMPARE(story.days.size(), 1);
        QCOMPARE(storyPartTable(story, Dimension::User, {}).rows, 2);
        // 23:19 UTC is the next day in Berlin.
        QCOMPARE(storyIn(fixture, kModel, QTimeZone("Europe/Berlin")).days.rbegin()->second.cuMs, 20'000);
        QCOMPARE(storyIn(fixture, {.by = Dimension::Workspace, .id = "w1"}).total.cuMs, 1'129'000);
        QCOMPARE(storyIn(fixture, Consumer::ofUser("BOB@example.com")).total.cuMs, 20'000);
    }

    void anItemThatKeepsFailingLeadsWithThat() {
        Fixture fixture;
        fixture.import(runLine(with(runData(50, 10), "status", "Failure")) + runLine(runData(100, 10)));
        for (const int window : {200, 300, 400}) {
            QVERIFY(!storyConclusion(storyIn(fixture, kModel), {}).headline.contains("failed"));
            fixture.import(runLine(with(runData(window, 10), "status", "Failure")));
        }
        VERIFY_HAS(storyConclusion(storyIn(fixture, kModel), {}).headline, "The last 3 runs of “Refresh”");
    }

    void aChangeIsFoundInHistoryThatIsDoubledRenamedAndHoled() {
        Fixture fixture;
        fixture.import(dailyRefreshes(30, 40, "itemName", "Revenue model"));
        fixture.import(dailyRefreshes(0, 10) + dailyRefreshes(14, 30));
        fixture.import(dailyRefreshes(20, 30));
        const Story story =
            storyIn(fixture, kModel, QTimeZone::utc(), {nth(38 * kWindowsInDay), nth(40 * kWindowsInDay)});
        QCOMPARE(story.subject.name, "Revenue model");
        QCOMPARE(story.total.runs, 2);
        VERIFY_HAS(storyConclusion(story, {}).headline,
                   "Since Fri 27 Mar 2026, a run of “Refresh” costs 3.1 times as much");
        QCOMPARE(namesFound(fixture, "sales model"), QStringList{"Revenue model"});
    }

    void dailyTotalsTellAStoryToo() {
        Fixture fixture;
        QByteArray rows = "CapacityId,WorkspaceId,Date,ItemId,ItemKind,OperationName,TotalCUs,OperationCount\n";
        for (int day = 1; day <= 30; ++day)
            rows += QString("cap-a,w1,2026-03-%1,item-one-id,Dataset,Refresh,%2,4\n")
                        .arg(day, 2, 10, QChar('0'))
                        .arg(day >= 17 ? 800 : 400)
                        .toUtf8();
        fixture.import(rows, {.capacity = {}, .utcOffset = 0min, .dateOrder = {}, .decimalMark = {}});
        const Story story = storyIn(fixture, kModel);
        QCOMPARE(story.total.cuMs, (16 * 400 + 14 * 800) * 1000.0);
        QCOMPARE(story.total.runs, 120);
        QVERIFY(!isKnown(story.total.failed));
        QCOMPARE(story.changes.size(), 1);
        QCOMPARE(story.changes.front().day, Day(std::chrono::year(2026) / 3 / 17));
        QCOMPARE(story.changes.front().afterCuMs, 200'000);
    }

    void eachItemOfABusyHourGetsItsOwnRuns() {
        Fixture fixture;
        std::mt19937 random(5);
        std::array<double, 40> costsCuS{};
        QByteArray lines;
        for (int run = 1; run <= 1500; ++run) {
            const std::size_t item = std::min(random() % costsCuS.size(), random() % costsCuS.size());
            costsCuS.at(item) += run;
            lines += runLine(with(runData(10 + run % 100, run), "itemId", QString::number(item)));
        }
        fixture.import(lines);
        fixture.import(lines);
        for (std::size_t item = 0; item < costsCuS.size(); ++item)
            QCOMPARE(storyIn(fixture, {.by = Dimension::Item, .id = std::to_string(item)}).total.cuMs,
                     costsCuS.at(item) * 1000);
    }

    void searchPutsTheBestFitFirst() {
        Fixture fixture;
        QByteArray lines;
        for (const QString name : {"Wholesales", "Old sales", "Sales model", "Übersicht 100%"})
            lines += runLine(with(with(runData(10, 1), "itemName", name), "itemId", "0123abcd-" + name.left(1)));
        fixture.import(lines + runLine(with(with(runData(20, 1), "itemName", ""), "itemId", "listed")));
        fixture.import("Item Id,Item name,Item kind,Workspace Id,Workspace name\nlisted,From a list,Report,w1,Sales\n");
        QCOMPARE(namesFound(fixture, "SALES"), (QStringList{"Sales", "Sales model", "Old sales", "Wholesales"}));
        QCOMPARE(namesFound(fixture, "model sal"), QStringList{"Sales model"});
        QCOMPARE(namesFound(fixture, "ubersicht"), QStringList{"Übersicht 100%"});
        QCOMPARE(namesFound(fixture, "%"), QStringList{"Übersicht 100%"});
        QCOMPARE(namesFound(fixture, "0123ABCD-W"), QStringList{"Wholesales"});
        QCOMPARE(namesFound(fixture, "a list"), QStringList{"From a list"});
        QCOMPARE(namesFound(fixture, "ann@"), QStringList{"ann@example.com"});
        QCOMPARE(namesFound(fixture, "cap-a"), QStringList{"cap-a"});
        QCOMPARE(namesFound(fixture, " "), QStringList());
    }

    void growthIsToldInPercentAndNamesItsPeriod() {
        const Consumer old{.by = Dimension::Item, .name = "Old", .id = "1"};
        const Consumer added{.by = Dimension::Item, .name = "Added", .id = "2"};
        Ranking before;
        before.entries = {{.consumer = old, .cuMs = 100'000}};
        Ranking now;
        now.entries = {{.consumer = old, .cuMs = 250'000}, {.consumer = added, .cuMs = 40'000}};
        QCOMPARE(growthSentence(now, before), "Grew most: Old (+150%, +150 CU-s), Added (New, +40 CU-s).");
    }

    void theCommandFollowsAnItemAcrossCapacities() {
        const Program program;
        program.run(
            {"import", program.write("runs", dailyRefreshes(0, 20) + dailyRefreshes(20, 40, "capacityId", "cap-b"))});
        const QJsonDocument item = program.json({"item", "sales MODEL"});
        QCOMPARE(item["id"], "item-one-id");
        QCOMPARE(item["runs"], 40);
        QCOMPARE(item["cu_s"], 25 * 100 + 15 * 310 - 1);
        QCOMPARE(item["days"][0]["date"], "2026-03-02");
        QCOMPARE(
            item["changes"][0].toObject(),
            (QJsonObject{{"date", "2026-03-27"}, {"operation", "Refresh"}, {"before_cu_s", 100}, {"after_cu_s", 310}}));
        QCOMPARE(program.json({"item", "item-one-id", "--capacity", "cap-b"})["runs"], 20);
        QCOMPARE(program.json({"search", "sales model"}).array().size(), 2);

        program.run({"import", program.write("twin", runLine(with(runData(10, 1), "itemId", "twin-id")))});
        const Outcome several = program.run({"item", "Sales model"});
        QCOMPARE(several.exit, 2);
        VERIFY_HAS(several.messages, "twin-id");
        QCOMPARE(program.run({"item", "Sales"}).exit, 1);
    }
};

QTEST_GUILESS_MAIN(StoryTest)
#include "story_test.moc"
