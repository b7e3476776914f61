#pragma once

#include "core/planning/replay.h"
#include "core/planning/sizing.h"

namespace headroom {

/// What has been replayed of one history, so that only the first question about it takes long.
struct ReplayCache {
    std::map<Timepoint, ReplayState> byMidnight;
    std::optional<SizeSurvey> lastSurvey;
};

inline ReplayCache& replayCacheOf(const History& history) {
    std::shared_ptr<ReplayCache>& cache = history.replayCache();
    if (!cache)
        cache = std::make_shared<ReplayCache>();
    return *cache;
}

} // namespace headroom
