#pragma once

#include "core/history/alert_watch.h"
#include "core/results/table.h"

namespace headroom {

/// How a capacity is doing, in a few sentences.
QString healthText(const Health& health);
/// A monitoring plugin's word for a level, such as "CRITICAL".
QString statusCode(Health::Level level);
/// One row, for scripts.
Table healthRecord(const Capacity& capacity, const Health& health);

struct Alert {
    QString capacityId;
    QString capacity;
    /// The timepoint to look at.
    Timepoint at;
    Health::Level level = Health::Level::Fine;
    QString title{};
    /// The highest line and the top consumer.
    QString facts{};
    /// What the stage does to users.
    QString effect{};

    QString words() const { return (effect + ' ' + facts).trimmed(); }
};

std::vector<Alert> alertsOf(std::span<const AlertEvent> events, const Capacity& capacity);
Table alertTable(std::vector<Alert> alerts);

} // namespace headroom
