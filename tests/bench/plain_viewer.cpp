#include "tests/bench/parts.h"
#include "tests/bench/timing.h"

#include <SQLiteCpp/Database.h>
#include <qcustomplot.h>
#include <sqlite3.h>

namespace headroom::bench {

/// The peer: it reads every row of the table, and hands the dashboard's eight series to QCustomPlot, which samples
/// them.
void runPlainViewer(const QString& storePath, bool onlyStart) {
    constexpr std::array kPaneOfSeries{0, 0, 1, 1, 1, 2, 2, 2};
    constexpr std::array kIsArea{true, true, false, false, false, true, true, false};
    std::array<QVector<QCPGraphData>, kPaneOfSeries.size()> series;
    const SQLite::Database database(storePath.toStdString(), SQLite::OPEN_READONLY | SQLite::OPEN_NOMUTEX);
    sqlite3_stmt* rows = nullptr;
    sqlite3_prepare_v2(
        database.getHandle(),
        "SELECT used_cu_ms, background_cu_ms, delay_pct, interactive_rejection_pct, background_rejection_pct,"
        " add_cu_ms, burndown_cu_ms, debt_cu_ms, (key & 0xFFFFFFFF) * 30 FROM window_row ORDER BY key",
        -1, &rows, nullptr);
    while (sqlite3_step(rows) == SQLITE_ROW) {
        const double time = sqlite3_column_double(rows, series.size());
        for (int column = 0; auto& points : series)
            points.emplace_back(time, sqlite3_column_double(rows, column++));
    }
    sqlite3_finalize(rows);

    QCustomPlot plot;
    for (int pane = 1; pane < 3; ++pane)
        plot.plotLayout()->addElement(pane, 0, new QCPAxisRect(&plot));
    for (std::size_t i = 0; i < series.size(); ++i) {
        const QCPAxisRect* pane = plot.axisRect(kPaneOfSeries[i]);
        QCPGraph* graph = plot.addGraph(pane->axis(QCPAxis::atBottom), pane->axis(QCPAxis::atLeft));
        graph->data()->set(series[i], true);
        graph->setBrush(kIsArea[i] ? QBrush(Qt::blue) : QBrush());
    }
    plot.rescaleAxes();
    plot.resize(kWindowSize);
    plot.show();
    QApplication::processEvents();
    if (onlyStart)
        std::_Exit(0);
    const auto pan = [&](int) {
        for (const QCPAxisRect* pane : plot.axisRects())
            pane->axis(QCPAxis::atBottom)->moveRange(30);
        plot.replot(QCustomPlot::rpImmediateRefresh);
    };
    printFrames("Areas", pan);
    for (int graph = 0; graph < plot.graphCount(); ++graph)
        plot.graph(graph)->setBrush({});
    printFrames("Lines", pan);
}

} // namespace headroom::bench
