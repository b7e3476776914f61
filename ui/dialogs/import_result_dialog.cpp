#include "ui/dialogs/import_result_dialog.h"

#include "core/model/error.h"
#include "core/model/format.h"
#include "ui/theme/theme.h"
#include "ui/widgets/controls.h"

#include <QFileInfo>
#include <QPlainTextEdit>

namespace headroom {
namespace {

using Outcome = FileResult::Outcome;

Table filesTable(const ImportResult& result) {
    const std::array outcomes{Text::tr("Imported"), Text::tr("Failed"), Text::tr("Passed over"), Text::tr("Cancelled")};
    TableBuilder builder(result.files);
    const auto count = [&](const QString& title, const QString& help, auto value) {
        builder.column({title, TableColumn::Kind::Count, help, true}, value);
    };
    builder.column({Text::tr("File")}, [](const auto& f) { return QFileInfo(f.name).fileName(); });
    builder.column({Text::tr("Result")}, [=](const auto& f) { return outcomes[static_cast<std::size_t>(f.outcome)]; });
    count(Text::tr("Timepoints"), {}, [](const auto& f) { return f.counts.windows; });
    count(Text::tr("States"), {}, [](const auto& f) { return f.counts.states; });
    count(Text::tr("Operations"), {}, [](const auto& f) { return f.counts.operations; });
    count(Text::tr("Updated"), Text::tr("Rows that replaced or filled in stored figures."),
          [](const auto& f) { return f.counts.updated; });
    count(Text::tr("Duplicates"), Text::tr("Rows of something that was stored already."),
          [](const auto& f) { return f.counts.duplicates; });
    count(Text::tr("Conflicts"), Text::tr("Duplicates whose figures differ from the earlier ones, which were kept."),
          [](const auto& f) { return f.counts.conflicts; });
    count(Text::tr("Skipped"), Text::tr("Other types of event, totals, and timepoints without figures."),
          [](const auto& f) { return f.skipped; });
    count(Text::tr("Rejected"), Text::tr("Rows that could not be read."), [](const auto& f) { return f.rejected; });
    Table table = builder.build();
    table.totalLabel = result.files.size() > 1 ? Text::tr("Total") : QString();
    return table;
}

} // namespace

ImportResultDialog::ImportResultDialog(const ImportResult& result, QWidget* parent)
    : FormDialog(tr("Import result"), QDialogButtonBox::Close, parent) {
    QLabel* sentence = plainLabel(importSentence(result), "", true);
    sentence->setFont(uiFont(15, QFont::DemiBold));
    auto* files = new TableView(tr("Files"));
    files->setTable(filesTable(result), {});
    files->setMinimumWidth(980);
    files->setFixedHeight(24 * std::min(static_cast<int>(result.files.size()), 6) + 40);
    body().addWidget(sentence);
    body().addWidget(files);
    body().addWidget(files->totalRow());

    QStringList messages;
    for (const FileResult& file : result.files)
        messages += file.messages(QFileInfo(file.name).fileName());
    if (!messages.isEmpty()) {
        auto* text = new QPlainTextEdit(messages.join('\n'));
        text->setReadOnly(true);
        text->setAccessibleName(tr("Lines and reasons"));
        text->setMinimumHeight(110);
        body().addWidget(text, 1);
    }
    if (result.has(Outcome::Failed)) {
        connect(buttons().addButton(tr("How do I get my data?"), QDialogButtonBox::HelpRole), &QPushButton::clicked,
                this, [this] {
                    close();
                    emit helpChosen();
                });
    }
    buttons().button(QDialogButtonBox::Close)->setDefault(true);
    buttons().button(QDialogButtonBox::Close)->setFocus();
}

QString importSentence(const ImportResult& result) {
    const FileResult total = result.total();
    QStringList parts;
    const auto note = [&](std::int64_t count, const QString& one, const QString& many) {
        if (count > 0)
            parts << format::counted(count, one, many);
    };
    note(total.counts.windows, Text::tr("%1 timepoint"), Text::tr("%1 timepoints"));
    note(total.counts.states, Text::tr("%1 state change"), Text::tr("%1 state changes"));
    note(total.counts.operations, Text::tr("%1 operation"), Text::tr("%1 operations"));
    const QString added =
        parts.isEmpty() ? Text::tr("Nothing new was added.") : Text::tr("Added %1.").arg(parts.join(", "));
    parts.clear();
    note(total.counts.updated, Text::tr("%1 row updated stored figures"), Text::tr("%1 rows updated stored figures"));
    note(total.counts.duplicates, Text::tr("%1 duplicate"), Text::tr("%1 duplicates"));
    note(total.counts.conflicts, Text::tr("%1 of them with other figures"), Text::tr("%1 of them with other figures"));
    note(total.skipped, Text::tr("%1 other event skipped"), Text::tr("%1 other events skipped"));
    note(total.rejected, Text::tr("%1 row rejected"), Text::tr("%1 rows rejected"));
    const auto files = [&](Outcome outcome) { return std::ranges::count(result.files, outcome, &FileResult::outcome); };
    note(files(Outcome::Failed), Text::tr("%1 file failed"), Text::tr("%1 files failed"));
    note(files(Outcome::PassedOver), Text::tr("%1 file or sheet passed over"),
         Text::tr("%1 files or sheets passed over"));
    const QString cancelled = result.has(Outcome::Cancelled) ? Text::tr("The import was cancelled.") + ' ' : QString();
    QString offsetNote;
    for (const FileResult& file : result.files) {
        if (file.utcOffset)
            offsetNote = ' ' + Text::tr("Times were read as UTC%1; if that is wrong, take the import back (Ctrl+H).")
                                   .arg(format::utcOffset(*file.utcOffset));
    }
    return cancelled + added + (parts.isEmpty() ? QString() : ' ' + parts.join(", ") + '.') + offsetNote;
}

} // namespace headroom
