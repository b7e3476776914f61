#include "ui/widgets/advice.h"

#include "ui/theme/theme.h"
#include "ui/widgets/controls.h"

#include <QBoxLayout>

namespace headroom {

Advice::Advice() : sentence_(plainLabel({}, "", true)), points_(new QWidget) {
    sentence_->setObjectName("advice");
    sentence_->setFont(uiFont(15, QFont::DemiBold));
    sentence_->setTextInteractionFlags(Qt::TextSelectableByMouse);
    points_->setObjectName("advicePoints");
    auto* bullets = new QGridLayout(points_);
    bullets->setContentsMargins(0, 0, 0, 0);
    bullets->setHorizontalSpacing(6);
    bullets->setVerticalSpacing(3);
    bullets->setColumnStretch(1, 1);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(7, 4, 7, 4);
    column->setSpacing(4);
    column->addWidget(sentence_);
    column->addWidget(points_);
    column->addStretch();
    outdated_.setSingleShot(true);
    outdated_.setInterval(300ms);
    connect(&outdated_, &QTimer::timeout, this, [this] { sayInstead(tr("Working it out...")); });
}

void Advice::sayInstead(const QString& sentence) {
    outdated_.stop();
    sentence_->setText(sentence);
}

void Advice::say(const Conclusion& conclusion) {
    sayInstead(conclusion.headline);
    qDeleteAll(points_->findChildren<QLabel*>());
    auto* bullets = static_cast<QGridLayout*>(points_->layout());
    for (int row = 0; row < conclusion.points.size(); ++row) {
        QLabel* point = plainLabel(conclusion.points[row], "", true);
        point->setObjectName("advicePoint");
        point->setTextInteractionFlags(Qt::TextSelectableByMouse);
        bullets->addWidget(plainLabel(QStringLiteral("•"), "muted"), row, 0, Qt::AlignTop);
        bullets->addWidget(point, row, 1);
    }
    points_->setVisible(!conclusion.points.isEmpty());
}

} // namespace headroom
