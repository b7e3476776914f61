#include "core/model/reservation.h"

#include "core/model/calendar.h"
#include "core/model/error.h"
#include <QMap>

namespace headroom {
namespace {

std::vector<Capacity> capacitiesInScopeOf(const Reservation& reservation, std::span<const Capacity> stored) {
    const bool isShared = reservation.capacityId.isEmpty();
    const auto isInScope = [&](const Capacity& capacity) {
        if (!isShared)
            return capacity.id == reservation.capacityId;
        return reservation.region.isEmpty() || regionKeyOf(capacity.region) == regionKeyOf(reservation.region);
    };
    std::vector<Capacity> inScope = isShared ? recordedOrAll(stored) : std::vector<Capacity>(std::from_range, stored);
    std::erase_if(inScope, [&](const Capacity& capacity) {
        return !isInScope(capacity) || !isBilledAsF(familyOf(capacity.sku));
    });
    return inScope;
}

} // namespace

QString regionKeyOf(const QString& region) {
    return region.toCaseFolded().remove(' ');
}

QStringList regionsOf(std::span<const Capacity> capacities) {
    QMap<QString, QString> byKey;
    for (const Capacity& capacity : capacities) {
        if (!capacity.region.isEmpty())
            byKey.insert(regionKeyOf(capacity.region), capacity.region);
    }
    return byKey.values();
}

std::vector<Capacity> capacitiesUnder(const Reservation& reservation, std::span<const Capacity> stored,
                                      const Prices& defaults) {
    std::vector<Capacity> covered = capacitiesInScopeOf(reservation, stored);
    std::erase_if(covered, [&](const Capacity& capacity) {
        return !isSameCurrency(listPricesOf(capacity, defaults).currency, reservation.currency);
    });
    return covered;
}

Prices usualPricesFor(const Reservation& reservation, std::span<const Capacity> stored, const Prices& defaults) {
    const std::vector<Capacity> inScope = capacitiesInScopeOf(reservation, stored);
    return inScope.empty() ? defaults : listPricesOf(inScope.front(), defaults);
}

QString faultOf(const Reservation& reservation, std::span<const Capacity> stored, const Prices& defaults) {
    const double sizeCu = reservation.sizeCu;
    if (!(sizeCu >= 1 && sizeCu <= kLargestReservationCu) || sizeCu != std::floor(sizeCu))
        return Text::tr("A reservation's size is a whole number of CU, from 1 to a million.");
    if (reservation.end <= reservation.start)
        return Text::tr("A reservation has to end after it starts.");
    if (!isPlausible(reservation.start) || !isPlausible(reservation.end))
        return Text::tr("A reservation has to lie in the years 2000 to 2099.");
    if (!(reservation.perCuHour >= 0) || reservation.currency.trimmed().isEmpty())
        return Text::tr("A reservation needs a price and a currency.");
    const std::vector<Capacity> covered = capacitiesUnder(reservation, stored, defaults);
    if (covered.empty() && !stored.empty())
        return Text::tr("This reservation would cover nothing. It covers F SKUs in its scope that are priced in %1.")
            .arg(reservation.currency);
    if (const QStringList regions = regionsOf(covered); regions.size() > 1)
        return Text::tr("A reservation covers one region. Choose one of %1, or a capacity.").arg(regions.join(", "));
    return {};
}

} // namespace headroom
