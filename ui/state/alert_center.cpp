#include "ui/state/alert_center.h"

namespace headroom {

namespace {

constexpr std::size_t kKeptAlerts = 1000;

} // namespace

AlertCenter::AlertCenter(Session& session)
    : session_(session), read_(session.alertReader(), LatestRead::Overtaken::Delivered) {
    staleness_.setTimerType(Qt::VeryCoarseTimer);
    connect(&staleness_, &QTimer::timeout, this, &AlertCenter::check);
    connect(&session, &Session::storeChanged, this, &AlertCenter::check);
    connect(&session, &Session::opened, this, [this] {
        read_.cancel();
        watches_ = std::make_shared<Watches>();
        alerts_.clear();
        emit changed();
    });
}

void AlertCenter::configure(const AlertRules& rules, bool notifies) {
    settings_ = {.rules = rules, .notifies = notifies};
    settings::saveAlerts(settings_);
}

void AlertCenter::check() {
    read_.request(
        [watches = watches_, rules = rules(), policy = SpikePolicy{.limitPct = session_.view().spikes().limitPct}](
            Reading& reading, const std::stop_token&) {
            const Instant now = currentInstant();
            std::vector<Alert> news;
            for (const Capacity& capacity : reading.store().capacities()) {
                if (!capacity.simulated &&
                    (watches->contains(capacity.key) || now - capacity.span.end <= rules.staleAfter))
                    std::ranges::move(
                        (*watches)[capacity.key].update(reading.history(capacity.key, policy), now, rules),
                        std::back_inserter(news));
            }
            return std::pair(news, !watches->empty());
        },
        [this](const std::pair<std::vector<Alert>, bool>& result) {
            result.second ? staleness_.start(1min) : staleness_.stop();
            adopt(result.first);
        });
}

void AlertCenter::adopt(const std::vector<Alert>& news) {
    if (news.empty())
        return;
    alerts_.insert(alerts_.end(), news.begin(), news.end());
    alerts_.erase(alerts_.begin(), alerts_.end() - static_cast<std::ptrdiff_t>(std::min(alerts_.size(), kKeptAlerts)));
    emit changed();
    // Of several at once, a capacity notifies of its latest, and of throttling that has come and gone before that.
    const Alert* throttling = nullptr;
    for (auto alert = news.begin(); alert != news.end(); ++alert) {
        throttling = alert->level == Health::Level::Throttling ? &*alert : throttling;
        if (alert + 1 != news.end() && alert[1].capacityId == alert->capacityId)
            continue;
        if (const Alert* earlier = std::exchange(throttling, nullptr); earlier != nullptr && earlier != &*alert)
            emit raised(*earlier);
        emit raised(*alert);
    }
}

} // namespace headroom
