#include "core/model/stage.h"
#include "core/simulation/ledger.h"
#include "core/simulation/simulator.h"
#include "tests/support/fixture.h"

#include <random>

using namespace headroom;
using namespace headroom::test;

namespace {

struct Played {
    RunCounts counts;
    std::map<int, Window> windows;
    std::vector<StateChange> states;
    std::vector<Operation> operations;

    Stage stage(int window) const { return stageOf(windows.at(window), {}); }
    template <class Predicate>
    int first(Predicate holds) const {
        return std::ranges::find_if(windows, [&](const auto& entry) { return holds(entry.second); })->first;
    }
};

Played play(const QByteArray& sku, const QByteArray& rest, const QByteArray& duration = "3d") {
    Played played;
    const Scenario scenario = parseScenario(R"({"name": "t", "start": "2026-03-02T00:00:00Z", "sku": ")" + sku +
                                            R"(", "duration": ")" + duration + "\"," + rest + "}");
    played.counts = simulate(scenario, [&](CapacityEvents&& events, double) {
        for (const WindowRecord& record : events.windows)
            played.windows[(record.window.start - nth(0)).count()] = record.window;
        std::ranges::copy(events.states, std::back_inserter(played.states));
        std::ranges::copy(events.operations, std::back_inserter(played.operations));
    });
    return played;
}

QByteArray job(double cuS, const QByteArray& more = {}) {
    return R"("jobs": [{"cuSeconds": )" + QByteArray::number(cuS, 'f') + more + "}]";
}

constexpr int kPerHour = 120;

} // namespace

class LedgerTest : public QObject {
    Q_OBJECT

private slots:
    void backgroundIsSpreadOverADay() {
        const Played run = play("F2", job(3600));
        QCOMPARE(run.counts.windows, 2880);
        QCOMPARE(run.windows.at(0).usedCuMs, 1250.0);
        VERIFY_NEAR(run.windows.at(0).utilizationPct(), 2.083, 5e-4);
        for (const double linePct : run.windows.at(0).linePct)
            VERIFY_NEAR(linePct, 2.083, 5e-4);
        VERIFY_NEAR(play("F64", job(3600)).windows.at(0).utilizationPct(), 0.0651, 5e-5);
    }

    void hourlyLoadCreepsPast100() {
        const Played run = play("F2", job(17280, R"(, "every": "1h", "count": 11)"));
        QCOMPARE(run.windows.at(4 * kPerHour).utilizationPct(), 50.0);
        QCOMPARE(run.windows.at(10 * kPerHour).utilizationPct(), 110.0);
    }

    void aDaysWorthIsExactly100AndNotOver() {
        const Played run = play("F2", job(172800));
        QCOMPARE(run.counts.windows, 2880);
        QCOMPARE(run.windows.at(2879).utilizationPct(), 100.0);
        QCOMPARE(run.windows.at(0).linePct[2], 100.0);
        VERIFY_NEAR(run.windows.at(kPerHour).linePct[2], 95.83, 5e-3);
        QCOMPARE(run.windows.at(6 * kPerHour).linePct[2], 75.0);
        QCOMPARE(run.stage(0), Stage::None);
        const Played paused = play("F2", job(172800) + R"(, "actions": [{"at": "0s", "do": "pause"}])");
        QCOMPARE(paused.counts.windows, 1);
        QCOMPARE(paused.windows.at(0).utilizationPct(), 288000.0);
    }

    void jobsOnF16() {
        for (const auto& [cuS, cu, pct] :
             {std::tuple(410000, 4.745, 29.7), std::tuple(172800, 2.0, 12.5), std::tuple(2900000, 33.565, 209.8)}) {
            const Window window = play("F16", job(cuS), "1m").windows.at(0);
            VERIFY_NEAR(window.usedCuMs / 30000, cu, 5e-4);
            VERIFY_NEAR(window.utilizationPct(), pct, 0.05);
        }
    }

