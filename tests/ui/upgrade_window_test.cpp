#include "tests/support/released_store.h"
#include "tests/ui/window_case.h"

#include <SQLiteCpp/SQLiteCpp.h>

using namespace headroom;
using namespace headroom::test;

class UpgradeWindowTest : public QObject, WindowCase {
    Q_OBJECT

private slots:
    void initTestCase() { prepare(); }
    void init() {
        program = std::make_unique<Program>();
        settings::useFolder(program->settingsFolder());
        unpackReleasedStore("format-3.db.gz", program->storePath());
    }
    void cleanup() { ui.reset(); }

    void anOlderStoreOpens_data() {
        QTest::addColumn<bool>("readOnly");
        QTest::newRow("writable") << false;
        QTest::newRow("read-only") << true;
    }
    void anOlderStoreOpens() {
        QFETCH(bool, readOnly);
        if (readOnly)
            QFile::setPermissions(program->storePath(), QFile::ReadOwner);
        ui = std::make_unique<WindowDriver>(program->storePath());
        QCOMPARE(ui->window.session().capacities().size(), 3U);
        ui->press(Qt::Key_1, Qt::AltModifier);
        QCOMPARE(ui->label("counts"), "39 timepoints");
    }

    void anUpgradeThatHasToWaitCanBeCancelled() {
        SQLite::Database otherProgram(program->storePath().toStdString(), SQLite::OPEN_READWRITE);
        otherProgram.exec("BEGIN IMMEDIATE");
        QString title;
        QTimer watchForDialog;
        connect(&watchForDialog, &QTimer::timeout, [&] {
            if (QWidget* dialog = QApplication::activeModalWidget()) {
                title = dialog->windowTitle();
                QTest::keyClick(dialog, Qt::Key_Escape);
            }
        });
        watchForDialog.start(5ms);
        ui = std::make_unique<WindowDriver>(program->storePath());
        QCOMPARE(title, "Upgrading the store");
        QVERIFY(!ui->window.session().isOpen());
        QCOMPARE(sqlResult(program->storePath(), "PRAGMA user_version"), "3");
    }
};

QTEST_MAIN(UpgradeWindowTest)
#include "upgrade_window_test.moc"
