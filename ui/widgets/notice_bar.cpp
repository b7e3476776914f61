#include "ui/widgets/notice_bar.h"

#include "ui/widgets/controls.h"

#include <QBoxLayout>
#include <QStyle>

namespace headroom {

NoticeBar::NoticeBar(QWidget* parent)
    : QFrame(parent), text_(plainLabel({}, "", true)), detailsButton_(roleButton({}, "link")) {
    text_->setObjectName("notice");
    QToolButton* close = iconButton("close", tr("Dismiss"));
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins(14, 2, 8, 2);
    layout->addWidget(text_, 1);
    layout->addWidget(detailsButton_);
    layout->addWidget(close);
    connect(close, &QToolButton::clicked, this, &QWidget::hide);
    connect(detailsButton_, &QPushButton::clicked, this, [this] { details_(); });
    hide();
}

void NoticeBar::announce(const QString& text, std::function<void()> details, bool isBadNews, const QString& button) {
    detailsButton_->setText(button);
    setRole(*this, isBadNews ? "alert" : "notice");
    text_->setText(text);
    details_ = std::move(details);
    detailsButton_->setVisible(static_cast<bool>(details_));
    show();
}

} // namespace headroom
