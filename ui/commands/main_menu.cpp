#include "ui/commands/main_menu.h"

#include "ui/commands/view_menu.h"
#include "ui/dialogs/departments_dialog.h"
#include "ui/dialogs/help_dialog.h"
#include "ui/dialogs/prices_dialog.h"
#include "ui/dialogs/reservation_dialogs.h"
#include "ui/dialogs/search_dialog.h"
#include "ui/theme/theme.h"
#include "ui/widgets/controls.h"

#include <QApplication>
#include <QDir>
#include <QMessageBox>

namespace headroom {

void MainMenu::enableWhen(QAction* action, const std::function<bool()>& condition) {
    action->setEnabled(condition());
    connect(&parts_.session.view(), &ViewState::selectionChanged, action, [=] { action->setEnabled(condition()); });
}

QMenu* MainMenu::makeExportMenu() {
    auto* menu = new QMenu(tr("&Export"), this);
    const auto hasRange = [this] { return !parts_.session.view().span().empty(); };
    const auto hasFigures = [this, hasRange] { return parts_.session.view().capacity() && hasRange(); };
    const auto hasTimepoints = [this] { return !parts_.session.view().recordedSpan().empty(); };
    // A capacity without timepoints may still have a table to export.
    enableWhen(menu->menuAction(), [this] { return !parts_.session.capacities().empty(); });
    enableWhen(addCommand(menu, tr("&Chart as an image..."), tr("Ctrl+E"),
                          [this] { parts_.exports.exportChart(parts_.dashboard.chartKey()); }),
               hasRange);
    enableWhen(addCommand(menu, tr("Copy the chart to the clipboar&d"), tr("Ctrl+Shift+C"),
                          [this] { parts_.exports.copyChart(parts_.dashboard.chartKey()); }),
               hasRange);
    menu->addSeparator();
    enableWhen(addCommand(menu, tr("&Report on the visible range..."), tr("Ctrl+P"),
                          [this] { parts_.exports.exportReport(false); }),
               hasRange);
    enableWhen(addCommand(menu, tr("Report with &user names..."), {}, [this] { parts_.exports.exportReport(true); }),
               hasFigures);
    menu->addSeparator();
    addCommand(menu, tr("This page's ta&ble as CSV..."), tr("Ctrl+Shift+E"), [this] {
        if (const TableView* table = parts_.dashboard.currentTable())
            parts_.exports.exportTable(*table);
        else
            parts_.notices.announce(tr("There is no table in view. On the timeline, click a chart first."));
    });
    enableWhen(addCommand(menu, tr("Visible &timepoints as CSV..."), tr("Ctrl+Shift+T"),
                          [this] { parts_.exports.exportSeries(); }),
               hasTimepoints);
    enableWhen(
        addCommand(menu, tr("Chargeback as an E&xcel workbook..."), {}, [this] { parts_.exports.exportChargeback(); }),
        [this] { return !parts_.session.capacities().empty(); });
    menu->addSeparator();
    addCommand(menu, tr("Copy a &status for chat"), tr("Ctrl+Shift+S"), [this] { parts_.telling.copyStatus(); });
    enableWhen(
        addCommand(menu, tr("&Hand over to a colleague..."), tr("Ctrl+Shift+H"), [this] { parts_.exports.handOver(); }),
        hasFigures);
    return menu;
}

QAction* MainMenu::makeFileMenu(QMenu* exportMenu) {
    QMenu* menu = addMenu(tr("&File"));
    const auto isOpen = [this] { return parts_.session.isOpen(); };
    const auto hasCapacity = [this] { return parts_.session.view().capacity().has_value(); };
    const auto add = [&](const QString& text, const QKeySequence& keys, void (StoreCommands::*command)(),
                         auto condition) {
        enableWhen(addCommand(menu, text, keys, [this, command] { std::invoke(command, parts_.store); }), condition);
    };
    QAction* import =
        addCommand(menu, tr("&Import files..."), tr("Ctrl+I"), [this] { parts_.data.chooseFilesToImport(); });
    addCommand(menu, tr("Import a &folder..."), tr("Ctrl+Shift+I"), [this] { parts_.data.chooseFolderToImport(); });
    add(tr("&Take back an import..."), tr("Ctrl+H"), &StoreCommands::listImports, isOpen);
    menu->addMenu(exportMenu);
    menu->addSeparator();
    add(tr("&Rename the capacity..."), Qt::Key_F2, &StoreCommands::renameCapacity, hasCapacity);
    add(tr("Remove the selected or &visible range..."), {}, &StoreCommands::removeRange, hasCapacity);
    add(tr("Remove the &capacity..."), {}, &StoreCommands::removeCapacity, hasCapacity);
    constexpr qsizetype kCapacityCommands = 3;
    parts_.dashboard.capacityList().addActions(menu->actions().last(kCapacityCommands));
    parts_.dashboard.capacityList().setContextMenuPolicy(Qt::ActionsContextMenu);
    menu->addSeparator();
    add(tr("&Open a store..."), QKeySequence::Open, &StoreCommands::chooseStore, [] { return true; });
    add(tr("Start a &new store..."), QKeySequence::New, &StoreCommands::createStore, [] { return true; });
    add(tr("&Back up the store..."), tr("Ctrl+B"), &StoreCommands::backUp, isOpen);
    menu->addSeparator();
    addCommand(menu, tr("&Quit"), tr("Ctrl+Q"), [this] { window()->close(); });
    return import;
}

void MainMenu::makeGoMenu() {
    QMenu* menu = addMenu(tr("&Go"));
    const auto hasData = [this] { return !parts_.session.capacities().empty(); };
    find_ = addCommand(menu, tr("&Find..."), QKeySequence::Find, [this] { find(); });
    enableWhen(find_, hasData);
    addCommand(menu, tr("Fi&lter this table"), TableView::kFilterKeys, [this] {
        if (TableView* table = parts_.dashboard.currentTable())
            table->startFiltering();
    });
    menu->addSeparator();
    for (int page = 0; const QString& name : Dashboard::pageNames()) {
        addCommand(menu, name, QString("Alt+%1").arg(page + 1), [this, page] {
            parts_.dashboard.showPage(page);
            parts_.dashboard.focusPage();
        });
        ++page;
    }
    menu->addSeparator();
    const auto showsOne = [this] { return parts_.session.view().capacity().has_value(); };
    enableWhen(addCommand(menu, tr("&Next incident"), Qt::Key_F8, [this] { parts_.dashboard.incidents().jump(1); }),
               showsOne);
    enableWhen(
        addCommand(menu, tr("&Previous incident"), tr("Shift+F8"), [this] { parts_.dashboard.incidents().jump(-1); }),
        showsOne);
}

void MainMenu::find() {
    auto* dialog = new SearchDialog(parts_.session, window());
    connect(dialog, &SearchDialog::linkOpened, this, [this](const Link& link) {
        parts_.dashboard.follow(link);
        // A story needs days, and the range may be left over from an incident.
        if (ViewState& view = parts_.session.view();
            link.to == Link::To::Consumer && view.range().length() < kTimepointsPerDay)
            view.showLength(30 * kTimepointsPerDay);
    });
    dialog->openAndForget();
}

void MainMenu::makeNotesMenu() {
    QMenu* menu = addMenu(tr("&Notes"));
    enableWhen(addCommand(menu, tr("&Add a note..."), tr("Ctrl+Shift+N"), [this] { parts_.telling.addNote(); }),
               [this] { return parts_.session.view().capacity() && !parts_.session.view().span().empty(); });
    enableWhen(addCommand(menu, tr("All &notes..."), {}, [this] { parts_.telling.listNotes(); }),
               [this] { return parts_.session.isOpen(); });
}

void MainMenu::makeCostsMenu() {
    QMenu* menu = addMenu(tr("&Costs"));
    const auto isOpen = [this] { return parts_.session.isOpen(); };
    addCommand(menu, tr("&Prices..."), tr("Ctrl+Shift+R"),
               [this] { (new PricesDialog(parts_.session, window()))->openAndForget(); });
    enableWhen(addCommand(menu, tr("&Reservations..."), {},
                          [this] { (new ReservationsDialog(parts_.session, window()))->openAndForget(); }),
               isOpen);
    enableWhen(addCommand(menu, tr("&Departments..."), {},
                          [this] { (new DepartmentsDialog(parts_.session, window()))->openAndForget(); }),
               isOpen);
}

void MainMenu::makeHelpMenu() {
    QMenu* menu = addMenu(tr("&Help"));
    addCommand(menu, tr("How do I &get my data?"), tr("Shift+F1"), [this] { parts_.data.explainGettingData(); });
    for (const auto& [text, page, keys] :
         {std::tuple(tr("&Terms, mouse and keys"), "window.md", "F1"),
          std::tuple(tr("How &planning works"), "planning.md", ""),
          std::tuple(tr("The &bill, the forecast and the cheapest plan"), "money.md", ""),
          std::tuple(tr("&Sync and alerts"), "staying-current.md", "")})
        addCommand(menu, text, QKeySequence(keys),
                   [this, name = page] { (new HelpDialog(name, window()))->openAndForget(); });
    addCommand(menu, tr("&About Headroom"), {}, [this] {
        QMessageBox::about(
            window(), tr("About Headroom"),
            plainToolTip(
                tr("Headroom %1, a dashboard for Microsoft Fabric capacity admins.\nFree software "
                   "under the GNU GPL, version 3 or later. It is not a Microsoft product.\n\nStore: %2")
                    .arg(QApplication::applicationVersion(), QDir::toNativeSeparators(parts_.session.path()))));
    });
}

MainMenu::MainMenu(const Parts& parts, QMainWindow& owner) : QMenuBar(&owner), parts_(parts) {
    QMenu* exportMenu = makeExportMenu();
    QAction* import = makeFileMenu(exportMenu);
    auto* view = new ViewMenu(parts_.session.view(), &owner);
    view->addAction(&parts_.dashboard.timeline().drillDown().enlargeAction());
    addMenu(view);
    makeGoMenu();
    makeNotesMenu();
    makeCostsMenu();
    QMenu* simulate = addMenu(tr("&Simulate"));
    enableWhen(
        addCommand(simulate, tr("Design a &simulation..."), tr("Ctrl+M"), [this] { parts_.data.editScenario(); }),
        [this] { return parts_.session.isOpen(); });
    addCommand(simulate, tr("&Run a scenario file..."), tr("Ctrl+Shift+M"), [this] { parts_.data.chooseScenario(); });
    addCommand(simulate, tr("Explore the &demo"), tr("Ctrl+D"), [this] { parts_.data.loadDemo(); });
    addMenu(&parts_.monitor);
    makeHelpMenu();
    QToolBar* bar = owner.addToolBar(tr("Tools"));
    bar->setMovable(false);
    bar->setIconSize({18, 18});
    owner.setContextMenuPolicy(Qt::NoContextMenu);
    import->setIconText(tr("Import"));
    for (const auto& [action, icon] : {std::pair(import, "import"), std::pair(simulate->menuAction(), "simulate"),
                                       std::pair(exportMenu->menuAction(), "export"), std::pair(find_, "search")}) {
        QToolButton* button = iconButton(icon, action->iconText());
        button->setText(action->iconText());
        button->setToolTip({});
        button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
        button->setPopupMode(QToolButton::InstantPopup);
        button->setMenu(action->menu());
        button->setEnabled(action->isEnabled());
        connect(button, &QToolButton::clicked, action, &QAction::trigger);
        connect(action, &QAction::enabledChanged, button, &QWidget::setEnabled);
        // Qt leaves a button hovered when its menu opens a dialog.
        if (action->menu() != nullptr)
            connect(action->menu(), &QMenu::aboutToHide, button,
                    [button] { button->setAttribute(Qt::WA_UnderMouse, false); });
        bar->addWidget(button);
    }
    view->addControlsTo(*bar);
}

} // namespace headroom
