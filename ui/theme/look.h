#pragma once

#include "core/history/consumers.h"
#include "core/planning/plan_choices.h"
#include "ui/theme/colors.h"

#include <QSet>

namespace headroom {

enum class DebtUnit : std::uint8_t { Minutes, CuSeconds, Percent };
/// Automatic turns logarithmic where 100% would otherwise be hard to read.
enum class ScaleChoice : std::uint8_t { Automatic, Linear, Logarithmic };

/// The admin's choices that a chart or table depends on, apart from its capacity and range.
struct Look {
    Colors colors = Colors::light();
    QTimeZone zone = QTimeZone::utc();
    DebtUnit debtUnit = DebtUnit::Minutes;
    ScaleChoice scale = ScaleChoice::Automatic;
    /// The keys of the series that are switched off.
    QSet<QString> hidden;
    /// The consumer whose share is drawn over utilization.
    std::optional<Consumer> focus;
    bool heatByStage = false;
    int weeksBack = 1;
    Prices prices;
    PlanChoices plan;
};

} // namespace headroom
