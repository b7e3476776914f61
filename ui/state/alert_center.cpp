#include "ui/state/alert_center.h"

#include <ranges>

namespace headroom {

namespace {

constexpr std::size_t kKeptAlerts = 1000;
constexpr auto kStalenessInterval = 1min;

struct AlertCheck {
    std::vector<Alert> news;
    bool watchesAny = false;
};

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
            for (const Capacity& capacity : reading.capacities()) {
                if (!mayRaiseAlerts(capacity, now, rules) && !watches->contains(capacity.key))
                    continue;
                AlertWatch& watch = (*watches)[capacity.key];
                const std::vector<AlertEvent> events = watch.update(reading.history(capacity.key, policy), now, rules);
                std::ranges::move(alertsOf(events, capacity), std::back_inserter(news));
            }
            return AlertCheck{.news = news, .watchesAny = !watches->empty()};
        },
        [this](const AlertCheck& checked) {
            if (checked.watchesAny)
                staleness_.start(kStalenessInterval);
            else
                staleness_.stop();
            adopt(checked.news);
        });
}

void AlertCenter::adopt(const std::vector<Alert>& news) {
    if (news.empty())
        return;
    alerts_.insert(alerts_.end(), news.begin(), news.end());
    if (alerts_.size() > kKeptAlerts)
        alerts_.erase(alerts_.begin(), alerts_.end() - kKeptAlerts);
    emit changed();
    for (auto first = news.begin(); first != news.end();) {
        const auto end =
            std::find_if(first, news.end(), [&](const Alert& alert) { return alert.capacityId != first->capacityId; });
        announce({first, end});
        first = end;
    }
}

/// Raises the latest, and before it any throttling that has come and gone.
void AlertCenter::announce(std::span<const Alert> ofOneCapacity) {
    const auto isThrottling = [](const Alert& alert) { return alert.level == Health::Level::Throttling; };
    const auto throttling = std::ranges::find_if(ofOneCapacity | std::views::reverse, isThrottling);
    const Alert& latest = ofOneCapacity.back();
    if (throttling != ofOneCapacity.rend() && !isThrottling(latest))
        emit raised(*throttling);
    emit raised(latest);
}

} // namespace headroom
