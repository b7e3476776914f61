#include "tests/support/mock_webhook.h"
#include "tests/support/permissions.h"
#include "tests/ui/window_case.h"
#include "ui/dialogs/export_dialog.h"

#include <QClipboard>
#include <QComboBox>

using namespace headroom;
using namespace headroom::test;

namespace {

int windowNow() {
    return (timepointOf(currentInstant()) - nth(0)).count();
}

QByteArray linesOf(const QByteArray& capacity, int from, int to, double linePct) {
    return steadyLines(from, to, linePct > 100 ? 120 : 20, linePct).replace("cap-a", capacity);
}

QStringList columnOf(const TableView& table, int column) {
    QStringList cells;
    for (int row = 0; row < table.rows().rowCount(); ++row)
        cells << table.rows().index(row, column).data().toString();
    return cells;
}

} // namespace

class HomeWindowTest : public QObject, WindowCase {
    Q_OBJECT

    int now_ = 0;

    void importTenant() {
        now_ = windowNow();
        const QByteArray calm =
            linesOf("calm", now_ - 400, now_ - 300, 130) + linesOf("calm", now_ - 300, now_ - 30, 20);
        const QByteArray down = linesOf("down", now_ - 400, now_ - 5, 20) + linesOf("down", now_ - 5, now_, 130);
        ui->drop(program->write("tenant", calm + down + linesOf("old", now_ - 497 * 2880 - 50, now_ - 497 * 2880, 20)));
    }

    bool isEnabled(const QString& command) const {
        const auto actions = ui->window.findChildren<QAction*>();
        return (*std::ranges::find_if(
                    actions, [&](const QAction* action) { return action->text().remove('&').startsWith(command); }))
            ->isEnabled();
    }

    /// On the start of its text.
    void clickName(TableView& table, int row, int column) {
        const QRect cell = table.visualRect(table.rows().index(row, column));
        QTest::mouseClick(table.viewport(), Qt::LeftButton, {}, {cell.left() + 12, cell.center().y()});
        ui->settle();
    }

    void typeInNextDialog(const QStringList& texts) {
        ui->inNextDialog<QDialog>([texts](QDialog& dialog) {
            const auto fields = dialog.findChildren<QLineEdit*>(Qt::FindDirectChildrenOnly);
            for (qsizetype place = 0; place < texts.size(); ++place)
                WindowDriver::retype(*fields.at(place), texts[place]);
            QTest::keyClick(fields.front(), Qt::Key_Return);
        });
    }

private slots:
    void initTestCase() { prepare(); }
    void init() { begin(); }
    void cleanup() { ui.reset(); }

    void homeLeadsWithWhatIsThrottledNow() {
        importTenant();
        QCOMPARE(ui->window.dashboard().currentPage(), Dashboard::Overview);
        auto& capacities = ui->named<TableView>("All capacities");
        QCOMPARE(columnOf(capacities, 0), (QStringList{"down", "calm", "old"}));
        QCOMPARE(columnOf(capacities, 2), (QStringList{"Background rejection", "Healthy", "No data for 497 d"}));
        VERIFY_HAS(columnOf(ui->named<TableView>("Throttled now"), 2).front(), "Ongoing since");
        QCOMPARE(columnOf(ui->named<TableView>("Incidents"), 0), (QStringList{"down", "calm"}));
        QVERIFY(!isEnabled("Remove the capacity") && !isEnabled("Visible timepoints") &&
                isEnabled("Report on the visible"));

        ui->press(Qt::Key_1, Qt::ControlModifier);
        QCOMPARE(columnOf(ui->named<TableView>("Incidents"), 0), QStringList{"down"});
        ui->press(Qt::Key_F, Qt::ControlModifier | Qt::ShiftModifier);
        QTest::keyClicks(QApplication::focusWidget(), "ol");
        QCOMPARE(columnOf(capacities, 0), QStringList{"old"});

        clickName(ui->named<TableView>("Throttled now"), 0, 5);
        QCOMPARE(ui->view().capacity().value().id, "down");
        QCOMPARE(ui->window.dashboard().chartKey(), "recovery");
        VERIFY_HAS(ui->label("outage"), "It is ongoing since");
        VERIFY_HAS(ui->label("outage"), "Expected end");
        ui->press(Qt::Key_S, Qt::ControlModifier | Qt::ShiftModifier);
        QCOMPARE(QApplication::clipboard()->text() + '\n',
                 QString(program->run({"status", "--capacity", "down", "--zone", "local"}).out));
    }

