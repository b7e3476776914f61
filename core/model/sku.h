#pragma once

#include <QStringList>

#include <array>
#include <optional>

namespace headroom {

/// The F sizes, F2 to F8192.
inline constexpr std::array<double, 13> kFabricSizesCu{2, 4, 8, 16, 32, 64, 128, 256, 512, 1024, 2048, 4096, 8192};
/// Below this size, every report viewer needs a licence.
inline constexpr double kFreeViewersFromCu = 64;

/// F2 to F8192, FT1 and P1 to P5.
QStringList skuNames();

/// The capacity units of one of those. Recorded data carries its own size, whatever the name.
std::optional<double> capacityUnitsOf(const QString& sku);

/// The name of the size `baseCu` on a capacity whose latest SKU is `latestSku`: "F64", "P2", or "12 CU".
QString sizeName(double baseCu, const QString& latestSku);

/// Only an F SKU can be paused, or pay for overage; a trial or a P SKU cannot.
bool isPayAsYouGo(const QString& sku);

/// A P SKU can autoscale, and the added units are not reported, so its percentages are of the base size.
bool canAutoscale(const QString& sku);

} // namespace headroom
