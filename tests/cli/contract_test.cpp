// What scripts rely on. Add to these lists, but never change or remove an entry: that breaks someone's script.

#include "tests/support/mock_eventhouse.h"
#include "tests/support/program.h"

#include <QJsonArray>
#include <QRegularExpression>
#include <SQLiteCpp/SQLiteCpp.h>

using namespace headroom;
using namespace headroom::test;

namespace {

// A field is "key:type", in the order of the CSV columns. A type that ends in "?" may be null in the sample.
const QString kImportFields = "windows:number states:number operations:number duplicates:number skipped:number "
                              "rejected:number updated:number conflicts:number daily_rows:number names:number";
const QString kRunFields = "name:text windows:number operations:number delayed:number rejected:number";
const QString kSeriesFields =
    "time:time base_cu:number utilization_pct:number interactive_pct:number background_pct:number "
    "interactive_delay_pct:number interactive_rejection_pct:number background_rejection_pct:number "
    "overage_add_cu_s:number overage_burndown_cu_s:number overage_total_cu_s:number stage:text pause_spike:bool";
const QString kWorkloadFields = "workload:text type:text billable:bool cu_s:number";
const QString kOperationFields = "item:text workspace:text user:text timepoint_cu_s:number total_cu_s:number "
                                 "operation:text type:text billable:bool status:text started:time";
const QString kRankFields = "name:text cu_s:number share_pct:number";
const QString kSkuFields =
    "sku:text throttled_minutes:number monthly_cost:number fits:bool recommended:bool monthly_reserved_cost:number "
    "monthly_overage_cost:number monthly_licence_cost:number overage_protection_minutes:number "
    "interactive_delay_minutes:number interactive_rejection_minutes:number background_rejection_minutes:number "
    "longest_incident_minutes:number peak_overage_cu_s:number";
const QString kOperationColumns =
    "capacity_id capacity workspace item item_kind operation user status type billable started duration_s delay_s "
    "total_cu_s smoothing_start smoothing_end operation_id source_rank import_id domain parent_domain activation_id";

/// A timepoint of the sample that is throttled and has operations.
const QString kAtThrottled = " --at 2026-03-17T08:07:00Z";

enum class Shape : std::uint8_t { Record, List };

QStringList wordsOf(const QString& text) {
    return text.split(' ', Qt::SkipEmptyParts);
}

QStringList keysOf(const QString& fields) {
    return wordsOf(fields).replaceInStrings(QRegularExpression(":.*"), "");
}

bool hasType(const QJsonValue& value, const QString& type) {
    static const QRegularExpression utcTime(R"(^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(\.\d+)?Z$)");
    if (value.isNull())
        return type.endsWith('?');
    if (type.startsWith("time"))
        return utcTime.match(value.toString()).hasMatch();
    if (type.startsWith("number"))
        return value.isDouble();
    if (type.startsWith("bool"))
        return value.isBool();
    return type.startsWith("text") && value.isString();
}

/// The fields that are missing from a result, or have another type in any of its rows.
QStringList brokenFields(const QJsonValue& result, Shape shape, const QString& fields) {
    const QJsonArray rows = shape == Shape::List ? result.toArray() : QJsonArray{result};
    if (rows.isEmpty())
        return {"no list of rows"};
    QStringList broken;
    for (const QString& field : wordsOf(fields)) {
        const auto holdsField = [&](const QJsonValue& row) {
            return hasType(row[field.section(':', 0, 0)], field.section(':', 1));
        };
        if (!std::ranges::all_of(rows, holdsField))
            broken << field;
    }
    return broken;
}

QJsonValue valueOf(const QJsonDocument& document) {
    return document.isArray() ? QJsonValue(document.array()) : QJsonValue(document.object());
}

/// As many of the first columns as there are fields, since new columns may follow.
QStringList leadingColumns(const Program& program, const QStringList& command, const QString& fields) {
    const QString csv = QString::fromUtf8(program.run(command + QStringList{"--format", "csv"}).out);
    return csv.section('\n', 0, 0).trimmed().split(',').mid(0, wordsOf(fields).size());
}

} // namespace

class ContractTest : public QObject {
    Q_OBJECT

    Program sample_;

