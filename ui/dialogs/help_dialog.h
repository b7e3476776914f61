#pragma once

#include "ui/dialogs/form_dialog.h"

namespace headroom {

/// Shows a page of the manual, with a button to copy each of its queries.
class HelpDialog : public FormDialog {
    Q_OBJECT

public:
    /// `page` is a file of docs/, such as "getting-data.md".
    HelpDialog(const QString& page, QWidget* parent);
};

} // namespace headroom
