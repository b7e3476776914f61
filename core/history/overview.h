#pragma once

#include "core/history/history.h"

namespace headroom {

/// One capacity over the latest part of its own data.
struct CapacityOverview {
    Capacity capacity;
    Aggregate values{};
    double percentile95Pct = kUnknown;
    LastStatus lastStatus = LastStatus::Running;
    /// Of its last window, unless that is a pause spike.
    Stage lastStage = Stage::Unknown;
    double lastDebtMinutes = kUnknown;
    /// The peak of each equal part of the period.
    std::vector<float> peaksPct{};

    bool isWorseThan(const CapacityOverview& other) const;
};

CapacityOverview overviewOf(const History& history, std::chrono::days period);

} // namespace headroom
