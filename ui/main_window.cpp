#include "ui/main_window.h"

#include "core/platform/files.h"
#include "ui/commands/main_menu.h"
#include "ui/state/saved_view.h"
#include "ui/theme/theme.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/status_line.h"
#include "ui/window_layout.h"

#include <QBoxLayout>
#include <QDragEnterEvent>
#include <QFileInfo>
#include <QMimeData>

namespace headroom {
namespace {

QStringList localPathsIn(const QMimeData& dropped) {
    QStringList paths;
    for (const QUrl& url : dropped.urls()) {
        if (url.isLocalFile())
            paths << url.toLocalFile();
    }
    return paths;
}

} // namespace

MainWindow::MainWindow(const QString& storePath)
    : notices_(new Notices), dataCommands_(session_, *notices_, this), storeCommands_(session_, *notices_, this),
      exportCommands_(session_, *notices_, this), tellingCommands_(session_, *notices_, this), start_(new StartPage),
      dashboard_(new Dashboard(session_)), pages_(new QStackedWidget),
      monitor_(new MonitorMenu(session_, *notices_, this)) {
    // First, so that the store opens while the rest is built.
    storeCommands_.open(storePath, [this](const QString& problem) { finishStarting(problem); });
    setWindowIcon(applicationIcon());
    setAcceptDrops(true);
    restorePreferences(session_.view());
    layOut();
    setMenuBar(new MainMenu(
        {session_, *dashboard_, *notices_, dataCommands_, storeCommands_, exportCommands_, tellingCommands_, *monitor_},
        *this));
    connect(&session_, &Session::storeChanged, this, &MainWindow::showStore);
    connect(&session_, &Session::failed, this, [this](const QString& message) { showProblem(this, message); });
    connect(&session_, &Session::edited, this, [this](const QString& done) { notices_->announce(done); });
    connect(start_, &StartPage::importChosen, &dataCommands_, &DataCommands::chooseFilesToImport);
    connect(monitor_, &MonitorMenu::newsCame, &dataCommands_, &DataCommands::showNews);
    connect(monitor_, &MonitorMenu::timelineWanted, this, [this] { dashboard_->showPage(Dashboard::Timeline); });
    connect(start_, &StartPage::metricsAppChosen, &monitor_->metricsApp(), &MetricsAppCommands::editConnection);
    connect(&monitor_->metricsApp(), &MetricsAppCommands::helpWanted, &dataCommands_,
            &DataCommands::explainGettingData);
    dashboard_->timeline().drillDown().fetchOffer().setAction(monitor_->metricsApp().fetchAction());
    connect(start_, &StartPage::eventhouseChosen, monitor_, &MonitorMenu::editConnection);
    connect(start_, &StartPage::demoChosen, &dataCommands_, &DataCommands::loadDemo);
    connect(start_, &StartPage::helpChosen, &dataCommands_, &DataCommands::explainGettingData);
    connect(start_, &StartPage::openStoreChosen, &storeCommands_, &StoreCommands::chooseStore);
    connect(start_, &StartPage::newStoreChosen, &storeCommands_, &StoreCommands::createStore);
    connect(dashboard_, &Dashboard::exportWanted, &exportCommands_, &ExportCommands::exportTable);
    connect(dashboard_, &Dashboard::reportWanted, this, [this] { exportCommands_.exportReport(false); });
    connect(dashboard_, &Dashboard::handOverWanted, &exportCommands_, &ExportCommands::handOver);
    connect(dashboard_, &Dashboard::workbookWanted, &exportCommands_, &ExportCommands::exportChargeback);
    connect(dashboard_, &Dashboard::statusWanted, &tellingCommands_, &TellingCommands::copyStatus);
    connect(dashboard_, &Dashboard::chartMenuWanted, &tellingCommands_, &TellingCommands::showChartMenu);
    connect(&tellingCommands_, &TellingCommands::linkOpened, dashboard_, &Dashboard::follow);
}

// The widgets refer to the session, which goes before QWidget would delete them.
MainWindow::~MainWindow() {
    qDeleteAll(findChildren<QDialog*>(Qt::FindDirectChildrenOnly));
    delete takeCentralWidget();
    delete monitor_;
}

void MainWindow::finishStarting(const QString& problem) {
    if (!session_.isOpen()) {
        start_->setProblem(problem);
        pages_->setCurrentWidget(start_);
    }
    emit started();
}

void MainWindow::layOut() {
    QLabel* opening = plainLabel(tr("Opening the store..."), "muted");
    opening->setAlignment(Qt::AlignCenter);
    pages_->addWidget(opening);
    pages_->addWidget(start_);
    pages_->addWidget(dashboard_);
    auto* central = new QWidget;
    auto* layout = new QVBoxLayout(central);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->setSpacing(0);
    layout->addWidget(pages_, 1);
    notices_->floatOver(*central);
    setCentralWidget(central);
    auto* status = new StatusLine(session_);
    setStatusBar(status);
    monitor_->addStatusTo(*status);
    connect(&dashboard_->timeline(), &TimelinePage::summarized, status, &StatusLine::showSummary);
    restoreLayout(*this, *dashboard_);
}

void MainWindow::showStore() {
    QWidget* page = session_.capacities().empty() ? static_cast<QWidget*>(start_) : dashboard_;
    if (page != pages_->currentWidget()) {
        pages_->setCurrentWidget(page);
        dashboard_->focusPage();
    }
    start_->setProblem({});
    setWindowTitle(isSameFile(session_.path(), Store::defaultPath()) ? QString()
                                                                     : QFileInfo(session_.path()).fileName());
}

void MainWindow::closeEvent(QCloseEvent* event) {
    if (!dataCommands_.mayQuit()) {
        event->ignore();
        return;
    }
    saveLayout(*this, *dashboard_);
    savePreferences(session_.view());
    savePlace(session_);
    QMainWindow::closeEvent(event);
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
    if (localPathsIn(*event->mimeData()).isEmpty())
        return;
    event->setDropAction(Qt::CopyAction); // A move would let the file manager delete the original.
    event->accept();
}

void MainWindow::dropEvent(QDropEvent* event) {
    event->setDropAction(Qt::CopyAction);
    event->accept();
    dataCommands_.importPaths(localPathsIn(*event->mimeData()));
}

} // namespace headroom
