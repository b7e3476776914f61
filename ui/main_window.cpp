#include "ui/main_window.h"

#include "ui/commands/view_menu.h"
#include "ui/dialogs/help_dialog.h"
#include "ui/state/settings.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/status_line.h"

#include <QApplication>
#include <QDir>
#include <QDragEnterEvent>
#include <QMenuBar>
#include <QMessageBox>
#include <QMimeData>
#include <QScreen>
#include <QSettings>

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
    : notices_(new NoticeBar), dataCommands_(session_, *notices_, this), storeCommands_(session_, *notices_, this),
      exportCommands_(session_, *notices_, this), start_(new StartPage), dashboard_(new Dashboard(session_)),
      pages_(new QStackedWidget), monitor_(new MonitorMenu(session_, *notices_, this)) {
    setWindowIcon(applicationIcon());
    setAcceptDrops(true);
    restorePreferences(session_.view());
    layOut();
    makeMenus();
    connect(&session_, &Session::storeChanged, this, &MainWindow::showStore);
    connect(&session_, &Session::failed, this, [this](const QString& message) { showProblem(this, message); });
    connect(&session_, &Session::edited, this, [this](const QString& done) { notices_->announce(done); });
    connect(start_, &StartPage::importChosen, &dataCommands_, &DataCommands::chooseFilesToImport);
    connect(monitor_, &MonitorMenu::reported, &dataCommands_, &DataCommands::showNews);
    connect(monitor_, &MonitorMenu::timelineWanted, this, [this] { dashboard_->showPage(Dashboard::Timeline); });
    connect(start_, &StartPage::eventhouseChosen, monitor_, &MonitorMenu::editConnection);
    connect(start_, &StartPage::demoChosen, &dataCommands_, &DataCommands::loadDemo);
    connect(start_, &StartPage::helpChosen, &dataCommands_, &DataCommands::explainGettingData);
    connect(start_, &StartPage::openStoreChosen, &storeCommands_, &StoreCommands::chooseStore);
    connect(start_, &StartPage::newStoreChosen, &storeCommands_, &StoreCommands::createStore);
    connect(dashboard_, &Dashboard::exportWanted, &exportCommands_, &ExportCommands::exportTable);
    connect(dashboard_, &Dashboard::reportWanted, this, [this] { exportCommands_.exportReport(false); });
    start_->setProblem(storeCommands_.open(storePath));
}

// The widgets refer to the session, which goes before QWidget would delete them.
MainWindow::~MainWindow() {
    qDeleteAll(findChildren<QDialog*>(Qt::FindDirectChildrenOnly));
    delete takeCentralWidget();
    delete monitor_;
}

void MainWindow::layOut() {
    pages_->addWidget(start_);
    pages_->addWidget(dashboard_);
    auto* central = new QWidget;
    auto* layout = new QVBoxLayout(central);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->setSpacing(0);
    layout->addWidget(notices_);
    layout->addWidget(pages_, 1);
    setCentralWidget(central);
    auto* status = new StatusLine(session_);
    setStatusBar(status);
    monitor_->addStatusTo(*status);
    connect(&dashboard_->timeline(), &TimelinePage::summarized, status, &StatusLine::showSummary);

    const QSettings settings;
    const bool restored = restoreGeometry(settings.value("geometry").toByteArray());
    if (!isMaximized()) // The screen may be smaller than last time. The title bar needs room too.
        resize((restored ? size() : QSize(1500, 940)).boundedTo(screen()->availableSize() - QSize(2, 32)));
    dashboard_->showPage(std::clamp<int>(settings.value("page").toInt(), Dashboard::Timeline, Dashboard::Overview));
    dashboard_->restoreState(settings.value("sidebar").toByteArray());
    dashboard_->timeline().splitter().restoreState(settings.value("drillDown").toByteArray());
}

void MainWindow::enableWhen(QAction* action, const std::function<bool()>& condition) {
    action->setEnabled(condition());
    connect(&session_.view(), &ViewState::selectionChanged, action, [=] { action->setEnabled(condition()); });
}

