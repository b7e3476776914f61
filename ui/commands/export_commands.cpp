#include "ui/commands/export_commands.h"

#include "core/output/series_table.h"
#include "core/results/money/chargeback_workbook.h"
#include "core/results/note_results.h"
#include "core/results/table_export.h"
#include "core/storage/stoppable_read.h"
#include "ui/dialogs/export_dialog.h"
#include "ui/dialogs/file_choosers.h"
#include "ui/dialogs/hand_over_dialog.h"
#include "ui/report/report.h"
#include "ui/state/chart_request.h"

#include <QApplication>
#include <QClipboard>
#include <QDir>

namespace headroom {

ExportCommands::ExportCommands(Session& session, Notices& notices, QWidget* window)
    : session_(session), notices_(notices), window_(window) {}

QString ExportCommands::suggestedName(const QString& what) const {
    const ViewState& view = session_.view();
    const QString date = dateTimeOf(view.range().start, view.look().zone).toString("yyyy-MM-dd");
    return (view.capacity() ? view.capacity()->name : tr("All capacities")) + ' ' + what + ' ' + date;
}

void ExportCommands::exportChart(const QString& chartKey) {
    auto* dialog = new ExportDialog(session_, chartKey, window_);
    connect(dialog, &ExportDialog::copyChosen, this, [this, dialog] {
        copy(renderImage(dialog->picture(), dialog->pixels()));
        dialog->accept();
    });
    connect(dialog, &ExportDialog::saveChosen, this, [this, dialog] {
        QString path = chooseTarget(dialog, tr("Save the chart"), suggestedName(dialog->chart().key),
                                    {tr("PNG image (*.png)"), tr("SVG image (*.svg)"), tr("PDF document (*.pdf)")});
        if (path.isEmpty())
            return;
        const auto format = imageFormatOf(path);
        if (!format) {
            emit session_.failed(tr("The file's name has to end in .png, .svg or .pdf."));
            return;
        }
        // Drawing needs the GUI thread; compressing a PNG, which takes longer, does not.
        const bool isPng = format == ImageFormat::Png;
        const QImage image = isPng ? renderImage(dialog->picture(), dialog->pixels()) : QImage();
        const QByteArray drawing = isPng ? QByteArray() : renderFile(dialog->picture(), dialog->pixels(), *format);
        save(path, [=](const Task&, const TextSink& sink) { sink((isPng ? pngOf(image) : drawing).toStdString()); });
        dialog->accept();
    });
    dialog->openAndForget();
}

void ExportCommands::exportReport(bool withUsers) {
    const QString path =
        chooseTarget(window_, tr("Save the report"), suggestedName(tr("report")), {tr("PDF document (*.pdf)")});
    if (path.isEmpty())
        return;
    const ViewState& view = session_.view();
    const ReportChoices choices{
        .look = view.look(), .defaultPrices = view.defaultPrices(), .terms = view.plan().terms, .withUsers = withUsers};
    session_.startTask(tr("Making the report"), [=, this, shown = view.capacity(), range = view.range(),
                                                 policy = view.spikes()](const Task& task) {
        Report report;
        readStoppably(task.store, task.stop, [&] {
            HistoryCache histories(task.store);
            report =
                shown ? makeReport(histories.historyOf(*shown, policy), range, choices, task.stop)
                      : makeTenantReport(task.store.capacities(), histories.source(policy), range, choices, task.stop);
        });
        return [this, path, report] { saveReport(path, report); };
    });
}

void ExportCommands::saveReport(const QString& path, const Report& report) {
    save(path, [pdf = renderReport(report)](const Task&, const TextSink& sink) { sink(pdf.toStdString()); });
}

void ExportCommands::exportChargeback() {
    const QString path = chooseTarget(window_, tr("Export the chargeback"), suggestedName(tr("chargeback")),
                                      {tr("Excel workbook (*.xlsx)")});
    if (path.isEmpty())
        return;
    const ViewState& view = session_.view();
    save(path, [capacities = session_.capacitiesInView(), period = view.billedPeriod(), look = view.look(),
                prices = view.defaultPrices(), policy = view.spikes()](const Task& task, const TextSink& sink) {
        readStoppably(task.store, task.stop, [&] {
            HistoryCache histories(task.store);
            const Accounts accounts = Accounts::of(task.store, histories.source(policy), prices, look.zone);
            const WorkHooks hooks{.progress = task.progress, .stop = task.stop};
            const Bill bill = billOf(accounts, capacities, period, hooks);
            sink(chargebackWorkbookOf(accounts, bill, look.chargeback, false, hooks).toStdString());
        });
    });
}

void ExportCommands::handOver() {
    HandOverDialog dialog(session_, window_);
    const std::optional<Capacity> capacity = session_.view().capacity();
    if (dialog.exec() != QDialog::Accepted || !capacity)
        return;
    const QString path =
        chooseTarget(window_, dialog.windowTitle(), suggestedName(tr("from")), {tr("Headroom file (*.headroom)")});
    if (path.isEmpty())
        return;
    save(path, [capacity, policy = session_.view().spikes(), chosen = dialog.handOver(),
                withCauses = dialog.withCauses()](const Task& task, const TextSink& sink) {
        readStoppably(task.store, task.stop, [&] {
            const History history(task.store, *capacity, policy);
            HandOver handOver = chosen;
            if (withCauses)
                handOver.moreNotes = causeNotesIn(history, chosen.range, chosen.withUsers, task.stop);
            writeHandOver(history, handOver, sink, task.stop);
        });
    });
}

void ExportCommands::copyChart(const QString& chartKey) {
    static constexpr QSize kPixels(1600, 900);
    const std::vector<ChartSource> charts = allCharts();
    const ChartSource chart = *std::ranges::find(charts, chartKey, &ChartSource::key);
    const ChartRequest request = chartRequestOf(session_.view(), kPixels, Colors::light());
    readWithProgress(
        tr("Drawing the chart"), [this, chart, request](const History& history, const std::stop_token& stop) {
            return [this, picture = chart.make(history, request, stop)] { copy(renderImage(picture, kPixels)); };
        });
}

void ExportCommands::readWithProgress(const QString& doing, const HistoryWork& work) {
    const ViewState& view = session_.view();
    const std::vector<Capacity> shown = session_.capacitiesInView();
    if (shown.empty())
        return;
    session_.startTask(doing, [work, capacity = shown.front(), policy = view.spikes()](const Task& task) {
        std::function<void()> followUp;
        readStoppably(task.store, task.stop,
                      [&] { followUp = work(History(task.store, capacity, policy), task.stop); });
        return followUp;
    });
}

void ExportCommands::copy(const QImage& image) {
    QApplication::clipboard()->setImage(image);
    notices_.announce(tr("The chart is on the clipboard."));
}

void ExportCommands::exportTable(const TableView& table) {
    saveCsv(table.accessibleName(),
            [data = table.rows().table(), rows = table.rows().shownRows()](const Task&, const TextSink& sink) {
                writeTable(data, rows, TableFormat::Csv, sink);
            });
}

void ExportCommands::exportSeries() {
    const ViewState& view = session_.view();
    saveCsv(tr("timepoints"), [capacity = view.capacity().value_or(Capacity()), policy = view.spikes(),
                               range = view.range()](const Task& task, const TextSink& sink) {
        readStoppably(task.store, task.stop,
                      [&] { writeSeries(History(task.store, capacity, policy), range, TableFormat::Csv, sink); });
    });
}

void ExportCommands::saveCsv(const QString& what, const Writer& write) {
    const QString path = chooseTarget(window_, tr("Export as CSV"), suggestedName(what), {tr("CSV table (*.csv)")});
    if (path.isEmpty())
        return;
    save(path, [write](const Task& task, const TextSink& sink) {
        sink(kUtf8Mark);
        write(task, sink);
    });
}

void ExportCommands::save(const QString& path, const Writer& write) {
    session_.startTask(tr("Exporting"), [this, path, write](const Task& task) {
        task.store.refuseToOverwrite(path);
        SafeFile file(path);
        write(task, [&](std::string_view bytes) {
            throwIfStopped(task.stop);
            file.write(bytes);
        });
        file.commit();
        return [this, path] { notices_.announce(tr("Saved %1.").arg(QDir::toNativeSeparators(path))); };
    });
}

} // namespace headroom
