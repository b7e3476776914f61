#pragma once

#include "ui/charts/picture.h"
#include "ui/dialogs/form_dialog.h"
#include "ui/state/session.h"

#include <QComboBox>
#include <QLabel>

namespace headroom {

/// Chooses a chart, a size and a theme, shows the result, and saves or copies it.
class ExportDialog : public FormDialog {
    Q_OBJECT

public:
    ExportDialog(Session& session, const QString& chartKey, QWidget* parent);

    const ChartSource& chart() const { return charts_.at(static_cast<std::size_t>(chart_->currentIndex())); }
    QSize pixels() const { return size_->currentData().toSize(); }
    /// The picture that is shown; the buttons are off until there is one.
    const Picture& picture() const { return picture_; }

signals:
    void saveChosen();
    void copyChosen();

private:
    void refresh();

    Session& session_;
    std::vector<ChartSource> charts_ = allCharts();
    QComboBox* chart_;
    QComboBox* size_;
    QComboBox* theme_;
    QLabel* preview_;
    QPushButton* copy_;
    QPushButton* save_;
    Picture picture_;
    LatestRead read_;
};

} // namespace headroom