    void debtIsPaidOffBySpareCapacity() {
        VERIFY_NEAR(capacityMinutesOf(percentOf(toCuMs(1'400'000), budgetCuMsOf(16))), 1458, 0.5);
        for (const auto& [baseCu, hours] : {std::pair(16, 64.8), std::pair(32, 17.7)}) {
            Ledger ledger(nth(0), 16);
            const auto lane = ledger.lane("DMS", UsageKind::Background);
            ledger.book(lane, toCuMs(1'400'000 + 480), kOneTimepoint);
            ledger.close();
            ledger.resize(baseCu);
            int windows = 0;
            for (double debtCuMs = 1; debtCuMs > 0; ++windows) {
                ledger.book(lane, budgetCuMsOf(10), kOneTimepoint);
                const Window window = ledger.close().window;
                debtCuMs = window.debtCuMs - window.burndownCuMs;
                QVERIFY(windows > 0 || baseCu == 32 || stageOf(window, {}) == Stage::BackgroundRejection);
            }
            VERIFY_NEAR(windows / 120.0, hours, 0.05);
        }
    }

    void aLineAt250TakesOneAndAHalfHorizonsToRecover() {
        for (const auto& [line, minutes] : {std::pair(0U, 15), std::pair(1U, 90), std::pair(2U, 36 * 60)}) {
            Ledger ledger(nth(0), 2);
            ledger.book(ledger.lane("AS", UsageKind::Interactive), 2.5 * kLineHorizons[line].count() * 60'000,
                        kOneTimepoint);
            QCOMPARE(ledger.close().window.linePct[line], 250.0);
            int windows = 1;
            while (isOver100(ledger.close().window.linePct[line]))
                ++windows;
            QCOMPARE(windows, 2 * minutes);
        }
    }

