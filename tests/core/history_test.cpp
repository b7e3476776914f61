#include "core/history/drill_down.h"
#include "core/history/frame.h"
#include "tests/support/fixture.h"

#include <random>

using namespace headroom;
using namespace headroom::test;

namespace {

QByteArray pauseLine(int window) {
    return stateLine(window, "Suspended", "ManuallyPaused");
}

/// Random windows over three days, with the pause-spike rule worked out the slow way. The wild ones have nothing
/// booked, and the bookings of the others go on from each to the next.
struct RandomHistory {
    struct Truth {
        double pct = 0;
        double linePct = 0;
        double baseCu = 0;
    };
    std::map<int, Truth> windows;
    std::set<int> pauses;
    QByteArrayList lines;

    explicit RandomHistory(std::mt19937& random) {
        double baseCu = 2;
        for (int t = 2000; t < 9000; t += random() % 60 == 0 ? 1 + static_cast<int>(random() % 90) : 1) {
            baseCu *= random() % 2000 == 0 ? 2 : 1;
            const bool wild = random() % 150 == 0 || t % 2880 == 0 || t % 2880 == 2879;
            windows[t] = {static_cast<double>(random() % (wild ? 2000 : 130)),
                          wild ? 0 : 70 + static_cast<double>(random() % 35), baseCu};
            lines << summaryLine(t, windows[t].pct, windows[t].linePct, baseCu);
            if (random() % 300 == 0)
                lines << pauseLine(*pauses.insert(t).first);
        }
        std::shuffle(lines.begin(), lines.end(), random);
    }

    // NOLINTNEXTLINE(misc-no-recursion): it looks at most 20 windows back
    bool isSpike(int t, double limitPct) const {
        const auto self = windows.find(t);
        const auto used = [&](auto other) {
            return other != windows.end() && std::abs(other->first - t) <= 20 ? other->second.pct * other->second.baseCu
                                                                              : -1;
        };
        const double before = self == windows.begin() ? -1 : used(std::prev(self));
        const double after = used(std::next(self));
        const double neighbours = before >= 0 && after >= 0 ? before + after : 2 * std::max({before, after, 0.0});
        const int signs = (self->second.pct > limitPct) + (used(self) > neighbours);
        const auto next = std::next(self);
        if (signs == 0 || (self->second.linePct > 0 && next != windows.end() && next->second.linePct > 0))
            return false;
        const auto laterEvent = pauses.upper_bound(t);
        if (signs == 2 || laterEvent == pauses.begin() || *std::prev(laterEvent) < t - 20)
            return signs == 2;
        // An event makes only one spike.
        for (auto earlier = windows.lower_bound(*std::prev(laterEvent)); earlier != self; ++earlier) {
            if (isSpike(earlier->first, limitPct))
                return false;
        }
        return true;
    }

    void check(const Aggregate& actual, TimeRange range, SpikePolicy policy) const {
        int recorded = 0;
        int throttled = 0;
        double sumPct = 0;
        Extent pct;
        Extent line;
        for (auto w = windows.lower_bound((range.start - nth(0)).count());
             w != windows.end() && nth(w->first) < range.end; ++w) {
            ++recorded;
            if (policy.hide && isSpike(w->first, policy.limitPct))
                continue;
            sumPct += w->second.pct;
            throttled += w->second.linePct > 100 ? 1 : 0;
            pct.include(Extent::of(w->second.pct));
            line.include(Extent::of(w->second.linePct));
        }
        QCOMPARE(actual.presence.windows, recorded);
        QCOMPARE(actual.timeThrottled().count(), throttled);
        VERIFY_NEAR(actual.utilizationSumPct, sumPct, 1e-6);
        QCOMPARE(static_cast<float>(actual.peakPct), pct.high);
        QCOMPARE(actual.lowPct, pct.low);
        QCOMPARE(actual.linePct[0].high, line.high);
        QCOMPARE(actual.linePct[0].low, line.low);
    }
};

} // namespace

