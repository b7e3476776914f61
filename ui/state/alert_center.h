#pragma once

#include "core/results/health_results.h"
#include "core/settings/settings.h"
#include "ui/state/session.h"
#include "ui/state/store_reader.h"

namespace headroom {

/// Watches every recorded capacity of the open store, and keeps the alerts that they raise while the window is open.
class AlertCenter : public QObject {
    Q_OBJECT

public:
    explicit AlertCenter(Session& session);

    /// Oldest first.
    const std::vector<Alert>& alerts() const { return alerts_; }
    AlertRules rules() const { return settings_.rules; }
    bool notifies() const { return settings_.notifies; }
    /// Remembers them.
    void configure(const AlertRules& rules, bool notifies);

signals:
    void changed();
    /// The latest of those that a capacity raised at once.
    void raised(const headroom::Alert& alert);

private:
    using Watches = std::map<CapacityKey, AlertWatch>;

    void check();
    void adopt(const std::vector<Alert>& news);
    void announce(std::span<const Alert> ofOneCapacity);

    Session& session_;
    settings::Alerts settings_ = settings::alerts();
    std::vector<Alert> alerts_;
    /// Used by the reader's thread only.
    std::shared_ptr<Watches> watches_;
    QTimer staleness_;
    LatestRead read_;
};

} // namespace headroom
