#include "core/model/sku.h"

#include "core/model/error.h"

#include <QRegularExpression>

#include <vector>

namespace headroom {
namespace {

struct Sku {
    QString name;
    SkuFamily family = SkuFamily::Unknown;
    double baseCu = 0;
};

/// Each tier of these families is twice the one before.
void addTiers(std::vector<Sku>& skus, const QString& prefix, SkuFamily family, int tiers, double smallestCu) {
    double baseCu = smallestCu;
    for (int tier = 1; tier <= tiers; ++tier) {
        skus.push_back({prefix + QString::number(tier), family, baseCu});
        baseCu *= 2;
    }
}

const std::vector<Sku>& knownSkus() {
    static const auto skus = [] {
        std::vector<Sku> all;
        all.reserve(kFabricSizesCu.size());
        for (const double baseCu : kFabricSizesCu)
            all.push_back({fabricSkuName(baseCu), SkuFamily::F, baseCu});
        all.push_back({"FT1", SkuFamily::Trial, 64});
        all.push_back({"FTL64", SkuFamily::Trial, 64});
        addTiers(all, "P", SkuFamily::P, 5, 64);
        addTiers(all, "A", SkuFamily::A, 8, 8);
        addTiers(all, "EM", SkuFamily::EM, 3, 8);
        return all;
    }();
    return skus;
}

} // namespace

SkuFamily familyOf(const QString& sku) {
    static const QRegularExpression numbered(R"(^([A-Z]+)\d+$)");
    const QString prefix = numbered.match(sku.trimmed().toUpper()).captured(1);
    if (prefix == "F")
        return SkuFamily::F;
    if (prefix == "FT" || prefix == "FTL")
        return SkuFamily::Trial;
    if (prefix == "P")
        return SkuFamily::P;
    if (prefix == "A")
        return SkuFamily::A;
    return prefix == "EM" ? SkuFamily::EM : SkuFamily::Unknown;
}

QStringList skuNames() {
    QStringList names;
    std::ranges::transform(knownSkus(), std::back_inserter(names), &Sku::name);
    return names;
}

std::optional<double> capacityUnitsOf(const QString& sku) {
    const QString name = sku.trimmed().toUpper();
    if (const auto found = std::ranges::find(knownSkus(), name, &Sku::name); found != knownSkus().end())
        return found->baseCu;
    const QLatin1String trialPrefix("FTL");
    const unsigned trialCu = name.startsWith(trialPrefix) ? name.mid(trialPrefix.size()).toUShort() : 0;
    return trialCu > 0 ? std::optional<double>(trialCu) : std::nullopt;
}

std::optional<QString> skuOf(SkuFamily family, double baseCu) {
    for (const Sku& sku : knownSkus()) {
        if (sku.family == family && sku.baseCu == baseCu)
            return sku.name;
    }
    return std::nullopt;
}

QString fabricSkuName(double baseCu) {
    return QString("F%1").arg(baseCu);
}

QString sizeName(double baseCu, const QString& latestSku) {
    if (capacityUnitsOf(latestSku) == baseCu)
        return latestSku;
    return skuOf(familyOf(latestSku), baseCu).value_or(Text::tr("%1 CU").arg(baseCu, 0, 'g', 10));
}

bool canAutoscale(const QString& sku) {
    return familyOf(sku) == SkuFamily::P;
}

} // namespace headroom
