#include "core/analysis/incidents.h"

namespace headroom {

void extend(std::vector<StageRun>& runs, const StageRun& next) {
    if (!runs.empty() && runs.back().stage == next.stage && runs.back().range.end == next.range.start)
        runs.back().range.end = next.range.end;
    else
        runs.push_back(next);
}

std::vector<Incident> incidentsIn(std::span<const StageRun> runs, TimeRange range) {
    std::vector<Incident> incidents;
    auto run = std::ranges::upper_bound(runs, range.start, {}, [](const StageRun& r) { return r.range.end; });
    for (; run != runs.end() && run->range.overlaps(range); ++run) {
        const TimeRange part = run->range.within(range);
        if (incidents.empty() || part.start - incidents.back().range.end > kIncidentBreak)
            incidents.emplace_back().range = part;
        Incident& incident = incidents.back();
        incident.range.end = part.end;
        incident.timeThrottled += part.length();
        if (run->stage > incident.worstStage) {
            incident.worstStage = run->stage;
            incident.worstSince = part.start;
            incident.timeInWorst = {};
        }
        if (run->stage == incident.worstStage)
            incident.timeInWorst += part.length();
    }
    return incidents;
}

} // namespace headroom
