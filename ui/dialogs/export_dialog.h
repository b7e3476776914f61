#pragma once

#include "ui/charts/picture.h"
#include "ui/dialogs/form_dialog.h"
#include "ui/state/session.h"

#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QSpinBox>

namespace headroom {

/// Chooses a chart, a title, a size and a theme, shows the result, and saves or copies it.
class ExportDialog : public FormDialog {
    Q_OBJECT

public:
    ExportDialog(Session& session, const QString& chartKey, QWidget* parent);

    const ChartSource& chart() const { return charts_.at(static_cast<std::size_t>(chart_->currentIndex())); }
    QSize pixels() const { return {width_->value(), height_->value()}; }
    /// The picture that is shown; the buttons are off until there is one.
    Picture picture() const { return picture_.titled(title_->text()); }

signals:
    void saveChosen();
    void copyChosen();

private:
    QLayout* makeOwnChoices();
    void takeSize();
    void refresh();
    void showPreview();

    Session& session_;
    std::vector<ChartSource> charts_ = allCharts();
    QComboBox* chart_;
    QComboBox* size_;
    QComboBox* theme_;
    QLineEdit* title_ = new QLineEdit;
    QSpinBox* width_ = new QSpinBox;
    QSpinBox* height_ = new QSpinBox;
    QLabel* preview_;
    QPushButton* copy_;
    QPushButton* save_;
    Picture picture_;
    LatestRead read_;
};

} // namespace headroom