    void aBigQuery() {
        const Played run = play("F2", job(1800, R"(, "type": "interactive", "smoothing": "5m")"));
        const auto check = [&](int at, double debtCuS, std::array<double, 3> linePct) {
            VERIFY_NEAR(run.windows.at(at).debtCuMs / 1000, debtCuS, 1e-9);
            for (std::size_t line = 0; line < 3; ++line)
                VERIFY_NEAR(run.windows.at(at).linePct[line], linePct[line], 5e-4);
        };
        QCOMPARE(run.windows.at(0).utilizationPct(), 300.0);
        QCOMPARE(run.windows.at(0).addCuMs, 120'000.0);
        check(0, 0, {150, 25, 1.042});
        check(9, 1080, {105, 17.5, 0.729});
        check(10, 1200, {100, 16.667, 0.694});
        QCOMPARE(run.windows.at(10).burndownCuMs, 60'000.0);
        QCOMPARE(run.stage(9), Stage::InteractiveDelay);
        QCOMPARE(run.stage(10), Stage::OverageProtection);
        QCOMPARE(run.counts.windows, 30);
    }

    void interactiveSpanFollowsTheCost() {
        for (const auto& [cuS, windows] : {std::pair(1, 10), std::pair(1801, 31), std::pair(100000, 128)})
            QCOMPARE(play("F2", job(cuS, R"(, "type": "interactive")")).operations.at(0).smoothing.length().count(),
                     windows);
    }

    void theFieldExperiment() {
        const QByteArray jobs = job(5184, R"(, "at": "15h30m", "every": "20m", "count": 54)");
        const Played run = play("F2", jobs + R"(, "throttling": false)", "5d");
        const int full = run.first([](const Window& w) { return w.utilizationPct() >= 100; });
        QCOMPARE(full / 2, 26 * 60 + 30);
        VERIFY_NEAR(run.windows.at(full).linePct[2], 78.62, 5e-3);
        QCOMPARE(run.first([](const Window& w) { return w.linePct[2] >= 100; }) / 2, 31 * 60 + 10);
        QCOMPARE(run.first([](const Window& w) { return w.burndownCuMs > 0; }) / 2, 46 * 60 + 10);
        double peakPct = 0;
        double peakDebtPct = 0;
        int refused = 0;
        for (const auto& [at, window] : run.windows) {
            peakPct = std::max(peakPct, window.utilizationPct());
            peakDebtPct = std::max(peakDebtPct, window.pctOfBudget(window.debtCuMs));
            refused += isOver100(window.linePct[1]) ? 1 : 0;
        }
        QCOMPARE(peakPct, 162.0);
        VERIFY_NEAR(peakDebtPct, 95920, 0.5);
        VERIFY_NEAR(refused / 120.0, 32.3, 0.05);
        QCOMPARE(run.counts.rejected, 0);
        QCOMPARE(play("F2", jobs, "5d").counts.rejected, 3);
    }

    void theWindowBeforeDecidesAdmission() {
        // 1,800 CU-s delays from window 0 to 9; 9,000 more at window 40 puts the 60-minute line at 125%.
        const Played run = play("F2", R"("jobs": [
            {"type": "interactive", "cuSeconds": 1800, "smoothing": "5m"},
            {"type": "interactive", "cuSeconds": 0, "at": "10s"}, {"type": "interactive", "cuSeconds": 0, "at": "45s"},
            {"type": "interactive", "cuSeconds": 9000, "at": "20m", "smoothing": "5m"},
            {"type": "interactive", "cuSeconds": 0, "at": "21m"}, {"cuSeconds": 0, "at": "21m"}])");
        QCOMPARE(run.counts.operations, 6);
        QCOMPARE(run.counts.delayed, 1);
        QCOMPARE(run.counts.rejected, 1);
        QCOMPARE(run.operations.at(2).smoothing.start, nth(2)); // 45 s, and 20 s of waiting
    }

    void resizeKeepsDebtAndPauseClearsIt() {
        const Played run = play("F2", R"("jobs": [{"type": "interactive", "cuSeconds": 1800, "smoothing": "5m"},
            {"cuSeconds": 100, "runs": "1h"}, {"cuSeconds": 7, "at": "4m"}, {"cuSeconds": 2880, "at": "11m"}],
            "actions": [{"at": "1m", "do": "resize", "sku": "F4"}, {"at": "2m", "do": "pause"}, {"at": "10m", "do": "resume"}])");
        QCOMPARE(run.windows.at(2).utilizationPct(), 150.0);
        QCOMPARE(run.windows.at(2).debtCuMs, 240'000.0);
        QCOMPARE(run.windows.at(4).usedCuMs, (360 + 6 * 180 + 100) * 1000.0); // debt, bookings and the running job
        QCOMPARE(run.counts.rejected, 1);
        QCOMPARE(std::next(run.windows.find(4))->first, 22);
        QCOMPARE(run.windows.at(22).usedCuMs + run.windows.at(22).debtCuMs, 1000.0);
    }

    void surgeProtectionRefusesOnlyBackground() {
        // The 24-hour line starts at 75% and falls below 50% after 8 hours.
        const Played run =
            play("F2", R"("surgeProtection": {"reject": 70, "recover": 50}, "jobs": [{"cuSeconds": 129600},
            {"cuSeconds": 0, "at": "7h"}, {"type": "interactive", "cuSeconds": 0, "at": "7h"}, {"cuSeconds": 0, "at": "9h"}])");
        QCOMPARE(run.counts.rejected, 1);
        QCOMPARE(run.states.at(0).reason, "SurgeProtectionActive");
        QCOMPARE(run.states.at(1).at, Instant(nth(8 * kPerHour + 1)));
    }

