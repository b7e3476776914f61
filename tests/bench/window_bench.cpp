#include "tests/bench/parts.h"
#include "tests/bench/timing.h"
#include "tests/ui/window_driver.h"
#include "ui/editor/scenario_editor.h"
#include "ui/pages/bill/bill_page.h"
#include "ui/theme/theme.h"

#include <QComboBox>

#include <ctime>
#include <print>

namespace headroom::bench {
namespace {

/// Runs the event loop until all background work has been read and painted.
void awaitPaint(const Session& session) {
    do {
        while (!session.isIdle())
            QApplication::processEvents(QEventLoop::WaitForMoreEvents);
        QApplication::processEvents();
    } while (!session.isIdle());
}

/// Works the window, and prints how long each step takes and the longest that a 1 ms timer was held up in it.
class TimedWindow : public test::WindowDriver {
public:
    explicit TimedWindow(const QString& storePath) : WindowDriver(storePath) {
        window.resize(kWindowSize);
        settle();
        heartbeat_.setTimerType(Qt::PreciseTimer);
        QObject::connect(&heartbeat_, &QTimer::timeout, [this] { beat(); });
    }

    void time(const char* work, const std::function<void()>& input) {
        heartbeat_.start(1);
        restart();
        input();
        awaitPaint(window.session());
        beat();
        heartbeat_.stop();
        std::println("{}\t{:.0f} ({:.0f})", work, msOf(total_), stallMs_);
        settle();
    }

    /// From the moment that the file is chosen, so without Qt's file dialog.
    void timeSaving(const char* work, const QString& path, const std::function<void()>& input) {
        QFile::remove(path);
        inNextDialog<QFileDialog>(
            [this](QFileDialog& dialog) { QObject::connect(&dialog, &QObject::destroyed, [this] { restart(); }); });
        chooseFileNext(QDir::current().filePath(path));
        time(work, input);
        if (!QFile::exists(path))
            throw Error(path + " was not written");
    }

    void hit(const char* keys) const {
        for (QAction* action : window.findChildren<QAction*>()) {
            if (action->shortcut() == QKeySequence(keys))
                return action->trigger();
        }
        throw Error(QString("No command has the keys ") + keys);
    }

private:
    void beat() {
        stallMs_ = std::max(stallMs_, msOf(sinceBeat_));
        sinceBeat_.start();
    }
    void restart() {
        stallMs_ = 0;
        total_.start();
        sinceBeat_.start();
    }

