#pragma once

#include "core/billing/chargeback.h"
#include "core/history/comparison.h"
#include "core/history/consumers.h"
#include "core/model/display_choices.h"
#include "ui/theme/colors.h"

#include <QSet>

namespace headroom {

/// How charts and tables are drawn.
struct Look {
    Colors colors = Colors::light();
    QTimeZone zone = QTimeZone::utc();
    DebtUnit debtUnit = DebtUnit::Minutes;
    ScaleChoice scale = ScaleChoice::Automatic;
    /// The keys of the series that are switched off.
    QSet<QString> hidden{};
    /// The consumer whose share is drawn over utilization.
    std::optional<Consumer> focus{};
    /// The item, workspace or user whose story is told.
    std::optional<Consumer> subject{};
    ComparedWith comparedWith{};
    /// What the charts of consumers are stacked by.
    Dimension stackedBy = Dimension::Item;
    ChargebackTerms chargeback{};
    bool heatByStage = false;
    int weeksBack = 1;

    bool operator==(const Look&) const = default;
};

} // namespace headroom
