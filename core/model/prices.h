#pragma once

#include "core/model/units.h"

#include <QString>

#include <array>

namespace headroom {

inline constexpr double kHoursPerMonth = 730;

inline constexpr double kCentsPerUnit = 100;

inline double roundedToCents(double amount) {
    return std::round(amount * kCentsPerUnit) / kCentsPerUnit;
}

/// "$8,410", "$12.50" or "8,410 EUR".
QString moneyText(double amount, const QString& currency);
/// A price with all its digits: "$0.1062".
QString rateText(double perCuHour, const QString& currency);
/// One spelling for each currency, so that "usd" and "$" are added, and "$" and "EUR" are not.
bool isSameCurrency(const QString& one, const QString& other);

/// What Fabric costs. The defaults are list prices, taken second-hand.
struct Prices {
    /// A symbol or a code.
    QString currency = "$";
    /// When, and for where, these prices held.
    QString dated = "June 2026, US East";
    /// Pay-as-you-go.
    double perCuHour = 0.18;
    /// Of a one-year reservation.
    double reservedDiscountPct = 41;
    /// Paid overage costs this many times the pay-as-you-go price.
    double overageFactor = 3;
    double perViewerMonth = 14;

    double reservedPerCuHour() const { return perCuHour * (1 - reservedDiscountPct / 100); }
    double ofUsage(double cuMs) const { return toCuHours(cuMs) * perCuHour; }
    double ofOverage(double cuMs) const { return ofUsage(cuMs) * overageFactor; }
    QString money(double amount) const { return moneyText(amount, currency); }
    /// Which prices these are, as a sentence.
    QString note() const;

    bool operator==(const Prices&) const = default;
};

/// A number among the prices, for whatever reads or edits them.
struct PriceField {
    /// In the settings, and as an option of the command line.
    const char* key;
    QString name;
    double Prices::* member;
    double most;
};
std::array<PriceField, 4> priceFields();

} // namespace headroom
