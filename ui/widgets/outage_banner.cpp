#include "ui/widgets/outage_banner.h"

#include "core/results/outage_results.h"
#include "ui/widgets/controls.h"

#include <QBoxLayout>

namespace headroom {

OutageBanner::OutageBanner(Session& session)
    : session_(session), text_(plainLabel({}, "", true)), read_(session.alertReader()) {
    setProperty("role", "alert");
    text_->setObjectName("outage");
    QPushButton* ways = roleButton(tr("Ways out"), "link");
    QPushButton* status = roleButton(tr("Copy a status"), "link");
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(14, 2, 8, 2);
    row->addWidget(text_, 1);
    row->addWidget(ways);
    row->addWidget(status);
    connect(ways, &QPushButton::clicked, this, &OutageBanner::waysOutWanted);
    connect(status, &QPushButton::clicked, this, &OutageBanner::statusWanted);
    connect(&session.states(), &CapacityStates::changed, this, &OutageBanner::refresh);
    connect(&session.view(), &ViewState::changed, this, &OutageBanner::refresh);
    connect(&session.view(), &ViewState::lookChanged, this, &OutageBanner::refresh);
    hide();
}

void OutageBanner::refresh() {
    const ViewState& view = session_.view();
    const Capacity capacity = view.capacity().value_or(Capacity());
    const CapacityState* state = session_.states().of(capacity.id);
    const bool isThrottled = state != nullptr && state->needsAction();
    setVisible(isThrottled);
    if (std::exchange(capacityId_, capacity.id) != capacity.id || !isThrottled) {
        expectedEnd_.clear();
        key_.reset();
        read_.cancel();
    }
    if (!isThrottled)
        return;
    const QTimeZone zone = view.look().zone;
    text_->setText(printable(outageSentence(*state, capacity, zone) + ' ' + expectedEnd_).trimmed());
    // The expected end may pass while no data comes.
    if (!key_.update(session_, {capacity.span.end, capacity.span.end + state->health.age}))
        return;
    session_.readHistory(
        read_,
        [zone, state = *state](const History& history, const std::stop_token& stop) {
            return expectedEndSentence(
                {.capacity = history.capacity(), .state = state, .ways = WaysOut::atEnd(history, {}, stop)}, zone);
        },
        [this](const QString& sentence) {
            expectedEnd_ = sentence;
            refresh();
        });
}

} // namespace headroom
