#include "core/model/sku.h"

#include "core/model/error.h"

#include <vector>

namespace headroom {
namespace {

using Sku = std::pair<QString, double>;

const std::vector<Sku>& knownSkus() {
    static const auto skus = [] {
        std::vector<Sku> all;
        std::ranges::transform(kFabricSizesCu, std::back_inserter(all),
                               [](double units) { return Sku(QString("F%1").arg(units), units); });
        all.emplace_back("FT1", 64);
        for (int tier = 1; tier <= 5; ++tier)
            all.emplace_back(QString("P%1").arg(tier), 32 << tier);
        return all;
    }();
    return skus;
}

} // namespace

QStringList skuNames() {
    QStringList names;
    std::ranges::transform(knownSkus(), std::back_inserter(names), &Sku::first);
    return names;
}

std::optional<double> capacityUnitsOf(const QString& sku) {
    const auto found = std::ranges::find(knownSkus(), sku.trimmed().toUpper(), &Sku::first);
    return found == knownSkus().end() ? std::nullopt : std::optional(found->second);
}

QString sizeName(double baseCu, const QString& latestSku) {
    if (capacityUnitsOf(latestSku) == baseCu)
        return latestSku;
    // Without a recorded name the size is most likely an F SKU. A name of another family, such as A4, is not guessed
    // at.
    const QChar family = latestSku.isEmpty() ? QChar('F') : latestSku.front().toUpper();
    for (const auto& [name, units] : knownSkus()) {
        if (name.front() == family && units == baseCu)
            return name;
    }
    return Text::tr("%1 CU").arg(baseCu, 0, 'g', 10);
}

bool isPayAsYouGo(const QString& sku) {
    return sku.startsWith('F', Qt::CaseInsensitive) && !sku.startsWith("FT", Qt::CaseInsensitive);
}

bool canAutoscale(const QString& sku) {
    return sku.startsWith('P', Qt::CaseInsensitive);
}

} // namespace headroom