QMenu* MainWindow::makeExportMenu() {
    auto* menu = new QMenu(tr("&Export"), this);
    const auto hasWindows = [this] { return !session_.view().span().empty(); };
    enableWhen(menu->menuAction(), hasWindows);
    enableWhen(addCommand(menu, tr("&Chart as an image..."), tr("Ctrl+E"),
                          [this] { exportCommands_.exportChart(dashboard_->chartKey()); }),
               hasWindows);
    enableWhen(addCommand(menu, tr("Copy the charts to the clipboar&d"), tr("Ctrl+Shift+C"),
                          [this] { exportCommands_.copyChart(); }),
               hasWindows);
    menu->addSeparator();
    enableWhen(addCommand(menu, tr("&Report on the visible range..."), tr("Ctrl+P"),
                          [this] { exportCommands_.exportReport(false); }),
               hasWindows);
    enableWhen(addCommand(menu, tr("Report with &user names..."), {}, [this] { exportCommands_.exportReport(true); }),
               hasWindows);
    menu->addSeparator();
    addCommand(menu, tr("This page's ta&ble as CSV..."), tr("Ctrl+Shift+E"), [this] {
        if (const TableView* table = dashboard_->currentTable())
            exportCommands_.exportTable(*table);
        else
            notices_->announce(tr("There is no table in view. On the timeline, click a chart first."));
    });
    enableWhen(addCommand(menu, tr("Visible &timepoints as CSV..."), tr("Ctrl+Shift+T"),
                          [this] { exportCommands_.exportSeries(); }),
               hasWindows);
    return menu;
}

/// Returns the command that imports files.
QAction* MainWindow::makeFileMenu(QMenu* exportMenu) {
    QMenu* menu = menuBar()->addMenu(tr("&File"));
    const auto isOpen = [this] { return session_.isOpen(); };
    const auto hasCapacity = [this] { return session_.view().capacity().has_value(); };
    const auto add = [&](const QString& text, const QKeySequence& keys, void (StoreCommands::*command)(),
                         auto condition) {
        enableWhen(addCommand(menu, text, keys, [this, command] { (storeCommands_.*command)(); }), condition);
    };
    QAction* import =
        addCommand(menu, tr("&Import files..."), tr("Ctrl+I"), [this] { dataCommands_.chooseFilesToImport(); });
    addCommand(menu, tr("Import a &folder..."), tr("Ctrl+Shift+I"), [this] { dataCommands_.chooseFolderToImport(); });
    add(tr("&Take back an import..."), tr("Ctrl+H"), &StoreCommands::listImports, isOpen);
    menu->addMenu(exportMenu);
    menu->addSeparator();
    add(tr("&Rename the capacity..."), Qt::Key_F2, &StoreCommands::renameCapacity, hasCapacity);
    add(tr("Remove the selected or &visible range..."), {}, &StoreCommands::removeRange, hasCapacity);
    add(tr("Remove the &capacity..."), {}, &StoreCommands::removeCapacity, hasCapacity);
    dashboard_->capacityList().addActions(menu->actions().last(3));
    dashboard_->capacityList().setContextMenuPolicy(Qt::ActionsContextMenu);
    menu->addSeparator();
    add(tr("&Open a store..."), QKeySequence::Open, &StoreCommands::chooseStore, [] { return true; });
    add(tr("Start a &new store..."), QKeySequence::New, &StoreCommands::createStore, [] { return true; });
    add(tr("&Back up the store..."), tr("Ctrl+B"), &StoreCommands::backUp, isOpen);
    menu->addSeparator();
    addCommand(menu, tr("&Quit"), tr("Ctrl+Q"), [this] { close(); });
    return import;
}

void MainWindow::makeGoMenu() {
    QMenu* menu = menuBar()->addMenu(tr("&Go"));
    for (int page = 0; const QString& name : Dashboard::pageNames()) {
        addCommand(menu, name, QString("Alt+%1").arg(page + 1), [this, page] { dashboard_->showPage(page); });
        ++page;
    }
    menu->addSeparator();
    addCommand(menu, tr("&Next incident"), Qt::Key_F8, [this] { dashboard_->incidents().jump(1); });
    addCommand(menu, tr("&Previous incident"), tr("Shift+F8"), [this] { dashboard_->incidents().jump(-1); });
}

