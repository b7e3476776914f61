#pragma once

#include "ui/pages/tabbed_page.h"

namespace headroom {

/// The questions that look beyond the record, a tab each.
class PlanPage : public TabbedPage {
    Q_OBJECT

public:
    enum Part : std::uint8_t { Cheapest, Forecast, RightSize, Replay, MergeOrMove, Recover, ChangeThePast };

    explicit PlanPage(Session& session);
};

} // namespace headroom
