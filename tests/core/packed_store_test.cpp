#include "core/storage/store_editor.h"
#include "tests/support/direct_import.h"
#include "tests/support/fixture.h"
#include "tests/support/released_store.h"

#include <SQLiteCpp/SQLiteCpp.h>

#include <random>

using namespace headroom;
using namespace headroom::test;

namespace {

class PackedStore : public Fixture {
public:
    WriteCounts add(std::vector<Operation> operations, std::vector<WindowRecord> windows = {}) {
        constexpr std::ptrdiff_t kPerBatch = 1000;
        return importDirectly(store, [&](EventWriter& writer) {
            CapacityEvents events{
                .capacity = {.id = "cap-a"}, .windows = std::move(windows), .states = {}, .operations = {}};
            writer.add(EventBatch(events));
            events.windows.clear();
            for (auto next = operations.begin(); next != operations.end();) {
                const auto end = next + std::min(kPerBatch, operations.end() - next);
                events.operations.assign(std::move_iterator(next), std::move_iterator(end));
                writer.add(EventBatch(events));
                next = end;
            }
        });
    }
    void takeBack(int import) {
        editStore(store, [&](StoreEditor& editor) { editor.takeBack(ImportId{import}); });
    }
    QString sql(const QString& statement) const { return sqlResult(store.path(), statement); }
};

Operation jobAt(int window, double costCuMs, int timepoints = 2880) {
    Operation operation;
    operation.activity.item = "Job";
    operation.costCuMs = costCuMs;
    operation.baseCu = 2;
    operation.smoothing = {nth(window), nth(window + timepoints)};
    return operation;
}

/// Of any size that an import takes, and now and then 0 or unknown.
double anyFigure(std::mt19937& random) {
    if (random() % 5 == 0)
        return random() % 2 == 0 ? 0 : kUnknown;
    return std::pow(10, std::uniform_real_distribution<double>(-30, 20)(random));
}

void verifyFigure(const SQLite::Column& column, double expected) {
    QCOMPARE(column.isNull(), !isKnown(expected));
    QVERIFY(column.isNull() || column.getDouble() == expected);
}

/// The used CU-ms and the debt of each window of an F2, booked one window at a time.
std::vector<std::pair<double, double>> booksOf(const std::vector<Operation>& operations, int windows) {
    std::vector<std::pair<double, double>> books(static_cast<std::size_t>(windows));
    for (const Operation& operation : operations) {
        const TimeRange shown = operation.smoothing.within({nth(0), nth(windows)});
        for (Timepoint at = shown.start; at < shown.end; at += kOneTimepoint)
            books[static_cast<std::size_t>((at - nth(0)).count())].first +=
                operation.costCuMs / operation.smoothing.length().count();
    }
    for (std::size_t t = 1; t < books.size(); ++t)
        books[t].second = std::max(0.0, books[t - 1].second + books[t - 1].first - 60'000);
    return books;
}

void verifyBooks(PackedStore& stored, const std::map<int, std::vector<Operation>>& files) {
    std::vector<Operation> all;
    Timepoint last = nth(0);
    for (const auto& [import, file] : files) {
        all.insert(all.end(), file.begin(), file.end());
        last = std::max(last, file.back().smoothing.start);
    }
    const auto books = booksOf(all, (last - nth(0)).count() + 1);
    std::vector<std::pair<double, double>> derived(books.size());
    for (const SeriesRow& row : stored.rows())
        derived.at(static_cast<std::size_t>((row.window.start - nth(0)).count())) = {row.window.usedCuMs,
                                                                                     row.window.debtCuMs};
    for (std::size_t t = 0; t < books.size(); ++t) {
        if (!isNear(derived[t].first, books[t].first, 1e-3) || !isNear(derived[t].second, books[t].second, 1))
            QFAIL(qPrintable("The books differ at " + isoOf(nth(static_cast<int>(t)))));
    }
}

} // namespace

class PackedStoreTest : public QObject {
    Q_OBJECT

private slots:
    void plainSqlReadsEveryOperationExactly() {
        std::mt19937 random(1);
        const std::vector<std::string> texts{"", "Größe ÿø 日本", "a'b\"c", std::string("nul\0in", 6),
                                             std::string(4096, 'x')};
        const auto anyText = [&] { return texts[random() % texts.size()]; };
        std::vector<Operation> operations;
        for (int number = 0; number < 700; ++number) {
            Operation operation =
                jobAt(number / 2, knownOr(anyFigure(random), 1), 1 + static_cast<int>(random() % 2880));
            operation.eventId = std::to_string(number);
            operation.operationId = std::to_string(1000 + number) + anyText();
            operation.activity = {.workspaceId = anyText(),
                                  .workspace = anyText(),
                                  .itemId = anyText(),
                                  .item = anyText() + std::to_string(number),
                                  .itemKind = anyText(),
                                  .operationName = anyText(),
                                  .workload = {}};
            operation.user = anyText();
            operation.status = anyText();
            operation.startedAt = nth(number) - 7s;
            operation.durationMs = anyFigure(random);
            operation.delayMs = anyFigure(random);
            operations.push_back(operation);
        }
        PackedStore stored;
        stored.add(operations);
        const SQLite::Database database(stored.store.path().toStdString());
        SQLite::Statement row(database,
                              "SELECT operation_id, workspace, item, item_kind, operation, user, status, started,"
                              " smoothing_end, total_cu_s, duration_s, delay_s FROM operations ORDER BY 1");
        for (const Operation& operation : operations) {
            QVERIFY(row.executeStep());
            const Activity& activity = operation.activity;
            int column = 0;
            for (const std::string& text :
                 {operation.operationId, activity.workspace, activity.item, activity.itemKind, activity.operationName,
                  operation.user, operation.status, isoOf(operation.startedAt.value()).toStdString(),
                  isoOf(operation.smoothing.end).toStdString()})
                QCOMPARE(row.getColumn(column++).getString(), text);
            for (const double ms : {operation.costCuMs, operation.durationMs, operation.delayMs})
                verifyFigure(row.getColumn(column++), ms / 1000);
        }
        QVERIFY(!row.executeStep());
    }

