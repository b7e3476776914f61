#include "tests/ui/window_case.h"
#include "ui/charts/heat_map.h"
#include "ui/dialogs/export_dialog.h"
#include "ui/dialogs/import_result_dialog.h"
#include "ui/dialogs/imports_dialog.h"
#include "ui/dialogs/question_dialog.h"
#include "ui/theme/theme.h"
#include "ui/widgets/linked_chart.h"

#include <QClipboard>
#include <QHeaderView>
#include <QListWidget>
#include <QMessageBox>
#include <QPlainTextEdit>
#include <QToolButton>

using namespace headroom;
using namespace headroom::test;

class WindowTest : public QObject, WindowCase {
    Q_OBJECT

    TimeRange windows(int from, int to) const { return {ui->at(from), ui->at(to)}; }

private slots:
    void initTestCase() { prepare(); }
    void init() { begin(); }
    void cleanup() { ui.reset(); }

    void importsFromTheStartPage() {
        ui->chooseFileNext(samplePath("events.jsonl"));
        WindowDriver::clickButton(ui->window, "Import files");
        ui->settle();
        QVERIFY(ui->chart().isVisible());
        VERIFY_HAS(ui->label("notice"), "Added 40 timepoints, 3 state changes. 1 duplicate. 1 other event skipped.");
        VERIFY_HAS(ui->label("verdict"), "Reports were delayed for 6 min 30 s from Tue 17 Mar 08:06");
        QCOMPARE(ui->label("counts"), "40 timepoints, 1 pause spike hidden");
    }

    /// A program that finds no other user of a store deletes its log as it ends.
    void choosingAFileBesideTheStoreKeepsItsLocks() {
        ui->drop(samplePath("events.jsonl"));
        settings::saveLastFolder(program->path("."));
        ui->inNextDialog<QFileDialog>([](QFileDialog& dialog) {
            const auto* list = dialog.findChild<QAbstractItemView*>("listView");
            QTRY_VERIFY(list->model()->rowCount(list->rootIndex()) >= 3);
            dialog.reject();
        });
        ui->press(Qt::Key_I, Qt::ControlModifier);
        program->json({"capacities"});
        QVERIFY(QFile::exists(program->storePath() + "-wal"));
    }

    void zoomsPansAndGoesBack() {
        ui->drop(samplePath("events.jsonl"));
        ui->drag(ui->chart(), ui->pointOf(10), ui->pointOf(29));
        QVERIFY(ui->chart().figure().range == windows(10, 30));
        ui->drag(ui->chart(), ui->pointOf(20), ui->pointOf(15), Qt::ControlModifier);
        QVERIFY(ui->chart().figure().range == windows(15, 35));
        ui->drag(ui->chart(), ui->pointOf(20), ui->pointOf(22), {}, Qt::MiddleButton);
        QVERIFY(ui->chart().figure().range == windows(13, 33));
        ui->press(Qt::Key_Left, Qt::AltModifier);
        QVERIFY(ui->chart().figure().range == windows(15, 35));
        auto& navigator = *ui->window.findChild<Navigator*>();
        ui->drag(navigator, navigator.rect().center(), {0, 10});
        QVERIFY(ui->chart().figure().range == windows(0, 20));
        ui->press(Qt::Key_Home);
        QVERIFY(ui->chart().figure().range == windows(0, 41));

        const QPoint pointer = ui->pointOf(30);
        QWheelEvent wheel(pointer, {}, {}, {0, 360}, {}, {}, Qt::NoScrollPhase, false);
        QApplication::sendEvent(&ui->chart(), &wheel);
        ui->settle();
        QVERIFY(ui->chart().figure().range.length().count() < 25);
        QCOMPARE(ui->chart().timeScale().timepointAt(pointer.x()), ui->at(30));
    }

