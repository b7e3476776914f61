#pragma once

#include "core/history/pauses.h"

namespace headroom {

class ChargeTable;

/// All that can tell how long a State lasted. Each list is in time order.
struct StateSources {
    /// As the events give them.
    const StateLog& states;
    std::span<const SignsRun> runs;
    std::span<const Pause> pauses;
    const WindowTable& windows;
    const ChargeTable& charges;
};

struct LimitedStates {
    StateLog states;
    /// Where throttling that only a State event told of was ended by what the windows allow, not by an event.
    std::vector<Timepoint> unrecordedEnds;
};

/// Events get lost, so an `Overloaded` State lasts only until a pause, or until the windows rule it out.
LimitedStates limitStates(const StateSources& sources);

} // namespace headroom
