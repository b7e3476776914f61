#include "core/history/causes.h"
#include "core/results/consumer_titles.h"
#include "core/simulation/simulator.h"
#include "tests/support/direct_import.h"
#include "tests/support/fixture.h"

#include <QJsonArray>

#include <random>
#include <ranges>

using namespace headroom;
using namespace headroom::test;

/// The simulator is the judge here: it runs a scenario again without each thing that was new on the last day.
namespace {

using Random = std::mt19937;

constexpr int kUsualDays = 8;
constexpr double kDayOfF8CuS = 8 * 86'400;
/// The scenario's jobs from this place on are the new ones.
constexpr std::size_t kFirstNewJob = 2;

int drawBetween(Random& random, int least, int most) {
    return least + static_cast<int>(random() % static_cast<unsigned>(most - least + 1));
}

QJsonObject backgroundJob(const QString& item, const QString& workload, double pctOfDay, const QString& at) {
    return {{"item", item},
            {"workload", workload},
            {"user", "etl"},
            {"cuSeconds", pctOfDay / 100 * kDayOfF8CuS},
            {"at", at}};
}

QJsonObject queryBurst(const QString& item, const QJsonArray& users, int count, double totalCuS, const QString& at) {
    return {{"item", item}, {"type", "interactive"}, {"user", users}, {"cuSeconds", totalCuS / count},
            {"at", at},     {"every", "5s"},         {"count", count}};
}

/// Eight days of varying routine, then two new things, of which either may be the larger.
Scenario scenarioWithNewWork(unsigned seed) {
    Random random(seed);
    const auto lastMorning = [&] { return QString("%1m").arg(kUsualDays * 1440 + drawBetween(random, 540, 600)); };
    QJsonArray readers;
    for (int reader = 0; reader < 50; ++reader)
        readers << QString("reader%1").arg(reader);
    QJsonArray jobs{with(with(backgroundJob("Nightly", "SparkCore", drawBetween(random, 40, 55), "2h"), "every", "1d"),
                         "spread", 0.1),
                    with(with(backgroundJob("Hourly", "DMS", 0.5, "10m"), "every", "1h"), "spread", 0.5)};
    const QString at = lastMorning();
    switch (seed % 4) {
    case 0: jobs << queryBurst("Deep dive", {"analyst"}, 8, drawBetween(random, 8'000, 20'000), at); break;
    case 1: jobs << queryBurst("Sales", readers, 300, drawBetween(random, 10'000, 20'000), at); break;
    case 2: jobs << backgroundJob("Backfill", "DI", drawBetween(random, 45, 70), at); break;
    default: jobs << backgroundJob("Nightly", "SparkCore", drawBetween(random, 45, 70), at); break;
    }
    jobs << backgroundJob("Other new job", "Kusto", drawBetween(random, 3, 35), lastMorning());
    const QJsonObject traffic{{"item", "Sales"}, {"user", readers},        {"cuSeconds", 100}, {"spread", 0.8},
                              {"perHour", 30},   {"hours", "07:00-18:00"}, {"days", "mon-fri"}};
    return scenarioOf({{"name", "t"},
                       {"sku", "F8"},
                       {"start", "2026-03-02T00:00:00Z"},
                       {"duration", QString("%1d").arg(kUsualDays + 2)},
                       {"seed", static_cast<int>(seed)},
                       {"jobs", jobs},
                       {"traffic", QJsonArray{traffic}}});
}

/// The activity of the new job without which the fewest windows of `range` are throttled. Where the incident goes
/// without either, both are right.
std::vector<Activity> causesByReplay(const Scenario& scenario, TimeRange range) {
    std::map<int, std::vector<Activity>> byThrottledWindows;
    for (std::size_t job = kFirstNewJob; job < scenario.jobs.size(); ++job) {
        Scenario without = scenario;
        without.jobs[job].count = 0;
        int throttled = 0;
        simulateWindows(without, range, [&](const SeriesRow& row) { throttled += isThrottled(row.stage) ? 1 : 0; });
        byThrottledWindows[throttled].push_back(scenario.jobs[job].operation.activity);
    }
    return byThrottledWindows.begin()->second;
}

CapacityEvents eventsOfRun(const Scenario& scenario) {
    CapacityEvents all;
    simulate(scenario, [&](CapacityEvents&& batch, double) {
        all.capacity = batch.capacity;
        std::ranges::move(batch.windows, std::back_inserter(all.windows));
        std::ranges::move(batch.states, std::back_inserter(all.states));
        std::ranges::move(batch.operations, std::back_inserter(all.operations));
    });
    for (Operation& operation : all.operations)
        operation.activity.itemId = "id of " + operation.activity.item;
    return all;
}

void dropOperations(CapacityEvents& events, TimeRange range) {
    std::erase_if(events.operations, [&](const Operation& each) { return range.contains(each.smoothing.start); });
}

void dropAll(CapacityEvents& events, TimeRange range) {
    dropOperations(events, range);
    std::erase_if(events.windows, [&](const WindowRecord& each) { return range.contains(each.window.start); });
    std::erase_if(events.states, [&](const StateChange& each) { return range.contains(timepointOf(each.at)); });
}

enum class Damage : std::uint8_t {
    None,
    StartCut,
    CutMidIncident,
    WindowsDropped,
    OnsetLost,
    EventsDoubled,
    OperationsStripped,
    OperationsStartLate,
    OperationsThinned,
    ItemsRenamed,
    /// What the Metrics app gives: no workloads, and daily totals in place of operations.
    OnlyDailyTotals,
    DailyTotalsInAnotherZone,
    DailyTotalsWithDaysLost,
    DailyTotalsOfAPartialDay,
    DailyTotalsAndOneTimepoint,
};

std::vector<DailyTotal> dailyTotalsOf(const std::vector<Operation>& operations, std::chrono::minutes utcOffset) {
    std::map<std::pair<Day, std::string>, DailyTotal> totals;
    for (const Operation& operation : operations) {
        const Day date = dayOf(timepointOf(operation.smoothing.start + utcOffset));
        DailyTotal& total = totals[{date, operation.activity.item}];
        total.date = date;
        total.utcOffset = utcOffset;
        total.activity.itemId = operation.activity.itemId;
        total.activity.item = operation.activity.item;
        total.costCuMs += operation.costCuMs;
    }
    return totals | std::views::values | std::ranges::to<std::vector>();
}

/// Takes the operations and workloads out of `events`, if the damage leaves only daily totals.
std::vector<DailyTotal> reduceToTotals(Damage damage, CapacityEvents& events, TimeRange incident, Random& random) {
    if (damage < Damage::OnlyDailyTotals)
        return {};
    if (damage == Damage::DailyTotalsOfAPartialDay)
        dropAll(events, {incident.start + incident.length() / 2, kPlausibleTime.end});
    std::vector<DailyTotal> totals =
        dailyTotalsOf(events.operations, damage == Damage::DailyTotalsInAnotherZone ? -9h : 0h);
    if (damage == Damage::DailyTotalsWithDaysLost) {
        const Day lost = dayOf(nth(drawBetween(random, 0, kUsualDays - 2) * 2880));
        std::erase_if(totals, [&](const DailyTotal& total) { return total.date == lost || total.date == lost + 24h; });
    }
    std::erase_if(events.operations, [&](const Operation& operation) {
        return damage != Damage::DailyTotalsAndOneTimepoint || !operation.smoothing.contains(incident.start);
    });
    for (WindowRecord& record : events.windows)
        record.breakdown.clear();
    return totals;
}

void inflict(Damage damage, CapacityEvents& events, TimeRange incident, Random& random) {
    const Timepoint someTimeBefore = incident.start - Timepoints(drawBetween(random, 240, 5 * 2880));
    switch (damage) {
    case Damage::StartCut: dropAll(events, {nth(0), someTimeBefore}); break;
    case Damage::CutMidIncident: dropAll(events, {nth(0), incident.start + incident.length() / 2}); break;
    case Damage::WindowsDropped:
        std::erase_if(events.windows, [&](const WindowRecord&) { return random() % 10 == 0; });
        events.states.clear();
        break;
    case Damage::OnsetLost:
        dropAll(events, {incident.start - Timepoints(120), incident.start + incident.length() / 4});
        break;
    case Damage::EventsDoubled: {
        const CapacityEvents copy = events;
        std::ranges::copy(copy.windows, std::back_inserter(events.windows));
        std::ranges::copy_if(copy.operations, std::back_inserter(events.operations), [](const Operation& each) {
            return each.activity.item == "Other new job" || each.activity.item == "Hourly";
        });
        break;
    }
    case Damage::OperationsStripped: events.operations.clear(); break;
    case Damage::OperationsStartLate: dropOperations(events, {nth(0), someTimeBefore}); break;
    case Damage::OperationsThinned:
        std::erase_if(events.operations, [&](const Operation&) { return random() % 3 == 0; });
        break;
    case Damage::ItemsRenamed:
        for (Operation& operation : events.operations) {
            if (operation.smoothing.start < nth(kUsualDays * 2880))
                operation.activity.item += " (old)";
        }
        break;
    default: break;
    }
}

void storeEvents(Fixture& fixture, CapacityEvents events, const std::vector<DailyTotal>& totals = {}) {
    importDirectly(fixture.store, [&](EventWriter& writer) {
        EventBatch batch(std::move(events));
        for (const DailyTotal& total : totals)
            batch.totals.add(total);
        writer.add(std::move(batch));
    });
}

Incident longestIncidentIn(const History& history) {
    const auto incidents = describeIncidents(history, kPlausibleTime);
    const auto longest =
        std::ranges::max_element(incidents, {}, [](const IncidentFacts& each) { return each.incident.range.length(); });
    return incidents.at(static_cast<std::size_t>(longest - incidents.begin())).incident;
}

struct KnownRun {
    CapacityEvents events;
    TimeRange incident;
    std::vector<Activity> causes;
};

} // namespace

