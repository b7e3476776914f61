#include "core/storage/database.h"
#include "tests/ui/window_case.h"
#include "ui/charts/picture.h"

#include <QClipboard>
#include <QSemaphore>
#include <QSignalSpy>

using namespace headroom;
using namespace headroom::test;

namespace {

/// Keeps a reader inside one SQL statement, which ends only if it is interrupted.
class EndlessRead {
public:
    explicit EndlessRead(StoreReader& reader) : line_(reader) {
        line_.request(
            [begun = begun_](Reading& reading, const std::stop_token&) {
                reading.store().database().forEachRow(
                    "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT i FROM n WHERE i = 1",
                    [&](Row&) { begun->release(); });
                return true;
            },
            [](bool) {});
        begun_->acquire();
    }

private:
    std::shared_ptr<QSemaphore> begun_ = std::make_shared<QSemaphore>();
    LatestRead line_;
};

} // namespace

/// What the window does off the GUI thread, and how that is stopped.
class BackgroundTest : public QObject, WindowCase {
    Q_OBJECT

    void simulateJobs() {
        program->run(
            {"simulate", program->write("s.json", R"({"name": "t", "sku": "F8", "start": "2026-03-02T00:00:00Z",
            "duration": "3d", "jobs": [{"item": "Nightly", "cuSeconds": 800000, "every": "1d"}]})")});
        reopen();
    }

private slots:
    void initTestCase() { prepare(); }
    void init() { begin(); }
    void cleanup() { ui.reset(); }

    void aStopInterruptsAStatementAndIsNoFailure() {
        ui->drop(program->write("a", steadyLines(0, 400, 40)));
        QStringList failures;
        Session& session = ui->window.session();
        disconnect(&session, &Session::failed, nullptr, nullptr);
        connect(&session, &Session::failed, this, [&](const QString& message) { failures << message; });
        auto read = std::make_unique<EndlessRead>(session.quickReader());
        ui->view().setRange({nth(100), nth(200)});
        read.reset();
        ui->settle();
        QCOMPARE(failures, QStringList());
        QCOMPARE(ui->label("counts"), "100 timepoints");
    }

    void anAppendDropsOnlyWhatIsKeptOfItsOwnCapacity() {
        simulateJobs();
        program->run({"import", samplePath("operations.jsonl")});
        Reading reading(program->storePath());
        const CapacityKey appended = reading.capacities().at(0).key;
        const CapacityKey other = reading.capacities().at(1).key;
        const std::int64_t windows = reading.history(appended, {}).capacity().windows;
        const std::weak_ptr<const OperationNames> kept = reading.history(other, {}).names();
        program->run({"import", samplePath("events.jsonl")});
        reading.begin();
        QVERIFY(!kept.expired());
        QVERIFY(windows != 40);
        QCOMPARE(reading.history(appended, {}).capacity().windows, 40);
    }

    void alertsComeWhileALongReadRuns() {
        const int now = (timepointOf(currentInstant()) - nth(0)).count();
        ui->drop(program->write("a", steadyLines(now - 400, now - 10, 40)));
        const EndlessRead read(ui->window.session().slowReader());
        program->run({"import", program->write("b", steadyLines(now - 10, now - 2, 140, 140))});
        QTRY_VERIFY_WITH_TIMEOUT(ui->label("notice").contains("Background rejection"), 60'000);
    }

    void planningChartsHeedAStop_data() {
        QTest::addColumn<QString>("key");
        for (const char* key : {"sizes", "replay", "change"})
            QTest::newRow(key) << key;
    }
    void planningChartsHeedAStop() {
        QFETCH(QString, key);
        simulateJobs();
        Reading reading(program->storePath());
        const History& history = reading.history(ui->view().capacity()->key, {});
        const std::vector<ChartSource> charts = allCharts();
        const ChartSource chart = *std::ranges::find(charts, key, &ChartSource::key);
        std::stop_source stop;
        stop.request_stop();
        const ChartRequest request{.range = ui->view().span(), .width = 1000};
        QVERIFY_THROWS_EXCEPTION(Cancelled, chart.make(history, request, stop.get_token()));
    }

    void aCopyOfTheChartCanBeCancelled() {
        simulateJobs();
        QApplication::clipboard()->setText("Before");
        // The copy waits its turn behind this, so it cannot end before the click.
        ui->window.session().startTask("Waiting", [](const Task& task) {
            while (!task.stop.stop_requested())
                QThread::msleep(1);
            return nullptr;
        });
        QTest::keyClick(ui->window.windowHandle(), Qt::Key_C, Qt::ControlModifier | Qt::ShiftModifier);
        WindowDriver::clickButton(ui->window, "Cancel");
        ui->settle();
        QCOMPARE(QApplication::clipboard()->text(), "Before");
        ui->press(Qt::Key_C, Qt::ControlModifier | Qt::ShiftModifier);
        QCOMPARE(QApplication::clipboard()->image().width(), 1600);
    }

    void theWindowShowsWhileItsStoreIsLocked() {
        ui->drop(program->write("a", steadyLines(0, 400, 40)));
        ui.reset();
        auto otherProgram =
            std::make_unique<SQLite::Database>(program->storePath().toStdString(), SQLite::OPEN_READWRITE);
        otherProgram->exec("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE");
        MainWindow window(program->storePath());
        window.show();
        QVERIFY(QTest::qWaitForWindowExposed(&window));
        QVERIFY(!window.session().isOpen());
        otherProgram.reset();
        QTRY_COMPARE_WITH_TIMEOUT(window.session().capacities().size(), 1U, 60'000);
    }

    void aPageReadsAgainOnlyForWhatItDependsOn() {
        simulateJobs();
        const auto readsAfter = [this](const std::function<void()>& change) {
            ui->settle();
            change();
            return !ui->window.session().slowReader().isIdle();
        };
        const auto raisePrice = [this] {
            ui->view().setDefaultPrices({.perCuHour = ui->view().prices().perCuHour + 1});
        };
        const auto tolerateMore = [this] {
            ui->view().changePlan([](PlanChoices& plan) { plan.terms.delayTolerancePct += 1; });
        };
        const QSignalSpy frames(&ui->window.dashboard().timeline(), &TimelinePage::summarized);
        raisePrice();
        tolerateMore();
        ui->settle();
        QCOMPARE(frames.size(), 0);
        ui->view().changeLook([](Look& look) { look.scale = ScaleChoice::Logarithmic; });
        ui->settle();
        QCOMPARE(frames.size(), 1);

        ui->clickTab("Consumers");
        QVERIFY(readsAfter(raisePrice));
        QVERIFY(!readsAfter(tolerateMore));
        ui->clickTab("Plan");
        QVERIFY(readsAfter(raisePrice));
        QVERIFY(readsAfter(tolerateMore));
    }
};

QTEST_MAIN(BackgroundTest)
#include "background_test.moc"