    void paidOverageBillsUntilItsLimit() {
        // 200% adds 60 CU-s a window. One CU-hour is used up after 60 windows.
        const Played run = play("F2", job(345600) + R"(, "paidOverage": {"limitCuHours": 1})");
        QCOMPARE(run.stage(59), Stage::PaidOverage);
        QCOMPARE(run.windows.at(59).billedCuMs, 60'000.0);
        QCOMPARE(run.windows.at(60).debtCuMs, 0.0);
        QCOMPARE(run.stage(60), Stage::BackgroundRejection);
    }

    void equalsANaiveLedgerAndConservesCu_data() {
        QTest::addColumn<unsigned>("seed");
        for (unsigned seed = 1; seed <= 4; ++seed)
            QTest::addRow("seed %u", seed) << seed;
    }

    void equalsANaiveLedgerAndConservesCu() {
        QFETCH(unsigned, seed);
        constexpr int kWindows = 3400;
        std::mt19937 random(seed);
        Ledger ledger(nth(0), 2);
        std::vector<double> booked(kWindows + 2880);
        double budget = 60'000;
        double debt = 0;
        double unaccounted = 0;
        for (int t = 0; t < kWindows; ++t) {
            for (unsigned n = random() % 9 == 0 ? random() % 4 : 0; n > 0; --n) {
                const int span = std::array{1, 10, 19, 20, 21, 120, 121, 2879, 2880}[random() % 9];
                const auto cost = static_cast<double>(random() % (900'000 * seed));
                const auto kind = static_cast<UsageKind>(random() % 4);
                ledger.book(ledger.lane(random() % 2 == 0 ? "AS" : "DMS", kind), cost, Timepoints(span));
                for (int i = 0; i < span && isBillable(kind); ++i)
                    booked[t + i] += cost / span;
                unaccounted += isBillable(kind) ? cost : 0;
            }
            if (random() % 500 == 0) {
                budget = 30'000.0 * (2 << random() % 3);
                ledger.resize(budget / 30'000);
            }
            const auto ahead = [&](int n) { return std::accumulate(booked.begin() + t, booked.begin() + t + n, debt); };
            if (t == kWindows - 1 || random() % 2500 == 0) {
                const double billed = ledger.closeWithPause().window.usedCuMs;
                VERIFY_NEAR(billed, ahead(2880), 1e-3);
                VERIFY_NEAR(billed, unaccounted, 1e-2);
                std::ranges::fill(booked, 0);
                debt = 0;
                unaccounted = 0;
                continue;
            }
            const Window window = ledger.close().window;
            VERIFY_NEAR(window.usedCuMs, booked[t], 1e-5);
            VERIFY_NEAR(window.debtCuMs, debt, 1e-3);
            for (const auto& [line, n] : {std::pair(0U, 20), std::pair(1U, 120), std::pair(2U, 2880)})
                VERIFY_NEAR(window.linePct[line], 100 * ahead(n) / (n * budget), 1e-7);
            debt = std::max(0.0, debt + booked[t] - budget);
            unaccounted -= window.usedCuMs - window.addCuMs + window.burndownCuMs;
        }
    }

    void trafficKeepsToItsSeedHoursAndRate() {
        const QByteArray traffic =
            R"("traffic": [{"cuSeconds": 1, "perHour": 120, "hours": "08:00-18:00", "days": "mon-fri"}])";
        const Played run = play("F64", traffic, "7d");
        VERIFY_NEAR(static_cast<double>(run.counts.operations), 6000, 310); // four standard deviations
        for (const Operation& operation : run.operations) {
            const QDateTime start = dateTimeOf(operation.startedAt.value(), QTimeZone::utc());
            QVERIFY(start.date().dayOfWeek() <= 5 && start.time().hour() >= 8 && start.time().hour() < 18);
        }
        const auto lastStart = [](const Played& played) { return played.operations.back().startedAt; };
        QVERIFY(lastStart(play("F64", traffic, "7d")) == lastStart(run));
        QVERIFY(lastStart(play("F64", traffic + R"(, "seed": 2)", "7d")) != lastStart(run));
    }
};

QTEST_GUILESS_MAIN(LedgerTest)
#include "ledger_test.moc"
