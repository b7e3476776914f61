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
    std::erase_if(charts_, [&](const ChartSource& source) {
        const bool needsItsPage = source.key == "story" || source.key == "move" || session.view().showsAllCapacities();
        return needsItsPage && chartKey != source.key;
    });
    for (const ChartSource& source : charts_)
        chart_->addItem(source.name, source.key);
    chart_->setCurrentIndex(chart_->findData(chartKey));
    for (const auto& [name, size] :
         {std::pair(tr("Slide"), QSize(1600, 900)), std::pair(tr("Ticket"), QSize(1000, 620)),
          std::pair(tr("Banner"), QSize(1600, 500)), std::pair(tr("Print"), QSize(3200, 1800))})
        size_->addItem(tr("%1, %2 × %3").arg(name).arg(size.width()).arg(size.height()), size);
    size_->addItem(tr("Your own"));
    theme_->addItems({tr("Light"), tr("Dark")});

    auto* choices = new QHBoxLayout;
    for (const auto& [name, choice] :
         {std::pair(tr("&Chart"), chart_), std::pair(tr("Si&ze"), size_), std::pair(tr("&Theme"), theme_)}) {
        auto* label = new QLabel(name);
        label->setBuddy(choice);
        choices->addWidget(label);
        choices->addWidget(choice, 1);
    }
    connect(chart_, &QComboBox::currentIndexChanged, this, &ExportDialog::refresh);
    connect(size_, &QComboBox::currentIndexChanged, this, &ExportDialog::takeSize);
    connect(theme_, &QComboBox::currentIndexChanged, this, &ExportDialog::refresh);
    preview_->setFixedSize(864, 486);
    preview_->setAlignment(Qt::AlignCenter);
    preview_->setAccessibleName(tr("Preview"));
    body().addLayout(choices);
    body().addLayout(makeOwnChoices());
    body().addWidget(preview_);
    save_->setDefault(true);
    connect(copy_, &QPushButton::clicked, this, &ExportDialog::copyChosen);
    connect(save_, &QPushButton::clicked, this, &ExportDialog::saveChosen);
    chart_->setFocus();
    takeSize();
}

QLayout* ExportDialog::makeOwnChoices() {
    width_->setRange(kSmallestPicture.width(), kLargestPicture.width());
    height_->setRange(kSmallestPicture.height(), kLargestPicture.height());
    title_->setPlaceholderText(tr("Your own, if you like"));
    connect(title_, &QLineEdit::textChanged, this, &ExportDialog::showPreview);
    auto* row = new QHBoxLayout;
    row->addWidget(buddyLabel(tr("T&itle"), title_));
    row->addWidget(title_, 1);
    for (const auto& [name, side] : {std::pair(tr("&Width"), width_), std::pair(tr("&Height"), height_)}) {
        side->setKeyboardTracking(false);
        side->setSuffix(tr(" px"));
        row->addWidget(buddyLabel(name, side));
        row->addWidget(side);
        connect(side, &QSpinBox::valueChanged, this, [this] {
            const QSignalBlocker quiet(size_);
            size_->setCurrentIndex(size_->count() - 1);
            refresh();
        });
    }
    return row;
}

void ExportDialog::takeSize() {
    const QSize chosen = size_->currentData().toSize();
    if (!chosen.isValid())
        return;
    const QSignalBlocker quietWidth(width_);
    const QSignalBlocker quietHeight(height_);
    width_->setValue(chosen.width());
    height_->setValue(chosen.height());
    refresh();
}

void ExportDialog::showPreview() {
    if (!picture_.paint)
        return;
    // A large picture is only a sharper one of its layout, so its preview need not be drawn at its size.
    const QSize drawn = pixels().scaled(pixels().boundedTo(2 * logicalSizeOf(pixels())), Qt::KeepAspectRatio);
    const QSize shown = pixels().scaled(preview_->size() * devicePixelRatioF(), Qt::KeepAspectRatio);
    QImage image = renderImage(picture(), drawn).scaled(shown, Qt::IgnoreAspectRatio, Qt::SmoothTransformation);
    image.setDevicePixelRatio(devicePixelRatioF());
    preview_->setPixmap(QPixmap::fromImage(image));
}

void ExportDialog::refresh() {
    copy_->setEnabled(false);
    save_->setEnabled(false);
    const Colors colors = theme_->currentIndex() == 0 ? Colors::light() : Colors::dark();
    const std::vector<Capacity> shown = session_.capacitiesInView();
    if (shown.empty())
        return;
    read_.request(
        [make = chart().make, request = chartRequestOf(session_.view(), pixels(), colors), key = shown.front().key,
         policy = session_.view().spikes()](Reading& reading, const std::stop_token& stop) {
            return make(reading.history(key, policy), request, stop);
        },
        [this](Picture picture) {
            picture_ = std::move(picture);
            showPreview();
            copy_->setEnabled(true);
            save_->setEnabled(true);
        });
}

} // namespace headroom
