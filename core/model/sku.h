#pragma once

#include <QStringList>

#include <array>
#include <optional>

namespace headroom {

/// The F sizes, F2 to F8192.
inline constexpr std::array<double, 13> kFabricSizesCu{2, 4, 8, 16, 32, 64, 128, 256, 512, 1024, 2048, 4096, 8192};
/// Below this size, every report viewer needs a licence.
inline constexpr double kFreeViewersFromCu = 64;

/// `Unknown` where the source names no SKU, or one that is new to us.
enum class SkuFamily : std::uint8_t { Unknown, F, Trial, P, A, EM };

SkuFamily familyOf(const QString& sku);

/// The F sizes, the trials FT1 and FTL64, P1 to P5, A1 to A8 and EM1 to EM3.
QStringList skuNames();
/// The capacity units of one of those, or of any trial FTLn. Recorded data carries its own size, whatever the name.
std::optional<double> capacityUnitsOf(const QString& sku);
/// The SKU of a family that has this size.
std::optional<QString> skuOf(SkuFamily family, double baseCu);
/// "F64".
QString fabricSkuName(double baseCu);
/// The name of the size `baseCu` on a capacity whose latest SKU is `latestSku`: "F64", "P2", or "12 CU".
QString sizeName(double baseCu, const QString& latestSku);

/// Whether it may be one that is paused and scaled at will: F and A are.
constexpr bool mayPause(SkuFamily family) {
    return family == SkuFamily::F || family == SkuFamily::A || family == SkuFamily::Unknown;
}

/// Only F SKUs have an hourly list price, reservations, paid overage and on-demand billing.
constexpr bool isBilledAsF(SkuFamily family) {
    return family == SkuFamily::F || family == SkuFamily::Unknown;
}

/// A P SKU can autoscale, and the added units are not reported, so its percentages are of the base size.
bool canAutoscale(const QString& sku);

} // namespace headroom
