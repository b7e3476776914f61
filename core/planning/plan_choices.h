#pragma once

#include "core/planning/outlook.h"
#include "core/planning/sizing.h"
#include "core/planning/what_if.h"

namespace headroom {

/// What the admin asks of the Plan page.
struct PlanChoices {
    SizingTerms terms;
    /// Without one, a size below the capacity's.
    std::optional<double> replayCu;
    /// The start of the selection; without one, the latest.
    std::optional<Timepoint> recoverFrom;
    std::optional<double> jobCuMs;
    Change change;

    bool operator==(const PlanChoices&) const = default;
};

/// Two courses of one range, to compare.
struct Comparison {
    QString name;
    Course course;
    /// Empty when there is nothing to compare with.
    QString otherName{};
    Course other{};
};

/// The size that `plan` asks for, against what was recorded.
Comparison compareReplay(const History& history, TimeRange range, const PlanChoices& plan, int width,
                         const std::stop_token& stop = {});
double replaySizeCu(const Capacity& capacity, const PlanChoices& plan);

/// The timepoint that `plan` asks for, and what lies ahead of it.
Outlook outlookOf(const History& history, const PlanChoices& plan, const std::stop_token& stop = {});

} // namespace headroom
