#include "ui/dialogs/export_dialog.h"

#include "ui/state/chart_request.h"
#include "ui/widgets/controls.h"

namespace headroom {

ExportDialog::ExportDialog(Session& session, const QString& chartKey, QWidget* parent)
    : FormDialog(tr("Export a chart"), QDialogButtonBox::Cancel, parent), session_(session), chart_(new QComboBox),
      size_(new QComboBox), theme_(new QComboBox), preview_(plainLabel(tr("Drawing..."), "muted")),
      copy_(buttons().addButton(tr("Co&py"), QDialogButtonBox::ActionRole)),
      save_(buttons().addButton(tr("&Save as PNG, SVG or PDF..."), QDialogButtonBox::ActionRole)),
      read_(session.slowReader()) {
    for (const ChartSource& source : charts_)
        chart_->addItem(source.name, source.key);
    chart_->setCurrentIndex(chart_->findData(chartKey));
    for (const auto& [name, size] :
         {std::pair(tr("Slide"), QSize(1600, 900)), std::pair(tr("Ticket"), QSize(1000, 620)),
          std::pair(tr("Banner"), QSize(1600, 500)), std::pair(tr("Print"), QSize(3200, 1800))})
        size_->addItem(tr("%1, %2 × %3").arg(name).arg(size.width()).arg(size.height()), size);
    theme_->addItems({tr("Light"), tr("Dark")});

    auto* choices = new QHBoxLayout;
    for (const auto& [name, choice] :
         {std::pair(tr("&Chart"), chart_), std::pair(tr("Si&ze"), size_), std::pair(tr("&Theme"), theme_)}) {
        auto* label = new QLabel(name);
        label->setBuddy(choice);
        choices->addWidget(label);
        choices->addWidget(choice, 1);
        connect(choice, &QComboBox::currentIndexChanged, this, &ExportDialog::refresh);
    }
    preview_->setFixedSize(864, 486);
    preview_->setAlignment(Qt::AlignCenter);
    preview_->setAccessibleName(tr("Preview"));
    body().addLayout(choices);
    body().addWidget(preview_);
    save_->setDefault(true);
    connect(copy_, &QPushButton::clicked, this, &ExportDialog::copyChosen);
    connect(save_, &QPushButton::clicked, this, &ExportDialog::saveChosen);
    chart_->setFocus();
    refresh();
}

void ExportDialog::refresh() {
    copy_->setEnabled(false);
    save_->setEnabled(false);
    const Colors colors = theme_->currentIndex() == 0 ? Colors::light() : Colors::dark();
    session_.readHistory(
        read_,
        [make = chart().make, request = chartRequestOf(session_.view(), pixels(), colors)](
            const History& history, const std::stop_token& stop) { return make(history, request, stop); },
        [this](Picture picture) {
            picture_ = std::move(picture);
            const QSize shown = pixels().scaled(preview_->size() * devicePixelRatioF(), Qt::KeepAspectRatio);
            QImage image =
                renderImage(picture_, pixels()).scaled(shown, Qt::IgnoreAspectRatio, Qt::SmoothTransformation);
            image.setDevicePixelRatio(devicePixelRatioF());
            preview_->setPixmap(QPixmap::fromImage(image));
            copy_->setEnabled(true);
            save_->setEnabled(true);
        });
}

} // namespace headroom
