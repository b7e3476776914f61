#include "core/model/prices.h"

#include "core/model/format.h"
#include "core/model/text.h"

namespace headroom {

std::array<PriceField, 4> priceFields() {
    return {{{"cu-hour", Text::tr("Pay-as-you-go, for a CU-hour"), &Prices::perCuHour, 1e6},
             {"reserved-discount", Text::tr("Reservation discount, in percent"), &Prices::reservedDiscountPct, 100},
             {"overage-factor", Text::tr("Paid overage, times the CU-hour price"), &Prices::overageFactor, 100},
             {"viewer-licence", Text::tr("A viewer's licence, for a month"), &Prices::perViewerMonth, 1e8}}};
}

QString Prices::money(double amount) const {
    QString digits = format::fixed(amount, amount == 0 || amount >= 1000 ? 0 : 2);
    if (!isKnown(amount) || currency.isEmpty())
        return digits;
    return currency.back().isLetter() ? digits + ' ' + currency : currency + digits;
}

QString Prices::note() const {
    return Text::tr("At %1 a CU-hour pay-as-you-go (prices of %2).").arg(money(perCuHour), dated);
}

} // namespace headroom