    static void verifyResult(const Program& program, const QStringList& command, Shape shape, const QString& fields) {
        const Outcome outcome = program.run(command + QStringList{"--format", "json"});
        QCOMPARE(brokenFields(valueOf(outcome.json()), shape, fields).join(' '), "");
        QCOMPARE(leadingColumns(program, command, fields), keysOf(fields));
    }

private slots:
    void initTestCase() {
        QCOMPARE(sample_.run({"import", samplePath("events.jsonl"), samplePath("operations.jsonl")}).exit, 0);
    }

    void optionsAreAccepted_data() {
        QTest::addColumn<QString>("options");
        const QString range = "--capacity=x --from=x --to=x ";
        const QString query = range + "--keep-pause-spikes --spike-limit=x ";
        const QString sizing = "--viewers=x --tolerance=x ";
        QTest::newRow("") << "--demo-if-empty --screenshot=x";
        QTest::newRow("import") << "--capacity=x --utc-offset=x --date-order=x --decimal-mark=x --encoding=x --as-of=x";
        QTest::newRow("simulate") << "--events=x";
        QTest::newRow("demo") << "";
        QTest::newRow("capacities") << "--capacity=x";
        QTest::newRow("series") << query;
        QTest::newRow("summary") << query;
        QTest::newRow("timepoint") << query + "--at=x --part=x";
        QTest::newRow("chart") << query + sizing +
                                      "--out=x --view=x --size=x --sku=x --at=x --zone=x --theme=x --debt=x --scale=x "
                                      "--title=x";
        const QString moves = "--merge=x --move-in=x --move-out=x ";
        QTest::newRow("incidents") << query + "--all";
        QTest::newRow("top") << query + "--by=x --workspace=x";
        QTest::newRow("report") << query + sizing + "--out=x --incident=x --with-users --zone=x --all";
        QTest::newRow("replay") << query + moves + "--sku=x";
        QTest::newRow("rightsize") << query + sizing + moves + "--all";
        const QString inZone = range + "--zone=x --spike-limit=x ";
        QTest::newRow("plan") << inZone + sizing + moves + "--all";
        QTest::newRow("forecast") << inZone;
        QTest::newRow("bill") << inZone + "--month=x";
        QTest::newRow("chargeback") << inZone + "--month=x --by=x --map=x --encoding=x --unused=x --out=x --with-users";
        QTest::newRow("departments") << "--map=x --encoding=x --clear";
        QTest::newRow("reservation") << range + "--cu=x --sku=x --months=x --region=x --cu-hour=x --currency=x";
        QTest::newRow("recover") << query + "--at=x";
        QTest::newRow("room") << query + "--at=x --job=x";
        QTest::newRow("prices") << "--currency=x --dated=x --reset --cu-hour=x --reserved-discount=x "
                                   "--overage-factor=x --viewer-licence=x --capacity=x --region=x --sku=x";
        QTest::newRow("sync") << range + "--cluster=x --database=x --table=x --tenant=x --again --test "
                                         "--metrics-app --workspace=x --diagnostic=x";
        QTest::newRow("check")
            << "--capacity=x --warn=x -w=x --spike-limit=x --stale-after=x --notify --with-users --zone=x";
        QTest::newRow("search") << "--capacity=x";
        QTest::newRow("item") << range + "--workspace=x --zone=x";
        QTest::newRow("note") << "--capacity=x --at=x --to=x";
        QTest::newRow("notes") << range + "--remove=x";
        QTest::newRow("share") << range + "--out=x --incident=x --workspace=x --with-users";
        QTest::newRow("status") << "--capacity=x --zone=x --with-users";
        QTest::newRow("imports") << "";
        QTest::newRow("take-back") << "--yes";
        QTest::newRow("rename") << "--capacity=x";
        QTest::newRow("remove") << range + "--yes";
        QTest::newRow("backup") << "";
    }

    /// With --help the options are parsed and nothing is run.
    void optionsAreAccepted() {
        QFETCH(QString, options);
        const QString command = QTest::currentDataTag();
        const Outcome outcome = sample_.run(wordsOf(command + " --help --format=json " + options));
        QVERIFY2(outcome.exit == 0, qPrintable(outcome.messages));
        VERIFY_HAS(outcome.out, "Usage: headroom " + command);
    }

