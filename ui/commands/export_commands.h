#pragma once

#include "ui/state/session.h"
#include "ui/widgets/notices.h"
#include "ui/widgets/table_view.h"

namespace headroom {

struct Report;

/// Getting charts and tables out, to files and the clipboard.
class ExportCommands : public QObject {
    Q_OBJECT

public:
    ExportCommands(Session& session, Notices& notices, QWidget* window);

    void exportChart(const QString& chartKey);
    /// Of the visible range, and of the capacity in view or all of them.
    void exportReport(bool withUsers);
    /// One chart of the visible range, in the light theme.
    void copyChart(const QString& chartKey);
    void exportTable(const TableView& table);
    /// Every timepoint of the visible range.
    void exportSeries();
    /// A workbook of the period and the capacities in view.
    void exportChargeback();
    void handOver();

private:
    using Writer = std::function<void(const Task&, const TextSink&)>;
    /// Returns what to do on the GUI thread afterwards.
    using HistoryWork = std::function<std::function<void()>(const History&, const std::stop_token&)>;

    /// Reads the first capacity in view as a task, which the status line shows and can cancel.
    void readWithProgress(const QString& doing, const HistoryWork& work);
    void saveReport(const QString& path, const Report& report);
    QString suggestedName(const QString& what) const;
    void saveCsv(const QString& what, const Writer& write);
    void save(const QString& path, const Writer& write);
    void copy(const QImage& image);

    Session& session_;
    Notices& notices_;
    QWidget* window_;
};

} // namespace headroom
