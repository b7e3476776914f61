#include "core/model/prices.h"

#include "core/model/error.h"
#include "core/model/format.h"
#include "core/model/text.h"
#include <QHash>

namespace headroom {
namespace {

QString withCurrency(const QString& digits, const QString& currency) {
    if (currency.isEmpty())
        return digits;
    return currency.back().isLetter() ? digits + ' ' + currency : currency + digits;
}

} // namespace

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

bool isSameCurrency(const QString& one, const QString& other) {
    const auto keyOf = [](const QString& currency) -> QString {
        static const QHash<QString, QString> symbols{{"USD", "$"}, {"EUR", "€"}, {"GBP", "£"}};
        const QString code = currency.trimmed().toUpper();
        return symbols.value(code, code);
    };
    return keyOf(one) == keyOf(other);
}

QString moneyText(double amount, const QString& currency) {
    if (!isKnown(amount))
        return format::unknown();
    return withCurrency(format::fixed(amount, amount == 0 || amount >= 1000 ? 0 : 2), currency);
}

QString rateText(double perCuHour, const QString& currency) {
    if (roundedToCents(perCuHour) == perCuHour || !isKnown(perCuHour))
        return moneyText(perCuHour, currency);
    return withCurrency(format::number(perCuHour), currency);
}

QString Prices::note() const {
    return Text::tr("At %1 a CU-hour pay-as-you-go (prices of %2).").arg(rateText(perCuHour, currency), dated);
}

} // namespace headroom