class HistoryTest : public QObject {
    Q_OBJECT

private slots:
    void pauseSpikeNeedsTwoSigns_data() {
        QTest::addColumn<QByteArray>("lines");
        QTest::addColumn<int>("spikes");
        const QByteArray calm = steadyLines(0, 5, 40);
        QTest::newRow("above the limit and alone") << calm + summaryLine(5, 9000) << 1;
        QTest::newRow("with no neighbours") << summaryLine(5, 501) << 1;
        QTest::newRow("exactly the limit") << calm + summaryLine(5, 500) << 0;
        QTest::newRow("a sustained overload") << calm + steadyLines(5, 50, 600) << 0;
        QTest::newRow("an overload across midnight") << steadyLines(2879, 2882, 600) << 0;
        QTest::newRow("small, with a pause event") << calm + summaryLine(5, 90) + pauseLine(5) << 1;
        QTest::newRow("the event 10 minutes before") << calm + summaryLine(5, 90) + pauseLine(-15) << 1;
        QTest::newRow("the event too early") << calm + summaryLine(5, 90) + pauseLine(-16) << 0;
        QTest::newRow("in an overload, with an event")
            << steadyLines(0, 5, 600) + summaryLine(5, 700) + pauseLine(5) << 1;
    }
    void pauseSpikeNeedsTwoSigns() {
        QFETCH(QByteArray, lines);
        QFETCH(int, spikes);
        Fixture fixture;
        fixture.import(lines);
        QCOMPARE(fixture.summary().pauseSpikes, spikes);
    }

    void laterEventsAndTheLimitChangeTheVerdict() {
        Fixture fixture;
        fixture.import(steadyLines(0, 5, 40) + summaryLine(5, 90) + steadyLines(2870, 2879, 40) +
                       summaryLine(2879, 700));
        QCOMPARE(fixture.summary().values.peakPct, 90.0);
        QCOMPARE(fixture.summary({800, true}).values.peakPct, 700.0);
        QCOMPARE(fixture.summary({500, false}).values.peakPct, 700.0);
        fixture.import(pauseLine(5));
        QCOMPARE(fixture.summary().values.peakPct, 40.0);
        fixture.import(steadyLines(2880, 2890, 700));
        QCOMPARE(fixture.summary().pauseSpikes, 1);
    }

    void onlyLostTimeLowersCoverage() {
        Fixture fixture;
        fixture.import(steadyLines(0, 10, 50) + steadyLines(15, 20, 50) +     // 5 lost
                       summaryLine(20, 1, 0.01) + steadyLines(41, 50, 50) +   // 20 idle
                       summaryLine(50, 9000, 0) + steadyLines(151, 156, 50)); // 100 paused
        const RangeSummary summary = fixture.summary();
        QCOMPARE(summary.lost.count(), 5);
        QCOMPARE(summary.idle.count(), 20);
        QCOMPARE(summary.paused.count(), 100);
        QCOMPARE(summary.coveragePct(), 100.0 * 51 / 56);
        QCOMPARE(summary.values.meanPct(), 1451.0 / 30);
        QCOMPARE(summary.runningMeanPct(), 1451.0 / 50);
        QCOMPARE(summarize(fixture.history(), {nth(12), nth(30)}).lost.count(), 3);
        const std::vector<Gap> gaps{{{nth(10), nth(15)}, GapKind::Lost},
                                    {{nth(21), nth(41)}, GapKind::Idle},
                                    {{nth(51), nth(151)}, GapKind::Paused}};
        QVERIFY(makeFrame(fixture.history(), {nth(0), nth(156)}, 1000).gaps == gaps);
        QCOMPARE(makeFrame(fixture.history(), {nth(0), nth(156)}, 8).gaps.size(), 1U);
    }

