#include "ui/state/saved_view.h"

#include "core/settings/settings.h"
#include "ui/theme/theme.h"

namespace headroom {

void restorePreferences(ViewState& view) {
    const settings::Charts saved = settings::charts();
    view.setSpikes({.limitPct = saved.spikeLimitPct});
    view.setDefaultPrices(settings::prices());
    view.changeLook([&](Look& look) {
        look.colors = themeColors();
        look.zone = saved.zone;
        look.debtUnit = saved.debtUnit;
        look.scale = saved.scale;
    });
}

void savePreferences(const ViewState& view) {
    const Look& look = view.look();
    settings::saveCharts(
        {.spikeLimitPct = view.spikes().limitPct, .zone = look.zone, .debtUnit = look.debtUnit, .scale = look.scale});
}

void restorePlace(Session& session) {
    const settings::Place place = settings::place(session.path());
    session.showCapacity(place.capacityId);
    ViewState& view = session.view();
    if (session.capacities().size() > 1)
        session.showAllCapacities();
    if (!view.capacity() || view.capacity()->id != place.capacityId)
        return;
    if (place.range.overlaps(view.span()))
        view.setRange(place.range, ViewState::Step::Same);
    view.select(place.selection);
}

void savePlace(Session& session) {
    const ViewState& view = session.view();
    if (!view.capacity())
        return;
    settings::savePlace(session.path(), {.capacityId = view.capacity()->id,
                                         .range = view.showsAll() ? TimeRange{} : view.range(),
                                         .selection = view.selection()});
}

} // namespace headroom