    void clicksDrillDownAndArrowsStep() {
        ui->drop(samplePath("events.jsonl"));
        QTest::mouseMove(ui->window.windowHandle(), ui->chart().mapTo(&ui->window, ui->pointOf(12)));
        ui->settle();
        QCOMPARE(ui->chart().readout().value().lines.at(0).value, "171%");
        ui->click(ui->pointOf(12));
        VERIFY_HAS(ui->label("drillTitle"), "08:06:00  ·  Interactive delay");
        QCOMPARE((QStringList{ui->cell(0, 0), ui->cell(0, 2), ui->cell(0, 3), ui->cell(0, 4)}),
                 (QStringList{"Semantic model", "145.6", "121%", "+115.6"}));
        const QHeaderView* header = ui->table().horizontalHeader();
        QTest::mouseClick(header->viewport(), Qt::LeftButton, {}, {header->sectionViewportPosition(2) + 20, 8});
        QCOMPARE(ui->cell(0, 0), "Warehouse");
        ui->press(Qt::Key_Right);
        VERIFY_HAS(ui->label("drillTitle"), "08:06:30");

        ui->inNextDialog<FormDialog>(
            [](FormDialog& dialog) { QTest::keyClicks(dialog.findChild<QLineEdit*>(), "8:16:30\r"); });
        ui->press(Qt::Key_G, Qt::ControlModifier);
        VERIFY_HAS(ui->label("drillFigures"), "unknown, not zero");
        ui->drag(ui->chart(), ui->pointOf(5), ui->pointOf(14), Qt::ShiftModifier);
        QCOMPARE(ui->table().rows().rowCount(), 10);
        QTest::keyClick(&ui->table(), Qt::Key_C, Qt::ControlModifier);
        VERIFY_HAS(QApplication::clipboard()->text(), "2026-03-17T08:02:30Z\tHealthy\t75\t90\t");
    }

    void aClickZoomedOutPicksThePeak() {
        ui->drop(program->write("in", steadyLines(0, 4321, 20) + summaryLine(4321, 39) + steadyLines(4322, 9000, 20)));
        ui->click(ui->pointOf(4321) + QPoint(1, 0));
        QCOMPARE(ui->view().selection().start, ui->at(4321));
    }

    void legendsHideAndSpikesShow() {
        ui->drop(samplePath("events.jsonl"));
        const auto marks = [this](std::size_t series) {
            return ui->chart().figure().panes.at(0).series.at(series).marks.size();
        };
        QCOMPARE(marks(1), 39U);
        QTest::mouseClick(ui->window.findChild<QPushButton*>("toggleSpikes"), Qt::LeftButton);
        ui->settle();
        QCOMPARE(marks(1), 40U);
        const QPoint entry = ui->chart().paneRect(0).topRight() - QPoint(20, 12);
        QCOMPARE(ui->chart().legendSeriesAt(entry)->key, "background");
        ui->click(entry);
        QCOMPARE(marks(1), 0U);
        QTest::mouseDClick(ui->window.windowHandle(), Qt::LeftButton, {}, ui->chart().mapTo(&ui->window, entry));
        ui->settle();
        QCOMPARE(ui->view().look().hidden, QSet<QString>{"interactive"});
    }

    void exportsChartsAndTables() {
        ui->drop(samplePath("events.jsonl"));
        ui->press(Qt::Key_E, Qt::ControlModifier);
        ui->chooseFileNext(program->path("chart"));
        WindowDriver::clickButton(*ui->window.findChild<ExportDialog*>(), "Save");
        ui->settle();
        QCOMPARE(QImage(program->path("chart.png")).size(), QSize(1600, 900));
        ui->press(Qt::Key_C, Qt::ControlModifier | Qt::ShiftModifier);
        QCOMPARE(QApplication::clipboard()->image(), QImage(program->path("chart.png")));

        ui->click(ui->pointOf(12));
        ui->chooseFileNext(program->path("table.csv"));
        ui->press(Qt::Key_E, Qt::ControlModifier | Qt::ShiftModifier);
        VERIFY_HAS(contentsOf(program->path("table.csv")), "\nSpark,Background,48,40,0\n");
        ui->chooseFileNext(program->path("series.csv"));
        ui->press(Qt::Key_T, Qt::ControlModifier | Qt::ShiftModifier);
        QCOMPARE(differenceFromExpectedSeries(contentsOf(program->path("series.csv")).mid(3)), "");
    }