    void stagesComeFromLinesAndStates() {
        const auto withoutLines = [](int window) {
            return eventLine("Summary", {{"capacityId", "cap-a"},
                                         {"windowStartTime", isoOf(nth(window))},
                                         {"baseCapacityUnits", 2},
                                         {"capacityUnitMs", 1}});
        };
        const auto billed = [](int window) {
            return eventLine("Summary", with(summaryData(window, 150, 120), "processedOverageCapacityUnitsMs", 5));
        };
        Fixture fixture;
        fixture.import(withoutLines(0) + summaryLine(1, 50, 100.0000001) + billed(2) + withoutLines(3) + billed(4) +
                       summaryLine(5, 50) + summaryLine(3000, 50) + withoutLines(3001));
        QCOMPARE(fixture.summary().throttledMinutes(), 0.0);
        fixture.import(stateLine(3, "Overloaded", "InteractiveRejected") +
                       stateLine(5, "Overloaded", "SurgeProtectionActive") +
                       stateLine(3001, "Active", "NotOverloaded"));
        QStringList stages;
        for (const SeriesRow& row : fixture.rows())
            stages << stageCode(row.stage);
        QCOMPARE(
            stages.join(','),
            ",none,paid_overage,interactive_rejection,background_rejection,surge_protection,surge_protection,none");
        QCOMPARE(fixture.summary().throttledMinutes(), 2.0);
    }

    void runsWithinTenMinutesAreOneIncident() {
        Fixture fixture;
        fixture.import(steadyLines(2860, 2870, 50, 120) + steadyLines(2890, 2900, 50, 120) +
                       steadyLines(2921, 2925, 50, 120));
        const auto incidents = fixture.summary().incidents;
        QCOMPARE(incidents.size(), 2U);
        QVERIFY(incidents[0].range == (TimeRange{nth(2860), nth(2900)}));
        QCOMPARE(incidents[0].timeThrottled.count(), 20);
        QVERIFY(summarize(fixture.history(), {nth(2880), nth(2910)}).cutsIncident);
        QVERIFY(!summarize(fixture.history(), {nth(2850), nth(2910)}).cutsIncident);
    }

    void sizeZeroHasNoPercentages() {
        Fixture fixture;
        fixture.import(eventLine("Summary", with(summaryData(0, 50), "baseCapacityUnits", 0)) + summaryLine(1, 30));
        QVERIFY(!isKnown(fixture.rows().at(0).window.utilizationPct()));
        QCOMPARE(fixture.summary().values.meanPct(), 30.0);
    }

    void theDrillDownComparesWithTheWindowBefore() {
        Fixture fixture;
        fixture.import(sample("events.jsonl"));
        const Timepoint start = fixture.history().capacity().span.start;
        const auto shares = detailAt(fixture.history(), start + Timepoints(12)).workloads;
        QCOMPARE(shares.size(), 3U);
        QCOMPARE(shares[0].workload.value(), "AS");
        QCOMPARE(shares[0].cuMs, 145'625.0);
        QCOMPARE(shares[0].changeCuMs, 115'625.0);
        QVERIFY(!isKnown(
            detailAt(fixture.history(), start + Timepoints(34)).workloads.at(0).changeCuMs)); // after the lost one
    }

    void everyColumnKeepsItsTrueExtremes() {
        for (unsigned seed = 1; seed <= 3; ++seed) {
            std::mt19937 random(seed);
            const RandomHistory truth(random);
            Fixture fixture;
            for (qsizetype from = 0; from < truth.lines.size(); from += 1500)
                fixture.import(truth.lines.mid(from, 1500).join());
            for (int round = 0; round < 24; ++round) {
                const SpikePolicy policy{std::array{100.0, 500.0, 1500.0}[random() % 3], random() % 4 != 0};
                const History history = fixture.history(policy);
                const Timepoint start = nth(1900 + static_cast<int>(random() % 3000));
                const TimeRange range{start, start + Timepoints(1 + random() % 7000)};
                const Aggregate all = history.aggregate(range);
                truth.check(all, range, policy);
                VERIFY_NEAR(history.workloads(range).total().billable(), all.usedCuMs, 1e-3);
                const Frame frame = makeFrame(history, range, 1 << random() % 12);
                Timepoints covered{};
                for (const Column& column : frame.columns) {
                    truth.check(column.values, column.range, policy);
                    covered += column.range.length();
                }
                for (const Gap& gap : frame.gaps) {
                    truth.check({}, gap.range, policy);
                    covered += gap.range.length();
                }
                QCOMPARE(covered, range.within(history.capacity().span).length());
            }
        }
    }
};

QTEST_GUILESS_MAIN(HistoryTest)
#include "history_test.moc"
