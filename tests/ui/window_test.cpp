#include "tests/ui/window_driver.h"
#include "ui/charts/heat_map.h"
#include "ui/dialogs/export_dialog.h"
#include "ui/dialogs/import_report_dialog.h"
#include "ui/dialogs/imports_dialog.h"
#include "ui/dialogs/question_dialog.h"
#include "ui/theme/theme.h"

#include <QClipboard>
#include <QHeaderView>
#include <QListWidget>
#include <QMessageBox>
#include <QPlainTextEdit>
#include <QSettings>

using namespace headroom;
using namespace headroom::test;

class WindowTest : public QObject {
    Q_OBJECT

    Scratch settings_;
    std::unique_ptr<Program> program_;
    std::unique_ptr<WindowDriver> ui_;

    TimeRange windows(int from, int to) const { return {ui_->at(from), ui_->at(to)}; }
    void reopen() {
        ui_->window.close();
        ui_.reset();
        ui_ = std::make_unique<WindowDriver>(program_->storePath());
    }

private slots:
    void initTestCase() {
        QCoreApplication::setOrganizationName("HeadroomTests");
        QSettings::setDefaultFormat(QSettings::IniFormat);
        QSettings::setPath(QSettings::IniFormat, QSettings::UserScope, settings_.path(""));
        QApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
        applyTheme(ThemeChoice::Light);
    }
    void init() {
        QSettings().clear();
        program_ = std::make_unique<Program>();
        ui_ = std::make_unique<WindowDriver>(program_->storePath());
    }
    void cleanup() { ui_.reset(); }

    void importsFromTheStartPage() {
        ui_->chooseFileNext(samplePath("events.jsonl"));
        WindowDriver::clickButton(ui_->window, "Import files");
        ui_->settle();
        QVERIFY(ui_->chart().isVisible());
        VERIFY_HAS(ui_->label("notice"), "Added 40 timepoints, 3 state changes. 1 duplicate, 1 other event skipped.");
        VERIFY_HAS(ui_->label("verdict"), "reports were delayed for 6 min 30 s from Tue 17 Mar 08:06");
        QCOMPARE(ui_->label("counts"), "40 timepoints, 1 pause spike hidden");
    }

    void zoomsPansAndGoesBack() {
        ui_->drop(samplePath("events.jsonl"));
        ui_->drag(ui_->chart(), ui_->pointOf(10), ui_->pointOf(29));
        QVERIFY(ui_->chart().figure().range == windows(10, 30));
        ui_->drag(ui_->chart(), ui_->pointOf(20), ui_->pointOf(15), Qt::ControlModifier);
        QVERIFY(ui_->chart().figure().range == windows(15, 35));
        ui_->drag(ui_->chart(), ui_->pointOf(20), ui_->pointOf(22), {}, Qt::MiddleButton);
        QVERIFY(ui_->chart().figure().range == windows(13, 33));
        ui_->press(Qt::Key_Left, Qt::AltModifier);
        QVERIFY(ui_->chart().figure().range == windows(15, 35));
        auto& navigator = *ui_->window.findChild<Navigator*>();
        ui_->drag(navigator, navigator.rect().center(), {0, 10});
        QVERIFY(ui_->chart().figure().range == windows(0, 20));
        ui_->press(Qt::Key_Home);
        QVERIFY(ui_->chart().figure().range == windows(0, 41));

        const QPoint pointer = ui_->pointOf(30);
        QWheelEvent wheel(pointer, {}, {}, {0, 360}, {}, {}, Qt::NoScrollPhase, false);
        QApplication::sendEvent(&ui_->chart(), &wheel);
        ui_->settle();
        QVERIFY(ui_->chart().figure().range.length().count() < 25);
        QCOMPARE(ui_->chart().timeScale().timepointAt(pointer.x()), ui_->at(30));
    }

