#include "ui/widgets/advice.h"

#include "ui/theme/theme.h"
#include "ui/widgets/controls.h"

#include <QBoxLayout>

namespace headroom {

Advice::Advice() : sentence_(plainLabel({}, "", true)), notes_(plainLabel({}, "muted", true)) {
    sentence_->setObjectName("advice");
    sentence_->setFont(uiFont(15, QFont::DemiBold));
    notes_->setObjectName("adviceNotes");
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(7, 4, 7, 4);
    column->setSpacing(4);
    for (QLabel* label : {sentence_, notes_}) {
        label->setTextInteractionFlags(Qt::TextSelectableByMouse);
        column->addWidget(label);
    }
    column->addStretch();
    outdated_.setSingleShot(true);
    outdated_.setInterval(300ms);
    connect(&outdated_, &QTimer::timeout, this, [this] { sayInstead(tr("Working it out...")); });
}

void Advice::sayInstead(const QString& sentence) {
    outdated_.stop();
    sentence_->setText(sentence);
}

void Advice::say(const QString& sentence, const QStringList& notes) {
    sayInstead(sentence);
    notes_->setText(notes.join(' '));
    notes_->setVisible(!notes.isEmpty());
}

} // namespace headroom
