#pragma once

#include "core/live/live_sources.h"
#include "ui/dialogs/form_dialog.h"
#include "ui/state/task_runner.h"

#include <QCheckBox>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QWidget>

namespace headroom {

/// Sets up, tests and forgets the connection to an eventhouse.
class ConnectionDialog : public FormDialog {
    Q_OBJECT

public:
    ConnectionDialog(const LiveSources& current, const QString& storePath, const QTimeZone& zone, QWidget* parent);

    /// Without a connection if the admin chose to forget it.
    const LiveSources& sources() const { return sources_; }
    bool pullsAgain() const { return again_->isChecked(); }

private:
    /// Takes the fields into `sources_`, or says what is wrong with them.
    bool readFields();
    void tell(const QString& text, bool isProblem);

    LiveSources sources_;
    QTimeZone zone_;
    QLineEdit* cluster_;
    QLineEdit* database_;
    QLineEdit* tables_;
    QLineEdit* capacities_;
    QLineEdit* from_;
    QLineEdit* until_;
    QLineEdit* tenant_;
    QComboBox* every_;
    QCheckBox* again_;
    QLabel* result_;
    TaskRunner tests_;
};

} // namespace headroom