    void asksForTheOffsetAndTakesAWrongOneBack() {
        const auto importWith = [this](const QString& offset, const QString& firstTime) {
            ui->inNextDialog<QuestionDialog>([=](QuestionDialog& dialog) {
                const auto questions = dialog.findChildren<QComboBox*>();
                QTest::keyClicks(questions[0], "<b>Finance");
                const bool couldImportEarly = dialog.buttons().button(QDialogButtonBox::Ok)->isEnabled();
                questions[1]->setCurrentText(offset);
                const QString previewed = dialog.findChild<TableView*>()->rows().index(0, 1).data().toString();
                WindowDriver::clickButton(dialog, "Import");
                QVERIFY(!couldImportEarly);
                VERIFY_HAS(previewed, firstTime);
            });
            ui->drop(samplePath("metrics-app-utilization.xlsx"));
        };
        importWith("UTC-05:00", "14:00:00");
        VERIFY_HAS(ui->label("verdict"), "unknown");
        ui->press(Qt::Key_H, Qt::ControlModifier);
        ui->inNextDialog<QMessageBox>([](QMessageBox& box) { WindowDriver::clickButton(box, "Take back"); });
        WindowDriver::clickButton(*ui->window.findChild<ImportsDialog*>(), "Take back");
        WindowDriver::clickButton(*ui->window.findChild<ImportsDialog*>(), "Close");
        ui->settle();
        QVERIFY(ui->window.findChild<StartPage*>()->isVisible());
        importWith("UTC+01:00", "08:00:00");
        QCOMPARE(isoOf(ui->at(0)), "2026-03-17T08:00:00Z");
        const QListWidgetItem* item = ui->window.findChild<QListWidget*>()->currentItem();
        QCOMPARE(item->text(), "<b>Finance");
        VERIFY_HAS(item->toolTip(), "&lt;b&gt;Finance");
    }

    void showsRejectedRows() {
        ui->drop(samplePath("bad/cut-off.jsonl"));
        VERIFY_HAS(ui->window.findChild<ImportResultDialog*>()->findChild<QPlainTextEdit*>()->toPlainText(),
                   "cut-off.jsonl:11:");
    }

    void anImportThatWaitsCanBeCancelled() {
        Store other(program->storePath());
        const Transaction busy(other);
        ui->window.dataCommands().importPaths({samplePath("events.jsonl")});
        WindowDriver::clickButton(ui->window, "Cancel");
        ui->settle();
        QVERIFY(ui->window.session().capacities().empty());
    }

    void seesACommandLineImport() {
        program->run({"import", samplePath("events.jsonl")});
        QTRY_COMPARE(ui->label("counts"), "40 timepoints, 1 pause spike hidden");
    }

    void removesOnlyWhenConfirmed() {
        ui->drop(samplePath("events.jsonl"));
        for (const auto& [answer, left] : {std::pair("Cancel", 1U), std::pair("Remove", 0U)}) {
            ui->inNextDialog<QMessageBox>([text = answer](QMessageBox& box) { WindowDriver::clickButton(box, text); });
            ui->window.findChild<QListWidget*>()->actions().back()->trigger();
            ui->settle();
            QCOMPARE(ui->window.session().capacities().size(), left);
        }
    }

    void twoClicksLeadToTheBackfill() {
        WindowDriver::clickButton(ui->window, "Explore the demo");
        ui->settle();
        ui->clickTab("Incidents");
        VERIFY_HAS(ui->label("explanation"), "Order history backfill (data-engineer@example.com)");
        VERIFY_HAS(ui->label("explanation"), "in hours when it usually uses none");
        QVERIFY(ui->window.findChildren<QLabel*>("evidence").size() > 1);
        ui->clickRow(0);
        const TimeRange first = ui->view().range();
        QVERIFY(first.length() < 3h);
        ui->press(Qt::Key_F8);
        QVERIFY(ui->view().range().start > first.end);
        ui->press(Qt::Key_F8, Qt::ShiftModifier);
        QVERIFY(ui->view().range() == first);

        ui->clickTab("Timeline");
        ui->press(Qt::Key_Home);
        WindowDriver::clickButton(ui->window, "Show it");
        ui->clickTab("Incidents");
        VERIFY_HAS(ui->label("explanation"), "Order history backfill");

        ui->press(Qt::Key_6, Qt::AltModifier);
        QCOMPARE(ui->cell(0, 0), "Demo: Marketing"); // It is still throttled.
        QCOMPARE(ui->cell(1, 0), "Demo: Analytics");
        ui->clickRow(1);
        QVERIFY(ui->chart().isVisible());
        QCOMPARE(ui->view().capacity().value().name, "Demo: Analytics");
    }