    void aVisitListsWhatCameSinceTheLast() {
        importTenant();
        ui->window.close();
        ui.reset();
        program->run({"import", program->write("more", linesOf("calm", now_ - 30, now_ - 25, 130) +
                                                           linesOf("calm", now_ - 25, now_, 20))});
        ui = std::make_unique<WindowDriver>(program->storePath());
        QCOMPARE(ui->window.dashboard().currentPage(), Dashboard::Overview);
        QCOMPARE(ui->named<QTabBar>("Which incidents").tabText(0), "Since your last visit (1)");
        QCOMPARE(columnOf(ui->named<TableView>("Incidents"), 2), QStringList{"2 min 30 s"});
    }

    void anOutagesNoticeOutlastsHarmlessOnesAndMovesNothing() {
        importTenant();
        auto& notices = *ui->window.findChild<Notices*>();
        const QRect page = ui->window.dashboard().geometry();
        for (const char* topic : {"a", "b", "c", "d"})
            notices.add({.text = "Fine", .topic = topic});
        const auto shown = [&] {
            QStringList texts;
            for (const QLabel* label : notices.findChildren<QLabel*>())
                texts << (label->isVisible() ? label->text() : QString());
            return texts.join(' ');
        };
        ui->settle();
        QCOMPARE(ui->window.dashboard().geometry(), page);
        VERIFY_HAS(shown(), "Fine");
        QTRY_VERIFY_WITH_TIMEOUT(!shown().contains("Fine"), 10'000);
        VERIFY_HAS(shown(), "down: Background rejection");
    }

    void theWindowPostsToItsSavedWebhook() {
        const MockWebhook hook;
        ui->press(Qt::Key_L, Qt::ControlModifier | Qt::ShiftModifier);
        ui->type("Webhook", hook.url());
        WindowDriver::clickButton(*QApplication::activeModalWidget(), "Send a test");
        QTRY_VERIFY(ui->label("webhookOutcome").contains("took the test"));
        WindowDriver::clickButton(*QApplication::activeModalWidget(), "Close");
        importTenant();
        QCOMPARE(program->run({"check", "--notify"}).exit, 2);
        QCOMPARE(hook.titles(), (QStringList{"A test from Headroom", "down: Background rejection"}));
        if (!isWindows()) // There the file is as private as its folder.
            QVERIFY(!isOpenToOthers(settings::location()));
    }

    void aSlowReportIsLookedIntoOnTheDemo() {
        ui->press(Qt::Key_D, Qt::ControlModifier);
        ui->view().changeLook([](Look& look) { look.zone = QTimeZone::utc(); });
        ui->press(Qt::Key_F, Qt::ControlModifier);
        QTest::keyClicks(&ui->named<QLineEdit>("Find"), "campaign mod\r");
        QTRY_COMPARE(ui->window.dashboard().currentPage(), Dashboard::Story);
        ui->settle();
        // The scenario has 65,000 CU-s in place of 21,000 from its day 17.
        VERIFY_HAS(ui->label("advice"), "Since Thu 19 Mar 2026, a run of “Scheduled refresh” costs 3.");
        ui->clickTab("Its incidents");
        QCOMPARE(columnOf(ui->table(), 5), QStringList{"Clickstream reprocessing"});
        WindowDriver::clickButton(ui->window, "in Campaigns");
        ui->settle();
        QCOMPARE(columnOf(ui->table(), 0), QStringList{"Campaign model"});
        WindowDriver::clickButton(ui->window, "‹ Back");
        ui->settle();
        VERIFY_HAS(ui->label("storyTitle"), "Campaign model");

        ui->clickTab("Consumers");
        ui->press(Qt::Key_4, Qt::ControlModifier);
        ui->clickTab("Item");
        VERIFY_HAS(ui->label("rankedRange"), "Changes are against 17 Mar 15:00 – 24 Mar 2026 15:00");
        QCOMPARE(ui->named<ChartView>("Load").figure().panes.front().series.back().name, ui->cell(0, 0));
        QCOMPARE(ui->window.dashboard().chartKey(), "items");
        clickName(ui->table(), 0, 1);
        VERIFY_HAS(ui->label("storyTitle"), "Workspace");

        ui->clickTab("Timeline");
        typeInNextDialog({"Monday 10:15"});
        ui->press(Qt::Key_G, Qt::ControlModifier);
        QCOMPARE(ui->view().selection().start, nth(28 * 2880 + 1230));
        QCOMPARE(ui->view().range().length(), 2h);
        ui->clickTab("Operations");
        ui->press(Qt::Key_F6);
        QVERIFY(ui->table().viewport()->height() >= 8 * kTableRowHeight);
    }

    void twoPeriodsAndTwoCapacitiesAreCompared() {
        ui->drop(program->write("events", steadyLines(0, 2880, 20) + steadyLines(2880, 5760, 30) +
                                              steadyLines(0, 5760, 60).replace("cap-a", "cap-b")));
        ui->window.session().showCapacity("cap-a");
        ui->view().changeLook([](Look& look) { look.zone = QTimeZone::utc(); });
        typeInNextDialog({"2026-03-03", "2026-03-03"});
        ui->press(Qt::Key_R, Qt::ControlModifier);
        QCOMPARE(ui->view().range(), (TimeRange{nth(2880), nth(5760)}));
        ui->clickTab("Compare");
        VERIFY_HAS(ui->label("advice"), "50% more load");
        QTest::keyClick(&ui->named<QComboBox>("Compare with"), Qt::Key_Down);
        ui->settle();
        VERIFY_HAS(ui->label("advice"), "cap-a had 50% less load than cap-b: 0.6 CU on average against 1.2.");
        QCOMPARE(ui->named<ChartView>("Comparison chart").figure().panes.front().series.size(), 2);
    }

    void aNoteIsWrittenOnTheChartAndGoesIntoImagesAndFiles() {
        ui->drop(program->write("events", steadyLines(0, 200, 20)));
        QContextMenuEvent menu(QContextMenuEvent::Mouse, ui->pointOf(100), ui->chart().mapToGlobal(ui->pointOf(100)));
        QApplication::sendEvent(&ui->chart(), &menu);
        typeInNextDialog({"Deployed v2"});
        QTest::keyClick(QApplication::activePopupWidget(), Qt::Key_N);
        ui->settle();
        QCOMPARE(ui->chart().figure().notes.at(0).at, Instant(nth(100)));

        ui->press(Qt::Key_E, Qt::ControlModifier);
        ui->type("Title", "Ticket 42");
        ui->named<QSpinBox>("Width").setValue(777);
        ui->settle();
        const auto& dialog = *ui->window.findChild<ExportDialog*>();
        QCOMPARE(dialog.picture().title, "Ticket 42");
        VERIFY_HAS(dialog.picture().subtitle, "cap-a");
        VERIFY_HAS(dialog.picture().note, "Deployed v2");
        WindowDriver::clickButton(dialog, "Copy");
        QCOMPARE(QApplication::clipboard()->image().size(), QSize(777, 900));
        ui->settle();

        ui->inNextDialog<QDialog>([this](QDialog& handOver) {
            ui->chooseFileNext(program->path("range.headroom"));
            WindowDriver::clickButton(handOver, "Save");
        });
        ui->press(Qt::Key_H, Qt::ControlModifier | Qt::ShiftModifier);
        const Program colleague;
        colleague.json({"import", program->path("range.headroom")});
        QCOMPARE(colleague.json({"notes"})[0]["text"], "Deployed v2");
    }
};

QTEST_MAIN(HomeWindowTest)
#include "home_window_test.moc"
