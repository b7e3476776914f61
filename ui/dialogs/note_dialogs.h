#pragma once

#include "core/model/note.h"
#include "ui/dialogs/form_dialog.h"
#include "ui/state/session.h"
#include "ui/widgets/table_view.h"

namespace headroom {

/// Asks for a new or changed note's text and times, and saves it.
void editNote(Session& session, const Note& note, QWidget* parent);
/// Asks first.
void removeNote(Session& session, const Note& note, QWidget* parent);

/// The notes of all capacities.
class NotesDialog : public FormDialog {
    Q_OBJECT

public:
    NotesDialog(Session& session, QWidget* parent);

signals:
    void linkOpened(const headroom::Link& link);

private:
    void refresh();
    Note chosen() const;

    Session& session_;
    TableView* table_;
    std::vector<Note> notes_;
    LatestRead read_;
};

} // namespace headroom
