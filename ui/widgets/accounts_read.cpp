#include "ui/widgets/accounts_read.h"

#include "core/output/table_writer.h"
#include "ui/widgets/controls.h"

#include <QHBoxLayout>

namespace headroom {

AccountsRead::AccountsRead(Session& session)
    : session_(session), doing_(plainLabel({}, "muted")), bar_(new QProgressBar), button_(roleButton({}, "link")),
      line_(session.slowReader()) {
    constexpr int kBarWidth = 180;
    bar_->setTextVisible(false);
    bar_->setFixedWidth(kBarWidth);
    bar_->setAccessibleName(tr("Progress"));
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(7, 0, 7, 0);
    for (QWidget* widget : std::initializer_list<QWidget*>{bar_, button_, doing_})
        row->addWidget(widget);
    row->addStretch();
    hide();
    timer_.setInterval(300ms);
    connect(&timer_, &QTimer::timeout, this, &AccountsRead::follow);
    connect(button_, &QPushButton::clicked, this, &AccountsRead::cancelOrRepeat);
}

ProgressSink AccountsRead::begin() {
    if (!timer_.isActive()) {
        hide();
        timer_.start();
    }
    progress_ = std::make_shared<Progress>();
    return [progress = progress_](const QString& doing, double done) {
        const std::scoped_lock lock(progress->mutex);
        progress->doing = doing;
        progress->done = done;
    };
}

void AccountsRead::end() {
    timer_.stop();
    hide();
}

void AccountsRead::follow() {
    constexpr int kSteps = 1000;
    if (!line_.isBusy()) { // It failed, which the session tells.
        drop();
        return;
    }
    const std::scoped_lock lock(progress_->mutex);
    doing_->setText(printable(progress_->doing));
    bar_->setMaximum(progress_->done < 0 ? 0 : kSteps);
    bar_->setValue(static_cast<int>(progress_->done * kSteps));
    bar_->show();
    button_->setText(tr("Cancel"));
    show();
}

void AccountsRead::drop() {
    if (!timer_.isActive())
        return;
    line_.cancel();
    end();
    emit dropped();
}

void AccountsRead::cancelOrRepeat() {
    if (!timer_.isActive()) {
        emit wantedAgain();
        return;
    }
    drop();
    bar_->hide();
    doing_->clear();
    button_->setText(tr("Work it out again"));
    show();
}

} // namespace headroom