    void consumersAndPatternsLeadToTheTimeline() {
        ui->drop(samplePath("events.jsonl"));
        ui->drop(samplePath("operations.jsonl"));
        ui->click(ui->pointOf(12));
        ui->clickTab("Workspaces");
        ui->window.findChild<DrillDownPanel*>()->findChild<QTabBar*>()->setFocus();
        ui->press(Qt::Key_Right); // to "Users", and not to the next timepoint
        QCOMPARE(ui->cell(0, 0) + ' ' + ui->cell(0, 2), "reader@example.com 145.6");
        ui->clickTab("Consumers");
        ui->clickTab("Item");
        QCOMPARE(ui->cell(0, 0) + ' ' + ui->cell(0, 2), "Load sales 138,240"); // The pause billed the rest of its day.
        ui->clickRow(0);
        ui->clickTab("Timeline");
        const Series share = ui->chart().figure().panes.at(0).series.back();
        QCOMPARE(share.name, "Load sales");
        QCOMPARE(share.marks.at(12).high, 40.0F);

        ui->clickTab("Patterns");
        auto& heat = *ui->window.findChild<HeatMapView*>();
        QTest::mouseClick(&heat, Qt::LeftButton, {},
                          heat.map().boxOf(heat.map().cells.at(0), heat.rect()).center().toPoint());
        ui->settle();
        QVERIFY(ui->chart().isVisible());
        QCOMPARE(ui->view().selection().start, ui->at(12));
        ui->chooseFileNext(program->path("report"));
        ui->press(Qt::Key_P, Qt::ControlModifier);
        QVERIFY(contentsOf(program->path("report.pdf")).startsWith("%PDF"));
    }

    void operationsWithoutTimepointsAreRankedAndExported() {
        // Without a SKU, no timepoints can be derived.
        const QJsonObject operation{{"capacityId", "cap-a"},
                                    {"itemName", "Load"},
                                    {"capacityUnitMs", 30'000},
                                    {"windowStartTime", "2026-03-02T08:00:00Z"},
                                    {"windowEndTime", "2026-03-02T08:05:00Z"}};
        ui->drop(program->write("operation", eventLine("Operation", operation, "1")));
        ui->view().changeLook([](Look& look) { look.zone = QTimeZone::utc(); });
        QVERIFY(ui->view().span().empty());
        ui->clickTab("Consumers");
        ui->clickTab("Item");
        QCOMPARE(ui->cell(0, 0) + ' ' + ui->cell(0, 2), "Load 30");
        VERIFY_HAS(ui->label("rankedRange"), "2 Mar 2026 08:00 – 08:05");
        QVERIFY(!ui->window.findChild<LinkedChart*>()->isVisible());
        QVERIFY(ui->named<QToolButton>("Export").isEnabled());
        ui->chooseFileNext(program->path("items.csv"));
        ui->press(Qt::Key_E, Qt::ControlModifier | Qt::ShiftModifier);
        VERIFY_HAS(contentsOf(program->path("items.csv")), "Load,,30,100");
    }

    void longNamesWrapSoThatEveryColumnIsInView() {
        const QString name = "Nightly refresh of the consolidated finance model for Europe";
        const QString scenario = R"({"name": "%1", "sku": "F2", "start": "2026-03-02T00:00:00Z", "duration": "6d",
            "jobs": [{"cuSeconds": 2880, "every": "1d"}, {"item": "%1", "cuSeconds": 200000, "at": "3d 1h"}]})";
        program->run({"simulate", program->write("long.json", scenario.arg(name).toUtf8())});
        reopen();
        for (const Qt::Key page : {Qt::Key_3, Qt::Key_6}) {
            ui->press(page, Qt::AltModifier);
            const TableView& table = ui->table();
            QVERIFY(table.horizontalHeader()->length() <= table.viewport()->width());
            QVERIFY(table.rowHeight(0) >= 2 * table.fontMetrics().lineSpacing());
        }
    }

    void restoresThePlaceAndZone() {
        ui->drop(samplePath("events.jsonl"));
        ui->drag(ui->chart(), ui->pointOf(10), ui->pointOf(29));
        ui->click(ui->pointOf(12));
        ui->inNextDialog<FormDialog>(
            [](FormDialog& dialog) { QTest::keyClicks(dialog.findChild<QLineEdit*>(), "new york\r"); });
        ui->press(Qt::Key_Z, Qt::ControlModifier | Qt::ShiftModifier);
        reopen();
        QVERIFY(ui->chart().figure().range == windows(10, 30));
        VERIFY_HAS(ui->label("drillTitle"), "04:06:00");
    }

    void offersAWayOnFromAnUnfitStore() {
        ui.reset();
        ui = std::make_unique<WindowDriver>(program->write("notes.db", "Not a database at all."));
        ui->chooseFileNext(program->path("fresh"));
        WindowDriver::clickButton(ui->window, "Start a new store");
        ui->settle();
        WindowDriver::clickButton(ui->window, "Explore the demo");
        ui->settle();
        QCOMPARE(ui->window.session().path(), program->path("fresh.db"));
        VERIFY_HAS(ui->label("verdict"), "reports were rejected");
    }
};

QTEST_MAIN(WindowTest)
#include "window_test.moc"