    void queriesKeepTheirFields_data() {
        QTest::addColumn<QString>("command");
        QTest::addColumn<Shape>("shape");
        QTest::addColumn<QString>("fields");
        const auto add = [](const QString& command, Shape shape, const QString& fields) {
            QTest::newRow(qPrintable(command)) << command << shape << fields;
        };
        add("capacities", Shape::List, "id:text name:text sku:text simulated:bool from:time to:time windows:number");
        add("series", Shape::List, kSeriesFields);
        add("replay --sku F4", Shape::List, kSeriesFields);
        add("summary", Shape::Record,
            "windows:number coverage_pct:number mean_utilization_pct:number peak_utilization_pct:number "
            "throttled_minutes:number pause_spikes:number peak_at:time running_mean_utilization_pct:number "
            "used_cu_s:number peak_overage_cu_s:number lost_minutes:number idle_minutes:number paused_minutes:number "
            "derived:bool suspected_pause_spikes:number");
        add("timepoint" + kAtThrottled, Shape::Record, kSeriesFields);
        add("timepoint --part window" + kAtThrottled, Shape::Record, kSeriesFields);
        add("timepoint --part workloads" + kAtThrottled, Shape::List, kWorkloadFields);
        add("timepoint --part operations" + kAtThrottled, Shape::List, kOperationFields);
        add("incidents", Shape::List,
            "start:time end:time worst_stage:text throttled_minutes:number peak_overage_cu_s:number ended:text "
            "ongoing:bool cause:text cause_share_pct:number cause_basis:text");
        add("top --by workload", Shape::List, kRankFields + " id:text kind:text?");
        add("top --by workspace", Shape::List, kRankFields + " id:text kind:text?");
        add("top --by item", Shape::List, kRankFields + " workspace:text id:text kind:text");
        add("top --by operation", Shape::List, kRankFields + " id:text? kind:text?");
        add("top --by user", Shape::List, kRankFields + " id:text kind:text?");
        add("recover" + kAtThrottled, Shape::List,
            "action:text minutes_to_clear:number cost:number interactive_rejection_minutes:number "
            "background_rejection_minutes:number minutes_to_clear_with_usual_load:number? cost_with_usual_load:number? "
            "estimate:bool side_effects:text minutes_to_clear_at_best:number minutes_to_keep:number? "
            "minutes_to_keep_with_usual_load:number? side_effects_with_usual_load:text?");
        const QString room = "largest_job_cu_s:number largest_job_with_usual_load_cu_s:number? %1 estimate:bool";
        add("room", Shape::Record, room.arg("fits:bool?"));
        add("room --job 100", Shape::Record, room.arg("fits:bool"));
        add("prices", Shape::Record,
            "currency:text dated:text cu_hour:number reserved_discount:number overage_factor:number "
            "viewer_licence:number");
        add("bill", Shape::List,
            "capacity:text capacity_cost:number pause_cost:number overage_cost:number on_demand_cost:number "
            "total:number "
            "sku:text running_hours:number currency:text reserved_cost:number assumed_cost:number assumed_hours:number "
            "unpriced_hours:number capacity_id:text");
        add("chargeback --by user", Shape::List,
            "name:text cu_s:number cost:number currency:text share_pct:number id:text? row:text");
        add("forecast", Shape::Record,
            "growth_pct_per_month:number? throttles_from:time? earliest:time? latest:time? "
            "next_sku_throttles_from:time? finding:text text:text");
        add("check", Shape::Record, "status:text capacity:text message:text stage:text? stale:bool");
        add("imports", Shape::List,
            "id:number time:time windows:number states:number operations:number updated:number capacities:text "
            "name:text");
    }

    void queriesKeepTheirFields() {
        QFETCH(QString, command);
        QFETCH(Shape, shape);
        QFETCH(QString, fields);
        verifyResult(sample_, wordsOf(command), shape, fields);
    }

    void aTimepointHoldsItsWorkloadsAndOperations() {
        const QJsonDocument timepoint = sample_.json(wordsOf("timepoint" + kAtThrottled));
        QCOMPARE(brokenFields(timepoint["workloads"], Shape::List, kWorkloadFields).join(' '), "");
        QCOMPARE(brokenFields(timepoint["operations"], Shape::List, kOperationFields).join(' '), "");
    }

    void rightsizeHoldsItsAdviceAndEveryFSku() {
        const QStringList command{"rightsize", "--viewers", "10"};
        const QJsonDocument advice = sample_.json(command);
        const QString adviceFields = "recommended:text certain:bool advice:text currency:text prices_dated:text";
        QCOMPARE(brokenFields(advice.object(), Shape::Record, adviceFields).join(' '), "");
        QCOMPARE(brokenFields(advice["options"], Shape::List, kSkuFields).join(' '), "");
        QCOMPARE(advice["options"].toArray().size(), 13); // F2 to F8192.
        QCOMPARE(leadingColumns(sample_, command, kSkuFields), keysOf(kSkuFields));
    }

