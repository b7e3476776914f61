#pragma once

#include "core/model/capacity.h"

#include <QStringList>
#include <span>
#include <vector>

namespace headroom {

inline constexpr double kLargestReservationCu = 1e6;
inline constexpr int kUsualReservationMonths = 12;

/// Capacity units that are paid for in every hour of a term, used or not.
struct Reservation {
    /// 0 until it is stored.
    std::int64_t id = 0;
    double sizeCu = 0;
    /// In UTC. The end is the first day after the term.
    Day start{};
    Day end{};
    /// The only capacity that it covers. Without one it is shared by those of its region, or of any.
    QString capacityId{};
    QString region{};
    QString currency{};
    double perCuHour = 0;

    TimeRange term() const { return {timepointOf(start), timepointOf(end)}; }
    /// The share of each capacity's size that it covers, when together they run on `wantedCu`.
    double shareCoveredOf(double wantedCu) const { return wantedCu > sizeCu ? sizeCu / wantedCu : 1; }
    double monthlyCost() const { return sizeCu * perCuHour * kHoursPerMonth; }
    bool operator==(const Reservation&) const = default;
};

/// The same for every spelling: "West Europe" and "westeurope".
QString regionKeyOf(const QString& region);
/// The distinct regions that some capacities are known to be in.
QStringList regionsOf(std::span<const Capacity> capacities);

/// Those of a store's capacities that a reservation can cover: F SKUs in its scope that are billed in its currency.
std::vector<Capacity> capacitiesUnder(const Reservation& reservation, std::span<const Capacity> stored,
                                      const Prices& defaults);

/// The prices of the first F capacity in its scope, whatever its own currency is; else the defaults.
Prices usualPricesFor(const Reservation& reservation, std::span<const Capacity> stored, const Prices& defaults);

/// Why it cannot be stored beside these capacities; empty if it can.
QString faultOf(const Reservation& reservation, std::span<const Capacity> stored, const Prices& defaults);

} // namespace headroom
