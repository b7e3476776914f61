#include "core/model/prices.h"

#include "core/model/error.h"
#include "core/model/format.h"

#include <QSettings>

namespace headroom {

std::array<PriceField, 4> priceFields() {
    return {{{"cu-hour", Text::tr("Pay-as-you-go, for a CU-hour"), &Prices::perCuHour, 1e6},
             {"reserved-discount", Text::tr("Reservation discount, in percent"), &Prices::reservedDiscountPct, 100},
             {"overage-factor", Text::tr("Paid overage, times the CU-hour price"), &Prices::overageFactor, 100},
             {"viewer-licence", Text::tr("A viewer's licence, for a month"), &Prices::perViewerMonth, 1e8}}};
}

Prices Prices::saved() {
    QSettings settings;
    settings.beginGroup("prices");
    Prices prices;
    prices.currency = settings.value("currency", prices.currency).toString();
    prices.dated = settings.value("dated", prices.dated).toString();
    for (const PriceField& field : priceFields()) {
        bool isNumber = false;
        if (const double value = settings.value(field.key).toDouble(&isNumber);
            isNumber && value >= 0 && value <= field.most)
            prices.*field.member = value;
    }
    return prices;
}

void Prices::save() const {
    QSettings settings;
    settings.beginGroup("prices");
    settings.setValue("currency", currency);
    settings.setValue("dated", dated);
    for (const PriceField& field : priceFields())
        settings.setValue(field.key, this->*field.member);
    settings.sync();
    if (settings.status() != QSettings::NoError)
        throw Error(Text::tr("The prices could not be saved to %1.").arg(settings.fileName()));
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