class CauseReplayTest : public QObject {
    Q_OBJECT

    std::vector<KnownRun> runs_;

private slots:
    /// HEADROOM_SEEDS asks for a longer trial.
    void initTestCase() {
        const int seeds = std::max(4, qEnvironmentVariableIntValue("HEADROOM_SEEDS"));
        for (int seed = 1; seed <= seeds; ++seed) {
            const Scenario scenario = scenarioWithNewWork(static_cast<unsigned>(seed));
            KnownRun run{.events = eventsOfRun(scenario), .incident = {}, .causes = {}};
            Fixture fixture;
            storeEvents(fixture, run.events);
            run.incident = longestIncidentIn(fixture.history()).range;
            run.causes = causesByReplay(scenario, run.incident);
            runs_.push_back(std::move(run));
        }
    }

    void theNamedCauseIsTheOneThatReplayFinds_data() {
        QTest::addColumn<int>("damage");
        QTest::addColumn<bool>("mustName");
        const auto add = [](const char* name, Damage damage, bool mustName) {
            QTest::newRow(name) << static_cast<int>(damage) << mustName;
        };
        add("whole", Damage::None, true);
        add("windows dropped", Damage::WindowsDropped, true);
        add("events doubled", Damage::EventsDoubled, true);
        add("items renamed", Damage::ItemsRenamed, true);
        add("operations stripped", Damage::OperationsStripped, true);
        add("operations start late", Damage::OperationsStartLate, true);
        add("operations thinned", Damage::OperationsThinned, true);
        add("start cut", Damage::StartCut, false);
        add("onset lost", Damage::OnsetLost, false);
        add("cut mid-incident", Damage::CutMidIncident, false);
        add("only daily totals", Damage::OnlyDailyTotals, false);
        add("daily totals in another zone", Damage::DailyTotalsInAnotherZone, false);
        add("daily totals with days lost", Damage::DailyTotalsWithDaysLost, false);
        add("daily totals of a partial day", Damage::DailyTotalsOfAPartialDay, false);
        add("daily totals and one timepoint", Damage::DailyTotalsAndOneTimepoint, false);
    }