    void plainSqlReadsEveryWindowExactly() {
        std::mt19937 random(2);
        std::vector<WindowRecord> records;
        for (int window = 0; window < 600; window += 1 + static_cast<int>(random() % 3)) {
            const bool isSteadyHour = window / 120 == 1;
            records.push_back({.window = {.start = nth(window),
                                          .baseCu = window < 300 ? 2.0 : 4.0,
                                          .usedCuMs = knownOr(anyFigure(random), 1),
                                          .linePct = {isSteadyHour ? 12.5 : -anyFigure(random), kUnknown, kUnknown},
                                          .debtCuMs = isSteadyHour ? kUnknown : anyFigure(random)},
                               .breakdown = {}});
        }
        PackedStore stored;
        stored.add({}, records);
        const SQLite::Database database(stored.store.path().toStdString());
        SQLite::Statement row(
            database, "SELECT time, base_cu, used_cu_s, interactive_delay_pct, overage_total_cu_s FROM windows");
        for (const WindowRecord& record : records) {
            const Window& window = record.window;
            QVERIFY(row.executeStep());
            QCOMPARE(row.getColumn(0).getText(), isoOf(window.start));
            int column = 1;
            for (const double figure :
                 {window.baseCu, window.usedCuMs / 1000, window.linePct[0], window.debtCuMs / 1000})
                verifyFigure(row.getColumn(column++), figure);
        }
        QVERIFY(!row.executeStep());
    }

    // More than the sorter holds in memory, so that each hour comes in several parts.
    void shuffledOperationsCountOnceAndEqualOnesWithoutIdsAllCount() {
        constexpr int kEach = 160'000;
        std::vector<Operation> operations(2 * kEach);
        std::mt19937 random(3);
        for (int number = 0; number < kEach; ++number) {
            const auto place = 2 * static_cast<std::size_t>(number);
            const int event = static_cast<int>(std::int64_t{number} * 7919 % (kEach / 2)); // Each comes twice.
            operations[place] = jobAt(event % 1000, 1000, 10);
            operations[place].eventId = std::to_string(event);
            operations[place + 1] = jobAt(static_cast<int>(random() % 1000), 2000, 10);
        }
        PackedStore stored;
        QCOMPARE(stored.add(operations).operations, kEach / 2 + kEach);
        QCOMPARE(stored.add(std::move(operations)).operations, 0);
        stored.takeBack(1);
        const std::vector<CostSum> sums = stored.history().dailySums().sums(NameKind::Item, dayOf(nth(0)));
        QCOMPARE(sums.at(0).billableCuMs, kEach * 500.0 + kEach * 2000.0);
    }

    // Each file is a few hours of nine days, whose debt lasts for days and is sometimes paid off.
    void filesInAnyOrderGiveTheBooksOfAllTheirOperations() {
        for (unsigned seed = 1; seed <= 3; ++seed) {
            std::mt19937 random(seed);
            std::vector<int> starts(18);
            std::ranges::generate(starts, [next = -1440]() mutable { return next += 1440; });
            std::ranges::shuffle(starts, random);
            PackedStore stored;
            std::map<int, std::vector<Operation>> files;
            for (const int start : starts) {
                const int import = static_cast<int>(files.size()) + 1;
                files[import] = {jobAt(start, static_cast<double>(random() % 170) * 1e6),
                                 jobAt(start + 1 + static_cast<int>(random() % 1400), 5e6, 20)};
                stored.add(files[import]);
            }
            verifyBooks(stored, files);
            for (const int import : {3, 17, 8, 11}) {
                stored.takeBack(import);
                files.erase(import);
            }
            // A day after the last operation before a gap, the windows stop.
            for (const int import : {3, 17, 8, 11})
                stored.add(files[100 + import] = {jobAt(starts[static_cast<std::size_t>(import - 1)], 1)});
            verifyBooks(stored, files);
        }
    }

    void aNameGoesWithTheLastOperationThatHasIt() {
        const auto by = [](const char* user, int window) {
            Operation operation = jobAt(window, 1000);
            operation.user = user;
            return operation;
        };
        const QString users = "SELECT CAST(text AS TEXT) FROM name WHERE instr(text, CAST('@' AS BLOB)) ORDER BY 1";
        PackedStore stored;
        stored.add({by("ann@example.com", 0), by("bo@example.com", 0)});
        stored.add({by("bo@example.com", 90'000)});
        stored.takeBack(1);
        QCOMPARE(stored.sql(users), "bo@example.com");
        stored.add({by("cy@example.com", 5)});
        QCOMPARE(stored.sql("SELECT user FROM operations"), "cy@example.com\nbo@example.com");
    }
};

QTEST_GUILESS_MAIN(PackedStoreTest)
#include "packed_store_test.moc"
