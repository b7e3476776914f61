#include "tests/bench/window_bench.h"

#include "core/model/format.h"
#include "ui/main_window.h"
#include "ui/models/drill_tables.h"
#include "ui/theme/theme.h"

#include <QApplication>
#include <QElapsedTimer>
#include <QMouseEvent>
#include <QScrollBar>

namespace headroom::bench {
namespace {

/// Runs `input`, and the event loop until its result has been read and painted.
double msToPaint(Session& session, const std::function<void()>& input) {
    QElapsedTimer timer;
    timer.start();
    input();
    do {
        while (!session.isIdle())
            QApplication::processEvents(QEventLoop::WaitForMoreEvents);
        QApplication::processEvents();
    } while (!session.isIdle());
    return static_cast<double>(timer.nsecsElapsed()) / 1e6;
}

void report(const QString& work, Session& session, const std::function<void(int)>& input) {
    std::vector<double> ms(60);
    for (int step = 0; double& each : ms)
        each = msToPaint(session, [&] { input(step++); });
    std::ranges::sort(ms);
    std::printf("| %s | %.1f ms | %.1f ms |\n", qPrintable(work), ms[ms.size() / 2], ms[ms.size() * 95 / 100]);
}

} // namespace

void benchWindow(const QString& storePath) {
    QElapsedTimer opening;
    opening.start();
    applyTheme(ThemeChoice::Light);
    MainWindow window(storePath);
    Session& session = window.session();
    window.resize(1600, 900);
    msToPaint(session, [&] { window.show(); });
    std::printf("\nFrom making the window to the painted dashboard: %lld ms\n", opening.elapsed());

    ViewState& view = session.view();
    const TimeRange span = view.span();
    std::printf("\n| Input to paint | Median | 95th percentile |\n|---|---|---|\n");
    for (const std::chrono::hours hours : {24h * 3650, 24h * 90, 24h * 30, 24h * 7, 40h, 24h, 6h, 1h}) {
        const Timepoints length = std::min(std::chrono::floor<Timepoints>(hours), span.length() - Timepoints(60));
        const Timepoints stride = std::min(length / 20, (span.length() - length) / 60);
        report("Pan over " + format::duration(length), session, [&](int step) {
            view.setRange({span.start + stride * step, span.start + stride * step + length});
        });
    }
    view.setRange(span);
    report("Zoom in from all", session, [&](int) { view.zoomBy(0.85, 0.4); });
    msToPaint(session, [&] { view.setRange(span); });
    auto* chart = window.dashboard().timeline().findChild<ChartView*>();
    report("Hover", session, [&](int step) {
        QMouseEvent move(QEvent::MouseMove, chart->paneRect(0).center() + QPoint(step * 7, 0), QPointF(), Qt::NoButton,
                         {}, {});
        QApplication::sendEvent(chart, &move);
    });
    report("Drill down", session,
           [&](int step) { view.select(TimeRange::of(span.start + span.length() / 61 * step)); });
}

void benchPages(const QString& storePath) {
    applyTheme(ThemeChoice::Light);
    MainWindow window(storePath);
    Session& session = window.session();
    ViewState& view = session.view();
    Dashboard& dashboard = window.dashboard();
    window.resize(1600, 900);
    msToPaint(session, [&] { window.show(); });
    std::printf("\n| In the window, over the whole history | Input to paint |\n|---|---|\n");
    const auto time = [&](const QString& work, const std::function<void()>& input) {
        std::printf("| %s | %.0f ms |\n", qPrintable(work), msToPaint(session, input));
    };
    const auto chooseTab = [&](const QString& name, int tab) {
        for (QTabBar* tabs : dashboard.findChildren<QTabBar*>()) {
            if (tabs->accessibleName() == name)
                tabs->setCurrentIndex(tab);
        }
    };
    for (const int page : {Dashboard::Overview, Dashboard::Incidents, Dashboard::Patterns, Dashboard::Consumers})
        time(Dashboard::pageNames()[page], [&] { dashboard.showPage(page); });
    time("Consumers by item", [&] { chooseTab("Rank by", static_cast<int>(Dimension::Item)); });
    time("Drawing an hourly job's share", [&] { emit dashboard.currentTable()->rowChosen(1); });
    msToPaint(session, [&] {
        view.changeLook([](Look& look) { look.focus.reset(); });
        dashboard.showPage(Dashboard::Timeline);
        view.select(TimeRange::of(view.span().start + view.span().length() / 2));
    });
    time("A timepoint's operations", [&] { chooseTab("Drill-down table", 1); });

    TableView& table = *dashboard.currentTable();
    Table large = table.rows().table();
    large.cell = [cell = large.cell, rows = large.rows](std::size_t row, std::size_t column) {
        return cell(row % rows, column);
    };
    large.rows = kMostTimepointRows;
    large.counts = nullptr;
    time("The same, repeated to 100,000 rows", [&] { table.setTable(large, QTimeZone::utc()); });
    time("Sorting them by item", [&] { table.rows().sort(0, Qt::AscendingOrder); });
    time("Sorting them by cost", [&] { table.rows().sort(5, Qt::DescendingOrder); });
    time("Scrolling them", [&] { table.verticalScrollBar()->setValue(50'000); });
}

} // namespace headroom::bench
