#pragma once

#include "core/model/stage.h"

#include <span>
#include <vector>

namespace headroom {

/// Consecutive windows in one stage.
struct StageRun {
    TimeRange range;
    Stage stage = Stage::Unknown;
};

/// Notes a window or run at the end of `runs`.
void extend(std::vector<StageRun>& runs, const StageRun& next);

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

/// The incidents of `range`, cut at its ends, oldest first. `runs` are throttled, and in time order.
std::vector<Incident> incidentsIn(std::span<const StageRun> runs, TimeRange range);

} // namespace headroom
