#pragma once

#include <QString>

#include <optional>

namespace headroom {

/// The capacity units of F2 to F8192, FT1 and P1 to P5. Recorded data carries its own size, whatever the name.
std::optional<double> capacityUnitsOf(const QString& sku);

/// The name of the size `baseCu` on a capacity whose latest SKU is `latestSku`: "F64", "P2", or "12 CU".
QString sizeName(double baseCu, const QString& latestSku);

/// A P SKU can autoscale, and the added units are not reported, so its percentages are of the base size.
bool canAutoscale(const QString& sku);

} // namespace headroom