    void clicksDrillDownAndArrowsStep() {
        ui_->drop(samplePath("events.jsonl"));
        QTest::mouseMove(ui_->window.windowHandle(), ui_->chart().mapTo(&ui_->window, ui_->pointOf(12)));
        ui_->settle();
        QCOMPARE(ui_->chart().readout().value().lines.at(0).value, "171%");
        ui_->click(ui_->pointOf(12));
        VERIFY_HAS(ui_->label("drillTitle"), "08:06:00  ·  Interactive delay");
        QCOMPARE((QStringList{ui_->cell(0, 0), ui_->cell(0, 2), ui_->cell(0, 3), ui_->cell(0, 4)}),
                 (QStringList{"Semantic model", "145.6", "121%", "+115.6"}));
        const QHeaderView* header = ui_->table().horizontalHeader();
        QTest::mouseClick(header->viewport(), Qt::LeftButton, {}, {header->sectionViewportPosition(2) + 20, 8});
        QCOMPARE(ui_->cell(0, 0), "Warehouse");
        ui_->press(Qt::Key_Right);
        VERIFY_HAS(ui_->label("drillTitle"), "08:06:30");

        ui_->inNextDialog<FormDialog>(
            [](FormDialog& dialog) { QTest::keyClicks(dialog.findChild<QLineEdit*>(), "8:16:30\r"); });
        ui_->press(Qt::Key_G, Qt::ControlModifier);
        VERIFY_HAS(ui_->label("drillFigures"), "unknown, not zero");
        ui_->drag(ui_->chart(), ui_->pointOf(5), ui_->pointOf(14), Qt::ShiftModifier);
        QCOMPARE(ui_->table().rows().rowCount(), 10);
        QTest::keyClick(&ui_->table(), Qt::Key_C, Qt::ControlModifier);
        VERIFY_HAS(QApplication::clipboard()->text(), "2026-03-17T08:02:30Z\tHealthy\t75\t90\t");
    }

    void aClickZoomedOutPicksThePeak() {
        ui_->drop(
            program_->write("in", steadyLines(0, 4321, 20) + summaryLine(4321, 39) + steadyLines(4322, 9000, 20)));
        ui_->click(ui_->pointOf(4321) + QPoint(1, 0));
        QCOMPARE(ui_->view().selection().start, ui_->at(4321));
    }

    void legendsHideAndSpikesShow() {
        ui_->drop(samplePath("events.jsonl"));
        const auto marks = [this](std::size_t series) {
            return ui_->chart().figure().panes.at(0).series.at(series).marks.size();
        };
        QCOMPARE(marks(1), 39U);
        QTest::mouseClick(ui_->window.findChild<QPushButton*>("toggleSpikes"), Qt::LeftButton);
        ui_->settle();
        QCOMPARE(marks(1), 40U);
        const QPoint entry = ui_->chart().paneRect(0).topRight() - QPoint(20, 12);
        QCOMPARE(ui_->chart().legendSeriesAt(entry)->key, "background");
        ui_->click(entry);
        QCOMPARE(marks(1), 0U);
        QTest::mouseDClick(ui_->window.windowHandle(), Qt::LeftButton, {}, ui_->chart().mapTo(&ui_->window, entry));
        ui_->settle();
        QCOMPARE(ui_->view().look().hidden, QSet<QString>{"interactive"});
    }

    void exportsChartsAndTables() {
        ui_->drop(samplePath("events.jsonl"));
        ui_->press(Qt::Key_E, Qt::ControlModifier);
        ui_->chooseFileNext(program_->path("chart"));
        WindowDriver::clickButton(*ui_->window.findChild<ExportDialog*>(), "Save");
        ui_->settle();
        QCOMPARE(QImage(program_->path("chart.png")).size(), QSize(1600, 900));
        ui_->press(Qt::Key_C, Qt::ControlModifier | Qt::ShiftModifier);
        QCOMPARE(QApplication::clipboard()->image(), QImage(program_->path("chart.png")));

        ui_->click(ui_->pointOf(12));
        ui_->chooseFileNext(program_->path("table.csv"));
        ui_->press(Qt::Key_E, Qt::ControlModifier | Qt::ShiftModifier);
        VERIFY_HAS(contentsOf(program_->path("table.csv")), "\nSpark,Background,48,40,0\n");
        ui_->chooseFileNext(program_->path("series.csv"));
        ui_->press(Qt::Key_T, Qt::ControlModifier | Qt::ShiftModifier);
        QCOMPARE(differenceFromExpectedSeries(contentsOf(program_->path("series.csv")).mid(3)), "");
    }

