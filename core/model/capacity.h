#pragma once

#include "core/model/prices.h"
#include "core/model/sku.h"
#include "core/model/timepoint.h"

#include <QString>

#include <optional>
#include <span>

namespace headroom {

/// A capacity's number within one store.
enum class CapacityKey : std::int32_t {};

/// What an admin has said of a capacity, for its bill.
struct BillingTerms {
    /// Without them, it has the default prices.
    std::optional<Prices> prices{};
    /// These two stand in where the data has none; the region also overrides it.
    QString region{};
    QString sku{};

    bool operator==(const BillingTerms&) const = default;
};

struct Capacity {
    CapacityKey key{};
    /// Grows with each change of its data or name.
    std::int64_t revision = 0;
    QString id;
    QString name;
    /// The latest size.
    QString sku;
    double baseCu = 0;
    bool simulated = false;
    /// From the first stored window to the end of the last; empty when there are none.
    TimeRange span;
    std::int64_t windows = 0;
    /// From the first day with daily totals to the end of the last.
    TimeRange totalsSpan;
    /// The offset that the Metrics app shows this capacity's times in, once the admin has given it.
    std::optional<std::chrono::minutes> utcOffset;
    /// Its Azure region; empty if neither the data nor the admin gives it.
    QString region;
    BillingTerms terms;

    /// The time that can be browsed: `span`, and the daily totals where they reach a whole day or more beyond it.
    TimeRange extent() const;
    /// What is shown unless a range is chosen: the timepoints, or else the daily totals.
    TimeRange mainSpan() const { return span.empty() ? totalsSpan : span; }
    bool hasOnlyTotalsIn(TimeRange range) const { return range.overlaps(totalsSpan) && !range.overlaps(span); }
    /// The name of a size that this capacity has or had.
    QString skuAt(double sizeCu) const { return sizeCu == baseCu ? sku : sizeName(sizeCu, sku); }
    bool operator==(const Capacity&) const = default;
};

/// What it is billed at. A trial is free. On P, A and EM SKUs the price is unknown until the admin gives one.
Prices billedPricesOf(const Capacity& capacity, const Prices& defaults);
/// What F SKUs cost where it is.
Prices listPricesOf(const Capacity& capacity, const Prices& defaults);
/// The latest size; unknown where neither timepoints nor the SKU give it.
double latestCuOf(const Capacity& capacity);

/// The time that any of them can be browsed in.
TimeRange extentOf(std::span<const Capacity> capacities);

/// Finds a capacity by id or name in any letter case, or the only one when `nameOrId` is empty.
/// Throws when several fit.
std::optional<Capacity> findCapacity(std::span<const Capacity> capacities, const QString& nameOrId);

} // namespace headroom
