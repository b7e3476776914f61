#include "ui/dialogs/import_result_dialog.h"

#include "ui/theme/theme.h"
#include "ui/widgets/controls.h"

#include <QFileInfo>
#include <QPlainTextEdit>

namespace headroom {
namespace {

constexpr int kMostFilesInView = 8;

} // namespace

ImportResultDialog::ImportResultDialog(const ImportResult& result, Of of, QWidget* parent)
    : FormDialog(of == Of::Sync ? tr("Sync result") : tr("Import result"), QDialogButtonBox::Close, parent) {
    QLabel* sentence = plainLabel(of == Of::Sync ? syncSentence(result) : importSentence(result), "", true);
    sentence->setFont(uiFont(15, QFont::DemiBold));
    auto* files = new TableView(tr("Files"));
    Table counts = importedFileTable(result);
    if (of == Of::Sync)
        counts.columns.front().title = tr("Source");
    files->fitHeightToRows(kMostFilesInView);
    files->setMinimumWidth(widthThatFits(1120));
    files->setTable(std::move(counts), {});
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
    if (result.has(FileResult::Outcome::Failed)) {
        connect(buttons().addButton(tr("How do I get my data?"), QDialogButtonBox::HelpRole), &QPushButton::clicked,
                this, [this] {
                    close();
                    emit helpChosen();
                });
    }
    buttons().button(QDialogButtonBox::Close)->setDefault(true);
    buttons().button(QDialogButtonBox::Close)->setFocus();
}

} // namespace headroom