    void asksForTheOffsetAndTakesAWrongOneBack() {
        const auto importWith = [this](const QString& offset, const QString& firstTime) {
            ui_->inNextDialog<QuestionDialog>([=](QuestionDialog& dialog) {
                const auto questions = dialog.findChildren<QComboBox*>();
                QTest::keyClicks(questions[0], "<b>Finance");
                const bool couldImportEarly = dialog.buttons().button(QDialogButtonBox::Ok)->isEnabled();
                questions[1]->setCurrentText(offset);
                const QString previewed = dialog.findChild<TableView*>()->rows().index(0, 1).data().toString();
                WindowDriver::clickButton(dialog, "Import");
                QVERIFY(!couldImportEarly);
                VERIFY_HAS(previewed, firstTime);
            });
            ui_->drop(samplePath("metrics-app-utilization.xlsx"));
        };
        importWith("UTC-05:00", "14:00:00");
        VERIFY_HAS(ui_->label("verdict"), "unknown");
        ui_->press(Qt::Key_H, Qt::ControlModifier);
        ui_->inNextDialog<QMessageBox>([](QMessageBox& box) { WindowDriver::clickButton(box, "Take back"); });
        WindowDriver::clickButton(*ui_->window.findChild<ImportsDialog*>(), "Take back");
        WindowDriver::clickButton(*ui_->window.findChild<ImportsDialog*>(), "Close");
        ui_->settle();
        QVERIFY(ui_->window.findChild<StartPage*>()->isVisible());
        importWith("UTC+01:00", "08:00:00");
        QCOMPARE(isoOf(ui_->at(0)), "2026-03-17T08:00:00Z");
        const QListWidgetItem* item = ui_->window.findChild<QListWidget*>()->currentItem();
        QCOMPARE(item->text(), "<b>Finance");
        VERIFY_HAS(item->toolTip(), "&lt;b&gt;Finance");
    }

    void showsRejectedRows() {
        ui_->drop(samplePath("bad/cut-off.jsonl"));
        VERIFY_HAS(ui_->window.findChild<ImportReportDialog*>()->findChild<QPlainTextEdit*>()->toPlainText(),
                   "cut-off.jsonl:11:");
    }

    void anImportThatWaitsCanBeCancelled() {
        Store other(program_->storePath());
        const Transaction busy(other);
        ui_->window.dataCommands().importPaths({samplePath("events.jsonl")});
        WindowDriver::clickButton(ui_->window, "Cancel");
        ui_->settle();
        QVERIFY(ui_->window.session().capacities().empty());
    }

    void seesACommandLineImport() {
        program_->run({"import", samplePath("events.jsonl")});
        QTRY_COMPARE(ui_->label("counts"), "40 timepoints, 1 pause spike hidden");
    }

    void removesOnlyWhenConfirmed() {
        ui_->drop(samplePath("events.jsonl"));
        for (const auto& [answer, left] : {std::pair("Cancel", 1U), std::pair("Remove", 0U)}) {
            ui_->inNextDialog<QMessageBox>([text = answer](QMessageBox& box) { WindowDriver::clickButton(box, text); });
            ui_->window.findChild<QListWidget*>()->actions().back()->trigger();
            ui_->settle();
            QCOMPARE(ui_->window.session().capacities().size(), left);
        }
    }

