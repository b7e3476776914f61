#pragma once

#include "core/model/stage.h"

#include <span>
#include <vector>

namespace headroom {

/// Consecutive windows in one throttled stage.
struct ThrottledRun {
    TimeRange range;
    Stage stage = Stage::Unknown;
};

/// Notes a throttled window or run at the end of `runs`.
void extend(std::vector<ThrottledRun>& runs, const ThrottledRun& next);

/// Runs that lie at most this far apart are one incident.
inline constexpr Timepoints kIncidentBreak{20};

struct Incident {
    TimeRange range;
    Stage worstStage = Stage::Unknown;
    /// When the worst stage first applied, and for how long in all.
    Timepoint worstSince;
    Timepoints timeInWorst{};
    Timepoints timeThrottled{};

    bool worseThan(const Incident& other) const {
        return std::tie(worstStage, timeInWorst) > std::tie(other.worstStage, other.timeInWorst);
    }
};

/// The incidents of `range`, cut at its ends, oldest first. `runs` are in time order.
std::vector<Incident> incidentsIn(std::span<const ThrottledRun> runs, TimeRange range);

} // namespace headroom
