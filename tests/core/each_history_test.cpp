#include "core/history/each_history.h"
#include "core/history/history_cache.h"
#include "tests/support/fixture.h"

#include <QThread>

using namespace headroom;
using namespace headroom::test;

namespace {

constexpr int kCapacities = 8;

/// The nth capacity gets n + 1 timepoints from `first` on.
QByteArray linesOfAll(int first) {
    QByteArray lines;
    for (int capacity = 0; capacity < kCapacities; ++capacity)
        lines += steadyLines(first, first + capacity + 1, 50).replace("cap-a", "cap-" + QByteArray::number(capacity));
    return lines;
}

/// Sorted. Each visit takes a while, so that every thread gets its turn.
std::vector<int> timepointsSeen(std::span<const Capacity> capacities, const HistorySource& historyOf) {
    std::vector<int> counts(capacities.size());
    const auto count = [&](std::size_t place, const History& history) {
        QThread::msleep(20);
        history.forEachRow(kPlausibleTime, [&](const SeriesRow&) { ++counts[place]; });
    };
    forEachHistory(capacities, historyOf, count, {});
    std::ranges::sort(counts);
    return counts;
}

} // namespace

class EachHistoryTest : public QObject {
    Q_OBJECT

private slots:
    void eachIsVisitedOnceAsTheCallerSeesIt() {
        Fixture fixture;
        fixture.import(linesOfAll(0));
        const Snapshot snapshot(fixture.store);
        const std::vector<Capacity> capacities = fixture.store.capacities();
        HistoryCache histories(fixture.store);
        const std::vector expected{1, 2, 3, 4, 5, 6, 7, 8};
        QCOMPARE(timepointsSeen(capacities, histories.source({})), expected);

        Store other(fixture.store.path());
        QCOMPARE(importFiles(other, {{fixture.write("later", linesOfAll(100))}, {}}).total().counts.windows, 36);
        QCOMPARE(timepointsSeen(capacities, histories.source({})), expected);
    }

    void aFailureOnAnyThreadIsThrown() {
        Fixture fixture;
        fixture.import(linesOfAll(0));
        HistoryCache histories(fixture.store);
        for (std::size_t failing = 0; failing < kCapacities; ++failing) {
            const auto visit = [failing](std::size_t place, const History&) {
                QThread::msleep(5);
                if (place == failing)
                    throw std::range_error("failed");
            };
            QVERIFY_THROWS_EXCEPTION(std::range_error,
                                     forEachHistory(fixture.store.capacities(), histories.source({}), visit, {}));
        }
    }
};

QTEST_GUILESS_MAIN(EachHistoryTest)
#include "each_history_test.moc"
