#pragma once

#include "core/billing/chargeback.h"
#include "core/history/history_cache.h"
#include "core/planning/cheapest/plan_advice.h"
#include "core/storage/store_editor.h"
#include "tests/support/captured_run.h"
#include "tests/support/direct_import.h"
#include "tests/support/fixture.h"

namespace headroom::test {

/// From `nth(0)`, which is a Monday.
inline TimeRange days(int first, int end) {
    return {hour(24 * first), hour(24 * end)};
}

/// A store with several recorded capacities, and what prices them.
class TenantCase : public Fixture {
public:
    static CapturedRun capture(Scenario scenario, const QString& name) {
        scenario.name = name;
        return CapturedRun(scenario);
    }

    void add(const CapturedRun& run) {
        importDirectly(store, [&](EventWriter& writer) { writer.add(EventBatch(run)); });
    }

    void add(const QString& name, const Scenario& scenario) { add(capture(scenario, name)); }

    Capacity capacity(const QString& name) { return findCapacity(store.capacities(), name).value(); }

    void setTerms(const QString& name, const BillingTerms& terms) {
        editStore(store,
                  [id = capacity(name).id, &terms](StoreEditor& editor) { editor.billing().saveTerms(id, terms); });
    }

    /// For a year from `nth(0)`, at $0.10.
    void reserve(double sizeCu, const QString& only = {}, const QString& region = {}, std::chrono::days later = {}) {
        const Reservation reservation{.sizeCu = sizeCu,
                                      .start = dayOf(nth(0)) + later,
                                      .end = dayOf(nth(0)) + std::chrono::days(365),
                                      .capacityId = only.isEmpty() ? QString() : capacity(only).id,
                                      .region = region,
                                      .currency = "$",
                                      .perCuHour = 0.1};
        editStore(store, [&](StoreEditor& editor) { editor.billing().save(reservation); });
    }

    /// At the default prices, in UTC, a year after `nth(0)`.
    Accounts accounts() {
        histories_.keepOnly(store.capacities());
        Accounts all = Accounts::of(store, histories_.source({}), {}, QTimeZone::utc());
        all.now = hour(24 * 365);
        return all;
    }

    Bill bill(TimeRange period) { return billOf(accounts(), store.capacities(), period); }

    PlanAdvice plan(const QString& name, const SizingTerms& terms = {}, const LoadChange& change = {}) {
        const Accounts all = accounts();
        return PlanAdvice::inFull(all, PlanSubject::of(all, capacity(name), kPlausibleTime, change), terms);
    }

private:
    HistoryCache histories_{store};
};

} // namespace headroom::test
