#pragma once

#include "ui/charts/picture.h"
#include "ui/state/view_state.h"

namespace headroom {

/// Asks for what is in view as a picture of `pixels`, in colours that need not be the window's.
inline ChartRequest chartRequestOf(const ViewState& view, QSize pixels, const Colors& colors) {
    Look look = view.look();
    look.colors = colors;
    return {.range = view.range(),
            .look = look,
            .prices = view.prices(),
            .defaultPrices = view.defaultPrices(),
            .plan = view.plan(),
            .width = logicalSizeOf(pixels).width(),
            .ofAllCapacities = view.showsAllCapacities()};
}

} // namespace headroom
