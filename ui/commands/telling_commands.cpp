#include "ui/commands/telling_commands.h"

#include "core/history/history_cache.h"
#include "core/model/format.h"
#include "core/model/text.h"
#include "core/storage/stoppable_read.h"
#include "ui/dialogs/note_dialogs.h"
#include "ui/widgets/controls.h"

#include <QApplication>
#include <QClipboard>

namespace headroom {

TellingCommands::TellingCommands(Session& session, Notices& notices, QWidget* window)
    : session_(session), notices_(notices), window_(window) {}

void TellingCommands::addNote() {
    const ViewState& view = session_.view();
    const TimeRange middle = TimeRange::of(view.range().start + view.range().length() / 2);
    addNoteOn(view.selection().empty() ? middle : view.selection());
}

void TellingCommands::addNoteOn(TimeRange time) {
    Note note{.capacityId = session_.view().capacity().value().id, .at = time.start};
    if (time.length() > kOneTimepoint)
        note.to = time.end;
    editNote(session_, note, window_);
}

void TellingCommands::listNotes() {
    auto* dialog = new NotesDialog(session_, window_);
    connect(dialog, &NotesDialog::linkOpened, this, &TellingCommands::linkOpened);
    dialog->openAndForget();
}

void TellingCommands::showChartMenu(const ChartView::MenuRequest& request) {
    constexpr qsizetype kLongestQuote = 30;
    const ViewState& view = session_.view();
    auto* menu = new QMenu(window_);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    const QString time = format::shortTime(request.at, view.look().zone);
    addCommand(menu, tr("Add a &note at %1...").arg(time), {},
               [this, at = request.at] { addNoteOn(TimeRange::of(at)); });
    const bool hasSelectedRange = view.selection().length() > kOneTimepoint;
    addCommand(
        menu, hasSelectedRange ? tr("Add a note on the selected &range...") : tr("Add a note on the visible &range..."),
        {}, [this, range = view.chosenRange()] { addNoteOn(range); });
    for (const Note& note : request.notes) {
        const QString quote = shortened(printable(note.text), kLongestQuote).replace('&', "&&");
        menu->addSeparator();
        addCommand(menu, tr("Edit “%1”").arg(quote), {}, [this, note] { editNote(session_, note, window_); });
        addCommand(menu, tr("Remove “%1”").arg(quote), {}, [this, note] { removeNote(session_, note, window_); });
    }
    menu->addSeparator();
    addCommand(menu, tr("&All notes..."), {}, [this] { listNotes(); });
    menu->popup(request.onScreen);
}

void TellingCommands::copyStatus() {
    const ViewState& view = session_.view();
    session_.startTask(tr("Writing the status"), [this, shown = view.capacity(), terms = statusTermsOf(view),
                                                  policy = view.spikes()](const Task& task) {
        QString text;
        readStoppably(task.store, task.stop, [&] {
            std::vector<Capacity> capacities = task.store.capacities();
            std::erase_if(capacities, [&](const Capacity& each) { return shown && each.id != shown->id; });
            HistoryCache histories(task.store);
            text = statusText(capacities, histories.source(policy), terms, task.stop);
        });
        return [this, text] {
            QApplication::clipboard()->setText(text);
            notices_.announce(tr("The status is on the clipboard, without user names."));
        };
    });
}

} // namespace headroom
