#include "core/model/prices.h"

#include "core/model/error.h"
#include "core/model/format.h"
#include "core/model/text.h"

namespace headroom {

std::array<PriceField, 4> priceFields() {
    return {{{.key = "cu-hour",
              .name = Text::tr("Pay-as-you-go, for a CU-hour"),
              .member = &Prices::perCuHour,
              .most = 1e6},
             {.key = "reserved-discount",
              .name = Text::tr("Reservation discount, in percent"),
              .member = &Prices::reservedDiscountPct,
              .most = 100},
             {.key = "overage-factor",
              .name = Text::tr("Capacity overage (billed), times the CU-hour price"),
              .member = &Prices::overageFactor,
              .most = 100},
             {.key = "viewer-licence",
              .name = Text::tr("A viewer's licence, for a month"),
              .member = &Prices::perViewerMonth,
              .most = 1e8}}};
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