    void commandsThatStoreKeepTheirFields() {
        const Program program;
        verifyResult(program, {"import", samplePath("events.jsonl")}, Shape::Record, kImportFields);

        const QString scenario = program.write("hour.json", R"({"name": "Hour", "sku": "F2", "duration": "1h",
            "start": "2026-03-02T00:00:00Z", "jobs": [{"item": "Load", "cuSeconds": 100, "at": "1m"}]})");
        verifyResult(program, {"simulate", scenario}, Shape::Record, kRunFields);

        MockEventhouse house;
        house.add(nth(0), summaryLine(0, 50));
        qputenv("HEADROOM_TOKEN", house.state.token);
        verifyResult(program,
                     {"sync", "--cluster", house.connection().cluster, "--database", "Fabric", "--table", "Events"},
                     Shape::Record, kImportFields);
    }

    void theDemoListsItsRuns() {
        const Program program;
        QCOMPARE(brokenFields(program.json({"demo"}).array(), Shape::List, kRunFields).join(' '), "");
    }

    void codesInResultsKeepTheirSpelling() {
        const QJsonValue incident = sample_.json({"incidents"})[0];
        QCOMPARE(incident["worst_stage"], "interactive_delay");
        QCOMPARE(incident["ended"], "burned_down");
        QStringList actions;
        for (const QJsonValue option : sample_.json(wordsOf("recover" + kAtThrottled)).array())
            actions << option["action"].toString();
        QCOMPARE(actions.join(' '), "wait scale_up scale_up_twice pause paid_overage");
    }

    /// Those of `check` are pinned where its verdicts are tested, in monitor_test.
    void exitCodesKeepTheirMeaning() {
        const Program program;
        QCOMPARE(program.run({"import", program.write("good.jsonl", summaryLine(0, 50))}).exit, 0);
        QCOMPARE(program.run({"import", program.path("missing.jsonl")}).exit, 1);
        QCOMPARE(program.run({"summary", "--capacity", "nobody"}).exit, 1);
        QCOMPARE(program.run({"summary", "--help", "--no-such-option"}).exit, 2);
        QCOMPARE(program.run({"summary", "--format", "xml"}).exit, 2);
        QCOMPARE(program.run({"take-back", "1"}).exit, 2);
        QCOMPARE(program.run({"import", samplePath("bad/cut-off.jsonl")}).exit, 3);
    }

    void sqlViewsKeepTheirColumns_data() {
        QTest::addColumn<QString>("columns");
        QTest::newRow("capacities") << "capacity_id name sku simulated";
        QTest::newRow("windows")
            << "capacity_id capacity time base_cu budget_cu_s used_cu_s utilization_pct interactive_pct background_pct "
               "interactive_preview_cu_s background_preview_cu_s interactive_delay_pct interactive_rejection_pct "
               "background_rejection_pct overage_add_cu_s overage_burndown_cu_s overage_total_cu_s "
               "overage_billed_cu_s source_rank import_id";
        QTest::newRow("states") << "capacity_id capacity time state reason import_id";
        QTest::newRow("operations") << kOperationColumns;
        QTest::newRow("on_demand_operations") << kOperationColumns + " category";
        QTest::newRow("notes") << "note_id capacity_id capacity time end_time text";
        QTest::newRow("imports") << "import_id name time windows states operations updated daily_rows names";
        const QString totalColumns = " workspace_id workspace item_id item item_kind operation user workload billable "
                                     "total_cu_s duration_s delay_s operations import_id";
        QTest::newRow("daily_totals") << "capacity_id capacity date" + totalColumns;
        QTest::newRow("fortnight_totals") << "capacity_id capacity first_date" + totalColumns;
    }

    void sqlViewsKeepTheirColumns() {
        QFETCH(QString, columns);
        const SQLite::Database database(sample_.storePath().toStdString());
        const SQLite::Statement view(database, std::string("SELECT * FROM ") + QTest::currentDataTag());
        QStringList found;
        for (int column = 0; column < view.getColumnCount(); ++column)
            found << view.getColumnName(column);
        const QStringList expected = wordsOf(columns);
        QCOMPARE(found.mid(0, expected.size()), expected);
    }
};

QTEST_GUILESS_MAIN(ContractTest)
#include "contract_test.moc"