    void twoClicksLeadToTheBackfill() {
        WindowDriver::clickButton(ui_->window, "Explore the demo");
        ui_->settle();
        ui_->clickTab("Incidents");
        VERIFY_HAS(ui_->label("explanation"), "Order history backfill (data-engineer@example.com)");
        VERIFY_HAS(ui_->label("explanation"), "1,108 CU-hours, about $199.50"); // three runs of 1,330,000 CU-s
        ui_->clickRow(0);
        const TimeRange first = ui_->view().range();
        QVERIFY(first.length() < 3h);
        ui_->press(Qt::Key_F8);
        QVERIFY(ui_->view().range().start > first.end);
        ui_->press(Qt::Key_F8, Qt::ShiftModifier);
        QVERIFY(ui_->view().range() == first);

        ui_->clickTab("Timeline");
        ui_->press(Qt::Key_Home);
        WindowDriver::clickButton(ui_->window, "Show it");
        ui_->clickTab("Incidents");
        VERIFY_HAS(ui_->label("explanation"), "Order history backfill");

        ui_->press(Qt::Key_5, Qt::AltModifier);
        QCOMPARE(ui_->cell(0, 0), "Demo: Analytics");
        const QString second = ui_->cell(1, 0);
        ui_->clickRow(1);
        QVERIFY(ui_->chart().isVisible());
        VERIFY_HAS(second, ui_->view().capacity().value().name);
    }

    void consumersAndPatternsLeadToTheTimeline() {
        ui_->drop(samplePath("events.jsonl"));
        ui_->drop(samplePath("operations.jsonl"));
        ui_->click(ui_->pointOf(12));
        ui_->clickTab("Workspaces");
        ui_->window.findChild<DrillDownPanel*>()->findChild<QTabBar*>()->setFocus();
        ui_->press(Qt::Key_Right); // to "Users", and not to the next timepoint
        QCOMPARE(ui_->cell(0, 0) + ' ' + ui_->cell(0, 2), "reader@example.com 145.6");
        ui_->clickTab("Consumers");
        ui_->clickTab("Item");
        QCOMPARE(ui_->cell(0, 0) + ' ' + ui_->cell(0, 2), "Load sales 1,920"); // 40 windows of 48 before the pause
        ui_->clickRow(0);
        ui_->clickTab("Timeline");
        const Series share = ui_->chart().figure().panes.at(0).series.back();
        QCOMPARE(share.name, "Load sales");
        QCOMPARE(share.marks.at(12).high, 40.0F);

        ui_->clickTab("Patterns");
        auto& heat = *ui_->window.findChild<HeatMapView*>();
        QTest::mouseClick(&heat, Qt::LeftButton, {},
                          heat.map().boxOf(heat.map().cells.at(0), heat.rect()).center().toPoint());
        ui_->settle();
        QVERIFY(ui_->chart().isVisible());
        QCOMPARE(ui_->view().selection().start, ui_->at(12));
        ui_->chooseFileNext(program_->path("report"));
        ui_->press(Qt::Key_P, Qt::ControlModifier);
        QVERIFY(contentsOf(program_->path("report.pdf")).startsWith("%PDF"));
    }

    void restoresThePlaceAndZone() {
        ui_->drop(samplePath("events.jsonl"));
        ui_->drag(ui_->chart(), ui_->pointOf(10), ui_->pointOf(29));
        ui_->click(ui_->pointOf(12));
        ui_->inNextDialog<FormDialog>(
            [](FormDialog& dialog) { QTest::keyClicks(dialog.findChild<QLineEdit*>(), "new york\r"); });
        ui_->press(Qt::Key_Z, Qt::ControlModifier | Qt::ShiftModifier);
        reopen();
        QVERIFY(ui_->chart().figure().range == windows(10, 30));
        VERIFY_HAS(ui_->label("drillTitle"), "04:06:00");
    }

    void offersAWayOnFromAnUnfitStore() {
        ui_.reset();
        ui_ = std::make_unique<WindowDriver>(program_->write("notes.db", "Not a database at all."));
        ui_->chooseFileNext(program_->path("fresh"));
        WindowDriver::clickButton(ui_->window, "Start a new store");
        WindowDriver::clickButton(ui_->window, "Explore the demo");
        ui_->settle();
        QCOMPARE(ui_->window.session().path(), program_->path("fresh.db"));
        VERIFY_HAS(ui_->label("verdict"), "reports were refused");
    }
};

QTEST_MAIN(WindowTest)
#include "window_test.moc"
