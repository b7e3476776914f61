#include "core/billing/accounts.h"

#include "core/history/history_cache.h"
#include "core/model/error.h"
#include "core/storage/billing_tables.h"

namespace headroom {

Accounts Accounts::of(Store& store, HistorySource historyOf, const Prices& defaultPrices, const QTimeZone& zone) {
    return {.capacities = store.capacities(),
            .reservations = BillingTables(store.database()).reservations(),
            .departments = BillingTables(store.database()).departments(),
            .historyOf = std::move(historyOf),
            .defaultPrices = defaultPrices,
            .zone = zone};
}

Accounts Accounts::around(const History& history, const Prices& defaultPrices, const QTimeZone& zone) {
    const auto others = std::make_shared<HistoryCache>(history.store());
    const auto historyOf = [&history, others](const Capacity& capacity) -> const History& {
        return capacity.key == history.capacity().key ? history : others->historyOf(capacity, history.policy());
    };
    return of(history.store(), historyOf, defaultPrices, zone);
}

const Capacity& Accounts::capacityWithId(const QString& id) const {
    const auto found = std::ranges::find(capacities, id, &Capacity::id);
    if (found == capacities.end())
        throw Error(Text::tr("The store has no capacity \"%1\".").arg(id));
    return *found;
}

} // namespace headroom