    void theNamedCauseIsTheOneThatReplayFinds() {
        QFETCH(int, damage);
        QFETCH(bool, mustName);
        std::map<Dimension, int> right;
        int withheld = 0;
        int namedSecond = 0;
        int namedLesser = 0;
        QStringList wrong;
        for (unsigned seed = 1; const KnownRun& run : runs_) {
            Random random(seed++);
            CapacityEvents events = run.events;
            inflict(static_cast<Damage>(damage), events, run.incident, random);
            const std::vector<DailyTotal> totals =
                reduceToTotals(static_cast<Damage>(damage), events, run.incident, random);
            Fixture fixture;
            storeEvents(fixture, std::move(events), totals);
            const History history = fixture.history();
            const Causes causes =
                attribute(history, describeIncidents(history, run.incident).at(0).incident, true).causes;
            const auto isRight = [&](const Contributor& named) {
                return std::ranges::any_of(run.causes, [&](const Activity& activity) {
                    return named.consumer.name == (causes.by == Dimension::Item ? activity.item : activity.workload);
                });
            };
            const Contributor* named = causes.cause();
            if (named == nullptr)
                ++withheld;
            else if (isRight(*named))
                ++right[causes.by];
            else if (causes.hasSecondCause && isRight(causes.contributors.at(1)))
                ++namedSecond;
            else if (causes.days && named->consumer.name == "Other new job")
                ++namedLesser;
            else
                wrong << QString("seed %1: %2").arg(seed - 1).arg(consumerTitle(named->consumer));
        }
        qInfo() << "right item" << right[Dimension::Item] << "right workload" << right[Dimension::Workload]
                << "second of two named" << namedSecond << "lesser new job named" << namedLesser << "withheld"
                << withheld << "wrong" << wrong.size();
        QVERIFY2(wrong.isEmpty(), qPrintable(wrong.join(", ")));
        // Of two causes the order can be wrong, since the cost of the work that was rejected is not on record.
        QVERIFY(namedSecond <= std::ssize(runs_) / 8);
        // Daily totals cannot always tell which of two new jobs tipped the capacity over.
        QVERIFY(namedLesser <= std::ssize(runs_) / 8);
        QVERIFY(!mustName || withheld == 0);
        QVERIFY(static_cast<Damage>(damage) != Damage::OnlyDailyTotals || right[Dimension::Item] > 0);
    }
};

QTEST_GUILESS_MAIN(CauseReplayTest)
#include "cause_replay_test.moc"
