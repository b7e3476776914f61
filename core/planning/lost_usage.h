#pragma once

#include "core/model/timepoint.h"
#include "core/model/units.h"

namespace headroom {

/// What is known on both sides of some missing windows.
struct GapEdges {
    TimeRange range;
    double budgetCuMs = 0;
    /// Of the window before, and the debt that it left.
    double usedBeforeCuMs = 0;
    double debtBeforeCuMs = 0;
    /// Of the window after; unknown where there is none, or a pause comes first.
    double usedAfterCuMs = kUnknown;
    double debtAfterCuMs = kUnknown;
};

/// The usage of missing windows that leads from the debt before them to the debt after, and invents the least.
class LostUsage {
public:
    explicit LostUsage(const GapEdges& edges);

    double usedCuMsAt(Timepoint at) const;

private:
    /// The debt at a timepoint of the gap, if the usage is as set so far.
    double debtCuMsAt(Timepoint at, const GapEdges& edges) const;
    void putNewDebtAtTheEnd(const GapEdges& edges);

    Timepoint start_;
    /// While the queries of the window before may last, and after that up to a day.
    double earlyCuMs_ = 0;
    double laterCuMs_ = 0;
    /// From here to the end of the gap, the usage is `lastCuMs_`.
    Timepoint lastFrom_;
    double lastCuMs_ = 0;
};

} // namespace headroom
