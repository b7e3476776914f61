#pragma once

#include "core/history/capacity_state.h"
#include "ui/state/store_reader.h"

#include <QTimer>

namespace headroom {

/// Keeps track of how every capacity is doing now, as data comes and as time passes.
class CapacityStates : public QObject {
    Q_OBJECT

public:
    explicit CapacityStates(StoreReader& reader);

    /// Null until it has been read.
    const CapacityState* of(const QString& capacityId) const;
    void update(SpikePolicy policy);
    /// Updates them if they were read with another limit.
    void followSpikeLimit(double limitPct);

signals:
    void changed();

private:
    std::map<QString, CapacityState> byId_;
    SpikePolicy policy_;
    QTimer ageing_;
    LatestRead read_;
};

} // namespace headroom
