#include "core/storage/store_editor.h"
#include "tests/support/fixture.h"
#include "tests/support/released_store.h"

using namespace headroom;
using namespace headroom::test;

namespace {

/// A store that Headroom 0.1 wrote from these files in tests/data/cases:
///   1, 2  model-cu-detail.csv as "Alpha", twice
///   3     app-utilization-with-state.csv as "Beta", at UTC+00:00
///   4     model-cu-detail.csv as "Beta"
///   5     raw-table-no-header.csv
class MisreadStore : public Scratch {
public:
    MisreadStore() { unpackReleasedStore("misread-by-0.1.db.gz", file); }

    FileResult import(const QByteArray& contents, const QString& capacity = {},
                      std::chrono::minutes offset = 0h) const {
        Store store(file);
        const ImportOptions options{.capacity = capacity, .utcOffset = offset, .dateOrder = {}, .decimalMark = {}};
        return importFiles(store, {.paths = {write("again.csv", contents)}, .options = options}).files.at(0);
    }
    void takeBack(int import) const {
        Store store(file);
        editStore(store, [&](StoreEditor& editor) { editor.takeBack(static_cast<ImportId>(import)); });
    }
    QString utilizationOf(const QString& capacity) const {
        return sqlResult(file,
                         QString("SELECT group_concat(substr(time, 12, 8) || ' ' || round(utilization_pct, 2), ', ')"
                                 " FROM windows WHERE capacity = '%1'")
                             .arg(capacity));
    }

    const QString file = path("store.db");
};

} // namespace

class MendingTest : public QObject {
    Q_OBJECT

private slots:
    void importingCuDetailAgainReplacesTheMisreading() {
        const MisreadStore old;
        QCOMPARE(old.utilizationOf("Alpha"), "08:00:00 0.15, 08:00:30 0.15, 08:01:00 0.15");
        const FileResult result = old.import(sample("cases/model-cu-detail.csv"), "Alpha", 1h);
        VERIFY_HAS(result.message, "as import 1 (model-cu-detail.csv). That import has been taken back");
        VERIFY_HAS(result.message, "as import 2 (model-cu-detail.csv)");
        QCOMPARE(old.utilizationOf("Alpha"), "07:00:00 150.0, 07:00:30 150.0, 07:01:00 150.0");
        VERIFY_HAS(old.utilizationOf("Beta"), "08:00:00 0.15");
        QCOMPARE(summariesAgainstWindows(old.file), "");
        QCOMPARE(old.import(sample("cases/model-cu-detail.csv"), "Alpha", 1h).message, "");
    }

    void theWindowsThatItHidComeBack() {
        const MisreadStore old;
        old.import(sample("cases/model-cu-detail.csv"), "Beta");
        VERIFY_HAS(old.utilizationOf("Beta"), "08:00:00 60.0, 08:00:30 250.0, 08:01:00 250.0");
    }

    void anImportThatHoldsMoreIsNamedAndKept() {
        const MisreadStore old;
        const QByteArray table = sample("cases/model-cu-detail.csv");
        const FileResult result = old.import(table.left(table.indexOf("\n2026-03-17 08:01:00")), "Beta");
        VERIFY_HAS(result.message, "import 4 (model-cu-detail.csv)");
        VERIFY_HAS(result.message, "headroom take-back 4");
        VERIFY_HAS(old.utilizationOf("Beta"), "08:01:00 0.15");
    }

    void trueEventsAreLeftAlone() {
        Fixture fixture;
        fixture.import("capacityId,windowStartTime,baseCapacityUnits,utilizationInteractive,utilizationBackground\n"
                       "a,2026-03-17 08:00:00,4,0,0\na,2026-03-17 08:00:30,4,120000,60000\n");
        const FileResult result =
            fixture.import("Capacity Id,Window start time,Base capacity units,CU (s),Interactive,Background\n"
                           "a,2026-03-17 08:00:00,4,0,0,0\na,2026-03-17 08:00:30,4,180,120,60\n",
                           {.capacity = {}, .utcOffset = 0h, .dateOrder = {}, .decimalMark = {}});
        QCOMPARE(result.message, "");
        QCOMPARE(listImports(fixture.store).size(), 2U);
    }

    void theOperationsOfAMisreadRawTableAreNamed() {
        const MisreadStore old;
        const QByteArray table = sample("cases/raw-table-no-header.csv");
        VERIFY_HAS(old.import(table).message, "headroom take-back 5");
        old.takeBack(5);
        QCOMPARE(sqlResult(old.file, "SELECT count(*) FROM operations"), "10");
        QCOMPARE(old.import(table).message, "");
    }
};

QTEST_GUILESS_MAIN(MendingTest)
#include "mending_test.moc"
