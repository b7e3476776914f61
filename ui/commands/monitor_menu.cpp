#include "ui/commands/monitor_menu.h"

#include "core/model/format.h"
#include "core/output/table_writer.h"
#include "ui/dialogs/alerts_dialog.h"
#include "ui/dialogs/connection_dialog.h"
#include "ui/dialogs/file_choosers.h"
#include "ui/theme/theme.h"
#include "ui/widgets/controls.h"

#include <QApplication>
#include <QDir>

namespace headroom {

MonitorMenu::MonitorMenu(Session& session, Notices& notices, QWidget* window)
    : QMenu(tr("&Monitor"), window), session_(session), notices_(notices), updater_(session), alerts_(session),
      posting_(session), metricsApp_(session, updater_, notices, window) {
    QAction* app = addCommand(this, tr("Sync from the &Metrics app..."), tr("Ctrl+Shift+K"),
                              [this] { metricsApp_.editConnection(); });
    QAction* connection =
        addCommand(this, tr("Sync from an &eventhouse..."), tr("Ctrl+K"), [this] { editConnection(); });
    QAction* sync = addCommand(this, tr("&Sync now"), Qt::Key_F5, [this] { updater_.syncNow(); });
    addAction(&metricsApp_.fetchAction());
    addAction(&metricsApp_.diagnosticAction());
    addSeparator();
    QAction* watch = addCommand(this, tr("&Watch a folder..."), tr("Ctrl+Shift+W"), [this] {
        if (const QString folder = chooseFolder(parentWidget(), tr("Watch a folder")); !folder.isEmpty())
            watchFolder(folder);
    });
    QAction* stop = addCommand(this, tr("S&top watching"), {}, [this] { watchFolder({}); });
    addSeparator();
    QAction* follow = addCommand(this, tr("&Follow the latest timepoint"), tr("Ctrl+L"),
                                 [this] { session_.view().setFollowing(!session_.view().isFollowing()); });
    follow->setCheckable(true);
    follow->setChecked(session.view().isFollowing());
    QAction* alerts = addCommand(this, tr("&Alerts and Teams..."), tr("Ctrl+Shift+L"), [this] { listAlerts(); });

    const auto enable = [=, this] {
        app->setEnabled(session_.isOpen());
        connection->setEnabled(session_.isOpen());
        alerts->setEnabled(session_.isOpen());
        watch->setEnabled(session_.isOpen());
        sync->setEnabled(updater_.sources().connection || updater_.sources().metricsApp);
        stop->setEnabled(!updater_.sources().folder.isEmpty());
    };
    enable();
    connect(&updater_, &LiveUpdater::statusChanged, this, enable);
    connect(&updater_, &LiveUpdater::newsCame, this, &MonitorMenu::newsCame);
    connect(&alerts_, &AlertCenter::raised, this, &MonitorMenu::notify);
    connect(&posting_, &AlertPosting::failed, this, [this](const QString& sentence) {
        notices_.add({.text = sentence,
                      .weight = Notice::Weight::Problem,
                      .stays = true,
                      .action = [this] { listAlerts(); },
                      .button = tr("Settings"),
                      .topic = "posting"});
    });
}

void MonitorMenu::addStatusTo(QStatusBar& bar) {
    QLabel* status = plainLabel({}, "muted");
    status->setObjectName("liveStatus");
    QPushButton* alerts = roleButton({}, "link");
    bar.addPermanentWidget(status);
    bar.addPermanentWidget(alerts);
    alerts->hide();
    connect(&updater_, &LiveUpdater::statusChanged, status, [=, this] { status->setText(updater_.status()); });
    connect(alerts, &QPushButton::clicked, this, &MonitorMenu::listAlerts);
    connect(&alerts_, &AlertCenter::changed, alerts, [=, this] {
        alerts->setText(format::counted(std::ssize(alerts_.alerts()), tr("%1 alert"), tr("%1 alerts")));
        alerts->setVisible(!alerts_.alerts().empty());
    });
}

void MonitorMenu::editConnection() {
    auto* dialog =
        new ConnectionDialog(updater_.sources(), session_.path(), session_.view().look().zone, parentWidget());
    connect(dialog, &QDialog::accepted, this, [this, dialog] {
        updater_.setSources(dialog->sources());
        updater_.syncEventhouseNow(dialog->pullsAgain());
    });
    dialog->openAndForget();
}

void MonitorMenu::watchFolder(const QString& folder) {
    LiveSources sources = updater_.sources();
    sources.folder = folder;
    updater_.setSources(sources);
    notices_.announce(folder.isEmpty() ? tr("No folder is watched any more.")
                                       : tr("Files in %1 are imported as they land or grow, while this window is open.")
                                             .arg(QDir::toNativeSeparators(folder)));
}

void MonitorMenu::listAlerts() {
    auto* dialog = new AlertsDialog(session_, alerts_, posting_, parentWidget());
    connect(dialog, &AlertsDialog::alertChosen, this, &MonitorMenu::showAlert);
    dialog->openAndForget();
}

void MonitorMenu::notify(const Alert& alert) {
    const QString title = printable(tr("%1: %2").arg(alert.capacity, alert.title));
    const Notice::Weight weight =
        alert.level == Health::Level::Fine ? Notice::Weight::Passing : Notice::Weight::Problem;
    notices_.add({.text = title + ". " + alert.words(),
                  .weight = alert.level == Health::Level::Throttling ? Notice::Weight::Outage : weight,
                  .action = [this, alert] { showAlert(alert); },
                  .button = tr("Show it"),
                  .topic = alert.capacityId + statusCode(alert.level)});
    if (!alerts_.notifies())
        return;
    QApplication::alert(parentWidget());
    if (!QSystemTrayIcon::isSystemTrayAvailable())
        return;
    if (tray_ == nullptr) {
        tray_ = new QSystemTrayIcon(applicationIcon(), this);
        tray_->show();
        connect(tray_, &QSystemTrayIcon::messageClicked, this, [this] { showAlert(notified_); });
        connect(tray_, &QSystemTrayIcon::activated, this, [this] { showAlert(notified_); });
    }
    notified_ = alert;
    // Some desktops read a notification as markup and others do not, so it cannot be escaped: the bracket is swapped.
    tray_->showMessage(title, printable(alert.words()).replace('<', QChar(u'‹')),
                       alert.level == Health::Level::Fine ? QSystemTrayIcon::Information : QSystemTrayIcon::Warning);
}

void MonitorMenu::showAlert(const Alert& alert) {
    constexpr Timepoints kAroundAlert = 3h;
    session_.showCapacity(alert.capacityId);
    ViewState& view = session_.view();
    if (view.range().length() > kTimepointsPerDay)
        view.setRange({alert.at - kAroundAlert, alert.at + kAroundAlert});
    view.reveal(alert.at);
    emit timelineWanted();
    parentWidget()->setWindowState(parentWidget()->windowState() & ~Qt::WindowMinimized);
    parentWidget()->raise();
    parentWidget()->activateWindow();
}

} // namespace headroom
