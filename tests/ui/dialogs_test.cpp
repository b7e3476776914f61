#include "tests/ui/window_case.h"
#include "ui/dialogs/help_dialog.h"
#include "ui/dialogs/import_result_dialog.h"
#include "ui/dialogs/question_dialog.h"
#include "ui/dialogs/time_dialogs.h"

#include <QDesktopServices>
#include <QPlainTextEdit>
#include <QTextBlock>
#include <QTextBrowser>

using namespace headroom;
using namespace headroom::test;

class DialogsTest : public QObject, WindowCase {
    Q_OBJECT

private slots:
    void initTestCase() { prepare(); }
    void init() { begin(); }
    void cleanup() { ui.reset(); }

    void asksForTheEncoding() {
        bool couldImportEarly = true;
        QString chosen;
        QString previewed;
        ui->inNextDialog<QuestionDialog>([&](QuestionDialog& dialog) {
            couldImportEarly = dialog.buttons().button(QDialogButtonBox::Ok)->isEnabled();
            auto& encoding = ui->named<QComboBox>("Encoding");
            encoding.setCurrentIndex(encoding.findData("windows-1252"));
            chosen = encoding.currentText();
            previewed = dialog.findChild<TableView*>()->rows().index(0, 1).data().toString();
            WindowDriver::clickButton(dialog, "Import");
        });
        ui->drop(program->write("ansi.csv", "capacityId;capacityName;windowStartTime;baseCapacityUnits;capacityUnitMs\n"
                                            "a;M\xFCnchen;17. M\xE4rz 2026 13:00:30;2;1\n"));
        QVERIFY(!couldImportEarly);
        VERIFY_HAS(chosen, "München");
        VERIFY_HAS(previewed, "13:00:30");
        QCOMPARE(ui->view().capacity().value().name, "München");
    }

    void aRangeInTheRepeatedHourStaysWhereItIs() {
        const QTimeZone berlin("Europe/Berlin");
        const Timepoint midnight = timepointOf(Day(std::chrono::year(2026) / 10 / 25));
        const TypingContext context{
            .zone = berlin, .present = midnight + 5h, .data = {midnight - 5h, midnight + 5h}, .shown = midnight};
        // From the first 02:10 to the second.
        const TimeRange range{midnight + 10min, midnight + 70min};
        ui->inNextDialog<FormDialog>([](FormDialog& dialog) {
            dialog.findChild<QLineEdit*>()->end(false);
            QTest::keyClicks(dialog.findChild<QLineEdit*>(), " \r");
            if (dialog.isVisible())
                dialog.reject();
        });
        QVERIFY(askRange(&ui->window, range, context) == range);

        bool couldGoEarly = true;
        ui->inNextDialog<FormDialog>([&](FormDialog& dialog) {
            QTest::keyClicks(dialog.findChild<QLineEdit*>(), "2:30");
            couldGoEarly = dialog.buttons().button(QDialogButtonBox::Ok)->isEnabled();
            QTest::keyClicks(dialog.findChild<QLineEdit*>(), " +01:00");
            dialog.accept();
        });
        QVERIFY(askTime(&ui->window, context) == TimeRange::of(midnight + 90min));
        QVERIFY(!couldGoEarly);
    }

    void aLinkInTheHelpLeadsToItsHeading() {
        const auto topLineOf = [](const QTextBrowser& browser) {
            return browser.cursorForPosition({20, 10}).block().text();
        };
        HelpDialog help("window.md", &ui->window);
        help.show();
        auto& browser = *help.findChild<QTextBrowser*>();
        emit browser.anchorClicked(QUrl("#all-capacities"));
        QTRY_COMPARE(topLineOf(browser), "All capacities");
        emit browser.anchorClicked(QUrl("model.md#pause-spikes"));
        QTRY_COMPARE(topLineOf(*help.findChild<HelpDialog*>()->findChild<QTextBrowser*>()), "Pause spikes");
    }

    void conflictsOpenTheReport() {
        ui->drop(program->write("first", summaryLine(0, 10)));
        ui->drop(program->write("second", summaryLine(0, 90)));
        VERIFY_HAS(ui->label("notice"), "1 duplicate. 1 of them has other figures");
        const auto* report = ui->window.findChild<ImportResultDialog*>();
        QVERIFY(report != nullptr);
        VERIFY_HAS(report->findChild<QPlainTextEdit*>()->toPlainText(), "The earlier figures were kept");
    }

    void everyLinkInTheHelpLeadsToAPage() {
        static const QRegularExpression link(R"(\]\(([^)#:]+)[)#])");
        const QFileInfoList pages = QDir(":/docs").entryInfoList();
        QVERIFY(!pages.isEmpty());
        for (const QFileInfo& page : pages) {
            for (const QRegularExpressionMatch& match : link.globalMatch(QString(contentsOf(page.filePath()))))
                QVERIFY2(QFileInfo::exists(":/docs/" + match.captured(1)), qPrintable(match.captured(1)));
        }
    }

    void aLinkToTheWebGoesToTheBrowser() {
        QDesktopServices::setUrlHandler("https", this, "noteOpened");
        const auto restore = qScopeGuard([] { QDesktopServices::unsetUrlHandler("https"); });
        const HelpDialog help("staying-current.md", nullptr);
        emit help.findChild<QTextBrowser*>()->anchorClicked(QUrl("https://example.invalid/cli"));
        QCOMPARE(opened_, QUrl("https://example.invalid/cli"));
        QVERIFY(help.findChild<HelpDialog*>() == nullptr);
    }

public slots:
    void noteOpened(const QUrl& url) { opened_ = url; }

private:
    QUrl opened_;
};

QTEST_MAIN(DialogsTest)
#include "dialogs_test.moc"
