#include "ui/dialogs/confirmed_edit.h"

#include "ui/widgets/controls.h"

namespace headroom {

void startIfConfirmed(Session& session, const Edit& edit, QWidget* parent) {
    if (confirmRemoval(parent, edit.question, edit.consequence, edit.confirmation))
        session.startEdit(edit);
}

} // namespace headroom
