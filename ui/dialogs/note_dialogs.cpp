#include "ui/dialogs/note_dialogs.h"

#include "core/model/time_text.h"
#include "core/results/note_results.h"
#include "ui/dialogs/confirmed_edit.h"
#include "ui/dialogs/time_dialogs.h"
#include "ui/widgets/controls.h"

#include <QFormLayout>

namespace headroom {

void editNote(Session& session, const Note& note, QWidget* parent) {
    TypingContext context = session.view().typingContext();
    context.shown = note.at;
    FormDialog dialog(note.id == 0 ? Text::tr("Add a note") : Text::tr("Edit the note"),
                      QDialogButtonBox::Save | QDialogButtonBox::Cancel, parent);
    auto* text = new QLineEdit(note.text);
    auto* from = new QLineEdit(editableTime(note.at, context.zone));
    auto* to = new QLineEdit(note.to ? editableTime(*note.to, context.zone) : QString());
    QLabel* problem = plainLabel({}, "error", true);
    text->setMaxLength(kLongestNoteCharacters);
    text->setMinimumWidth(480);
    to->setPlaceholderText(Text::tr("Leave it empty for one moment"));
    Note edited = note;
    const auto check = [&] {
        const TypedEnd start = typedStart(from->text(), context);
        const bool hasEnd = !to->text().trimmed().isEmpty();
        const TypedEnd end = hasEnd ? typedEnd(to->text(), context) : TypedEnd();
        edited.text = text->text();
        edited.at = start.time;
        edited.to = hasEnd ? std::optional(end.time) : std::nullopt;
        QString fault = start.fault.isEmpty() ? end.fault : start.fault;
        if (fault.isEmpty())
            fault = faultOf(edited);
        problem->setText(edited.text.isEmpty() ? QString() : fault);
        dialog.buttons().button(QDialogButtonBox::Save)->setEnabled(fault.isEmpty());
    };
    auto* form = new QFormLayout;
    form->addRow(Text::tr("&Note"), text);
    form->addRow(Text::tr("&At"), from);
    form->addRow(Text::tr("&To"), to);
    for (const QLineEdit* field : {text, from, to})
        QObject::connect(field, &QLineEdit::textChanged, &dialog, check);
    dialog.body().addLayout(form);
    dialog.body().addWidget(plainLabel(
        Text::tr("Times are in %1. Notes show on charts, in images and reports, and in files that you hand over.")
            .arg(QString::fromUtf8(context.zone.id())),
        "muted", true));
    dialog.body().addWidget(problem);
    check();
    text->setFocus();
    if (dialog.exec() == QDialog::Accepted)
        session.startEdit(saveNoteEdit(edited));
}

void removeNote(Session& session, const Note& note, QWidget* parent) {
    startIfConfirmed(session, removeNoteEdit(note), parent);
}

NotesDialog::NotesDialog(Session& session, QWidget* parent)
    : FormDialog(tr("Notes"), QDialogButtonBox::Close, parent), session_(session), table_(new TableView(tr("Notes"))),
      read_(session.quickReader()) {
    table_->setSelectionMode(QAbstractItemView::SingleSelection);
    auto* header = new QHBoxLayout;
    header->addWidget(plainLabel(tr("To add one, right-click a chart. Double-click a note to see its time."), "muted"),
                      1);
    header->addWidget(table_->makeFilter());
    body().addLayout(header);
    body().addWidget(table_, 1);
    resize(1040, 440);
    for (const auto& [name, act] : {std::pair(tr("&Edit..."), &editNote), std::pair(tr("&Remove..."), &removeNote)}) {
        QPushButton* button = buttons().addButton(name, QDialogButtonBox::ActionRole);
        button->setAutoDefault(false);
        connect(button, &QPushButton::clicked, this, [this, act] { act(session_, chosen(), this); });
        connect(table_->model(), &QAbstractItemModel::modelReset, button,
                [this, button] { button->setEnabled(table_->rows().rowCount() > 0); });
    }
    connect(table_, &TableView::linkOpened, this, [this](const Link& link) {
        accept();
        emit linkOpened(link);
    });
    connect(&session, &Session::storeChanged, this, &NotesDialog::refresh);
    refresh();
}

void NotesDialog::refresh() {
    read_.request([](Reading& reading, const auto&) { return NoteTable(reading.store().database()).all(); },
                  [this](std::vector<Note> notes) {
                      const std::int64_t chosenId = table_->rows().rowCount() > 0 ? chosen().id : 0;
                      notes_.assign(notes.rbegin(), notes.rend());
                      table_->setTable(noteTable(notes_, session_.capacities()), session_.view().look().zone);
                      const auto& shown = table_->rows().shownRows();
                      const auto row =
                          std::ranges::find(shown, chosenId, [this](std::size_t place) { return notes_[place].id; });
                      table_->selectRow(row != shown.end() ? static_cast<int>(row - shown.begin()) : 0);
                  });
}

Note NotesDialog::chosen() const {
    return notes_.at(table_->currentRow());
}

} // namespace headroom