    QTimer heartbeat_;
    QElapsedTimer total_;
    QElapsedTimer sinceBeat_;
    double stallMs_ = 0;
};

/// Nothing is read before, and causes come after the rows.
void timeOpeningHome(TimedWindow& ui, const QString& storePath) {
    Session& session = ui.window.session();
    QElapsedTimer opening;
    ui.time("The same, with the sidebar and every cause", [&] {
        opening.start();
        session.open(storePath, IfOlder::Decline, [&](const Opening&) { session.showAllCapacities(); });
        while (!session.view().showsAllCapacities() || ui.table().rows().rowCount() == 0)
            QApplication::processEvents(QEventLoop::WaitForMoreEvents);
        ui.window.repaint();
        std::println("Opening on All capacities\t{:.0f}", msOf(opening));
    });
}

void timeTab(TimedWindow& ui, const char* work, const char* tabs, int tab) {
    ui.time(work, [&] { ui.named<QTabBar>(tabs).setCurrentIndex(tab); });
}

/// A store of several capacities opens on all of them.
void showFirstTimeline(MainWindow& window) {
    window.session().showCapacity(window.session().capacities().front().id);
    window.dashboard().showPage(Dashboard::Timeline);
    awaitPaint(window.session());
}

void timePages(TimedWindow& ui) {
    ui.time("A timepoint's workloads", [&] { ui.view().select(TimeRange::of(ui.view().span().last())); });
    timeTab(ui, "A timepoint's operations", "Drill-down table", 1);
    ui.time("Those of another timepoint",
            [&] { ui.view().select(TimeRange::of(ui.view().span().last() - ui.view().span().length() / 3)); });
    ui.view().select({});
    for (const int page : {Dashboard::Incidents, Dashboard::Patterns, Dashboard::Compare, Dashboard::Consumers})
        ui.time(qPrintable(Dashboard::pageNames()[page]), [&] { ui.window.dashboard().showPage(page); });
    timeTab(ui, "Consumers by workspace", "Rank by", static_cast<int>(Dimension::Workspace));
    timeTab(ui, "Consumers by item", "Rank by", static_cast<int>(Dimension::Item));
    ui.time("Drawing the second item's share", [&] { emit ui.table().rowChosen(1); });
    ui.view().changeLook([](Look& look) { look.focus.reset(); });
    ui.settle();
    ui.time("The second item's page", [&] { ui.table().openFirstLink(1); });
    ui.time("The cheapest plan", [&] { ui.window.dashboard().showPage(Dashboard::Plan); });
    timeTab(ui, "Right-size: all F sizes", "Plan", PlanPage::RightSize);
    timeTab(ui, "Replay", "Plan", PlanPage::Replay);
    timeTab(ui, "Recover", "Plan", PlanPage::Recover);
    timeTab(ui, "Opening Change the past", "Plan", PlanPage::ChangeThePast);
    ui.time("The past without one item",
            [&] { QTest::keyClick(&ui.named<QComboBox>("Item or workspace"), Qt::Key_Down); });
    ui.window.dashboard().showPage(Dashboard::Timeline);
    ui.settle();
}

void timeExports(TimedWindow& ui) {
    ui.time("Copying the charts", [&] { ui.hit("Ctrl+Shift+C"); });
    for (const QString format : {"PNG", "SVG", "PDF"}) {
        ui.hit("Ctrl+E");
        ui.settle();
        ui.timeSaving(qPrintable("Chart as " + format), "chart." + format.toLower(),
                      [] { TimedWindow::clickButton(*QApplication::activeModalWidget(), "Save"); });
    }
    ui.timeSaving("Timepoints as CSV", "series.csv", [&] { ui.hit("Ctrl+Shift+T"); });
    ui.timeSaving("Report", "report.pdf", [&] { ui.hit("Ctrl+P"); });
}

void timeEditor(TimedWindow& ui) {
    ui.time("Opening the simulation editor", [&] { ui.hit("Ctrl+M"); });
    auto& panel = *ui.window.findChild<ScenarioPanel*>();
    panel.setJson(loadScenarioJson("week.json"));
    ui.settle();
    ui.time("Editing a week of 100,000 operations",
            [&] { QTest::keyClicks(panel.findChild<QLineEdit*>("name"), "x"); });
}

} // namespace

void runFrames(const QString& storePath, bool onlyStart) {
    applyTheme(ThemeChoice::Light);
    MainWindow window(storePath);
    window.resize(kWindowSize);
    window.show();
    awaitPaint(window.session());
    if (onlyStart)
        std::_Exit(0);
    showFirstTimeline(window);
    const auto frames = [&](const QString& work, const std::function<void(int)>& input) {
        printFrames(work, [&](int step) {
            input(step);
            awaitPaint(window.session());
        });
    };
    ViewState& view = window.session().view();
    const TimeRange span = view.span();
    for (const auto& [name, hours] : {std::pair("everything", 24h * 3650), std::pair("90 days", 24h * 90),
                                      std::pair("30 days", 24h * 30), std::pair("a week", 24h * 7),
                                      std::pair("40 hours", 40h), std::pair("a day", 24h), std::pair("an hour", 1h)}) {
        const Timepoints length = std::min(std::chrono::floor<Timepoints>(hours), span.length() - Timepoints(60));
        const Timepoints stride = std::min(length / 20, (span.length() - length) / 60);
        frames(QString("Pan over ") + name,
               [&](int step) { view.setRange({span.start + stride * step, span.start + stride * step + length}); });
    }
    view.setRange(span);
    frames("Zoom in from everything", [&](int) { view.zoomBy(0.9, 0.4); });
    view.setRange(span);
    awaitPaint(window.session());
    auto* chart = window.dashboard().timeline().findChild<ChartView*>();
    frames("Hover", [&](int step) {
        QMouseEvent move(QEvent::MouseMove, chart->paneRect(0).center() + QPoint(step * 7, 0), QPointF(), Qt::NoButton,
                         {}, {});
        QApplication::sendEvent(chart, &move);
    });
    frames("Drill down", [&](int step) { view.select(TimeRange::of(span.start + span.length() / 61 * step)); });
}

void runTenantFeatures(const QString& storePath) {
    applyTheme(ThemeChoice::Light);
    TimedWindow ui(storePath);
    timePages(ui);
    ui.time("Appending an hour", [&] { ui.window.dataCommands().importPaths({"next.jsonl"}); });
}

void runOverview(const QString& storePath) {
    applyTheme(ThemeChoice::Light);
    TimedWindow ui(storePath + ".none");
    timeOpeningHome(ui, storePath);
    ui.time("Appending an hour to one", [&] { ui.window.dataCommands().importPaths({"next.jsonl"}); });
    ui.window.dashboard().showPage(Dashboard::Timeline);
    ui.settle();
    ui.time("All capacities again", [&] { ui.window.dashboard().showPage(Dashboard::Overview); });
}

void runHome(const QString& storePath) {
    applyTheme(ThemeChoice::Light);
    TimedWindow ui(storePath + ".none");
    timeOpeningHome(ui, storePath);
    ui.time("All capacities over 7 days", [&] { ui.hit("Ctrl+4"); });
    ui.hit("Home");
    ui.hit("Ctrl+F");
    ui.settle();
    auto& field = ui.named<QLineEdit>("Find");
    ui.time("Finding a letter that every name has", [&] { field.setText("e"); });
    ui.time("Finding a user", [&] { field.setText("first.last700"); });
    ui.time("Finding an item", [&] { field.setText("model 2700"); });
    ui.time("That item's page", [&] { QTest::keyClick(&field, Qt::Key_Return); });
}

void runPlans(const QString& storePath) {
    applyTheme(ThemeChoice::Light);
    TimedWindow ui(storePath);
    ui.time("The cheapest plan", [&] { ui.window.dashboard().showPage(Dashboard::Plan); });
    timeTab(ui, "The forecast", "Plan", PlanPage::Forecast);
}

void runBills(const QString& storePath) {
    applyTheme(ThemeChoice::Light);
    TimedWindow ui(storePath);
    ui.window.session().showAllCapacities();
    ui.settle();
    ui.time("The bill", [&] { ui.hit("Alt+8"); });
    timeTab(ui, "Chargeback", "Bill", BillPage::Chargeback);
    ui.time("The plan for all", [&] { ui.hit("Alt+5"); });
}

void runFeatures(const QString& storePath) {
    applyTheme(ThemeChoice::Light);
    TimedWindow ui(storePath);
    showFirstTimeline(ui.window);
    timePages(ui);
    timeExports(ui);
    ui.time("Appending an hour", [&] { ui.window.dataCommands().importPaths({"next.jsonl"}); });

    const std::clock_t before = std::clock();
    QEventLoop idle;
    QTimer::singleShot(10s, &idle, &QEventLoop::quit);
    idle.exec();
    std::println("CPU time in 10 idle seconds\t{:.1f}",
                 1000.0 * static_cast<double>(std::clock() - before) / CLOCKS_PER_SEC);
    timeEditor(ui);
}

} // namespace headroom::bench