void MainWindow::makeHelpMenu() {
    QMenu* menu = menuBar()->addMenu(tr("&Help"));
    addCommand(menu, tr("How do I &get my data?"), tr("Shift+F1"), [this] { dataCommands_.explainGettingData(); });
    addCommand(menu, tr("&Terms, mouse and keys"), Qt::Key_F1,
               [this] { (new HelpDialog("window.md", this))->openAndForget(); });
    addCommand(menu, tr("&About Headroom"), {}, [this] {
        QMessageBox::about(
            this, tr("About Headroom"),
            plainToolTip(tr("Headroom %1, a dashboard for Microsoft Fabric capacity admins.\nFree software "
                            "under the GNU GPL, version 3 or later. It is not a Microsoft product.\n\nStore: %2")
                             .arg(QApplication::applicationVersion(), QDir::toNativeSeparators(session_.path()))));
    });
}

void MainWindow::makeMenus() {
    QMenu* exportMenu = makeExportMenu();
    QAction* import = makeFileMenu(exportMenu);
    auto* view = new ViewMenu(session_.view(), this);
    menuBar()->addMenu(view);
    makeGoMenu();
    QMenu* simulate = menuBar()->addMenu(tr("&Simulate"));
    enableWhen(
        addCommand(simulate, tr("Design a &simulation..."), tr("Ctrl+M"), [this] { dataCommands_.editScenario(); }),
        [this] { return session_.isOpen(); });
    addCommand(simulate, tr("&Run a scenario file..."), tr("Ctrl+Shift+M"), [this] { dataCommands_.chooseScenario(); });
    addCommand(simulate, tr("Explore the &demo"), tr("Ctrl+D"), [this] { dataCommands_.loadDemo(); });
    simulate->addSeparator();
    addCommand(simulate, tr("&Prices..."), tr("Ctrl+Shift+R"), [this] { dashboard_->plan().editPrices(); });
    menuBar()->addMenu(monitor_);
    makeHelpMenu();
    QToolBar* bar = addToolBar(tr("Tools"));
    bar->setMovable(false);
    bar->setIconSize({18, 18});
    setContextMenuPolicy(Qt::NoContextMenu);
    import->setIconText(tr("Import"));
    for (const auto& [action, icon] : {std::pair(import, "import"), std::pair(simulate->menuAction(), "simulate"),
                                       std::pair(exportMenu->menuAction(), "export")}) {
        QToolButton* button = iconButton(icon, action->iconText());
        button->setText(action->iconText());
        button->setToolTip({});
        button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
        button->setPopupMode(QToolButton::InstantPopup);
        button->setMenu(action->menu());
        button->setEnabled(action->isEnabled());
        connect(button, &QToolButton::clicked, action, &QAction::trigger);
        connect(action, &QAction::enabledChanged, button, &QWidget::setEnabled);
        bar->addWidget(button);
    }
    view->addControlsTo(*bar);
}

void MainWindow::showStore() {
    QWidget* page = session_.capacities().empty() ? static_cast<QWidget*>(start_) : dashboard_;
    if (page != pages_->currentWidget()) {
        pages_->setCurrentWidget(page);
        dashboard_->timeline().setFocus();
    }
    start_->setProblem({});
    setWindowTitle(session_.path() == Store::defaultPath() ? QString() : QFileInfo(session_.path()).fileName());
}

void MainWindow::closeEvent(QCloseEvent* event) {
    if (!dataCommands_.mayQuit()) {
        event->ignore();
        return;
    }
    QSettings settings;
    settings.setValue("geometry", saveGeometry());
    settings.setValue("page", dashboard_->currentPage());
    settings.setValue("sidebar", dashboard_->saveState());
    settings.setValue("drillDown", dashboard_->timeline().splitter().saveState());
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
