#include "ui/state/settings.h"

#include <QPoint>
#include <QSettings>

namespace headroom {
namespace {

QPoint packed(TimeRange range) {
    return {indexOf(range.start), indexOf(range.end)};
}
TimeRange unpacked(const QVariant& value) {
    return {timepointAt(value.toPoint().x()), timepointAt(value.toPoint().y())};
}

} // namespace

ThemeChoice savedTheme() {
    return static_cast<ThemeChoice>(std::clamp(QSettings().value("theme").toInt(), 0, 2));
}

void saveTheme(ThemeChoice theme) {
    QSettings().setValue("theme", static_cast<int>(theme));
}

void restorePreferences(ViewState& view) {
    const QSettings settings;
    view.setSpikes(
        {std::max(kLowestSpikeLimitPct, settings.value("spikeLimitPct", SpikePolicy().limitPct).toDouble())});
    view.changeLook([&](Look& look) {
        look.colors = themeColors();
        look.prices = Prices::saved();
        if (const QTimeZone zone(settings.value("zone", "UTC").toByteArray()); zone.isValid())
            look.zone = zone;
        look.debtUnit = static_cast<DebtUnit>(std::clamp(settings.value("debtUnit").toInt(), 0, 2));
        look.scale = static_cast<ScaleChoice>(std::clamp(settings.value("scale").toInt(), 0, 2));
    });
}

void savePreferences(const ViewState& view) {
    QSettings settings;
    settings.setValue("spikeLimitPct", view.spikes().limitPct);
    settings.setValue("zone", QString::fromUtf8(view.look().zone.id()));
    settings.setValue("debtUnit", static_cast<int>(view.look().debtUnit));
    settings.setValue("scale", static_cast<int>(view.look().scale));
}

void restorePlace(Session& session) {
    QSettings settings;
    settings.beginGroup(settingsGroupOf(session.path()));
    const QString id = settings.value("capacity").toString();
    session.showCapacity(id);
    ViewState& view = session.view();
    if (const auto& capacity = view.capacity(); !capacity || capacity->id != id)
        return;
    if (const TimeRange range = unpacked(settings.value("range")); range.overlaps(view.span()))
        view.setRange(range, ViewState::Step::Same);
    view.select(unpacked(settings.value("selection")));
}

void savePlace(Session& session) {
    const ViewState& view = session.view();
    const auto& capacity = view.capacity();
    if (!capacity)
        return;
    QSettings settings;
    settings.beginGroup(settingsGroupOf(session.path()));
    settings.setValue("capacity", capacity->id);
    // "All" is kept as no range, so that it takes in what is imported meanwhile.
    settings.setValue("range", packed(view.range() == view.span() ? TimeRange{} : view.range()));
    settings.setValue("selection", packed(view.selection()));
}

} // namespace headroom
