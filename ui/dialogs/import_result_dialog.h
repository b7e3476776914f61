#pragma once

#include "core/import/import_result.h"
#include "ui/dialogs/form_dialog.h"
#include "ui/widgets/table_view.h"

namespace headroom {

/// What an import added, doubled, skipped and rejected, with lines and reasons.
class ImportReportDialog : public FormDialog {
    Q_OBJECT

public:
    ImportReportDialog(const ImportResult& report, QWidget* parent);

signals:
    void helpChosen();
};

/// The same in a sentence or two.
QString importSentence(const ImportResult& report);

} // namespace headroom
