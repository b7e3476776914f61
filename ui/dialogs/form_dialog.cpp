#include "ui/dialogs/form_dialog.h"

#include "ui/widgets/controls.h"
#include <QScreen>

namespace headroom {

FormDialog::FormDialog(const QString& title, QDialogButtonBox::StandardButtons buttons, QWidget* parent)
    : QDialog(parent), body_(new QVBoxLayout), buttons_(new QDialogButtonBox(buttons)) {
    setWindowTitle(title);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(18, 16, 18, 14);
    layout->setSpacing(12);
    body_->setSpacing(10);
    layout->addLayout(body_, 1);
    layout->addWidget(buttons_);
    connect(buttons_, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons_, &QDialogButtonBox::rejected, this, &QDialog::reject);
}

void FormDialog::showEvent(QShowEvent* event) {
    QDialog::showEvent(event);
    orderTabsAsLaidOut(*this);
}

void FormDialog::openAndForget() {
    setAttribute(Qt::WA_DeleteOnClose);
    open();
}

int FormDialog::widthThatFits(int wantedPixels) const {
    constexpr int kMarginsAndFrame = 80;
    return std::min(wantedPixels, screen()->availableSize().width() - kMarginsAndFrame);
}

} // namespace headroom
