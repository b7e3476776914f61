#include "core/results/money/money_words.h"

#include "core/model/calendar.h"
#include "core/model/format.h"

namespace headroom {

QString periodName(TimeRange period, const QTimeZone& zone) {
    return period == monthOf(period.start, zone) ? format::month(period.start, zone) : format::range(period, zone);
}

QString listText(const QStringList& names) {
    constexpr qsizetype kMostNamed = 4;
    if (names.size() > kMostNamed)
        return Text::tr("%1 and %2 more")
            .arg(names.first(kMostNamed - 1).join(", "), format::count(names.size() - kMostNamed + 1));
    if (names.size() < 2)
        return names.value(0);
    return Text::tr("%1 and %2").arg(names.first(names.size() - 1).join(", "), names.back());
}

QString totalsText(const CurrencyTotals& totals) {
    QStringList amounts;
    for (const CurrencyTotal& total : totals.all())
        amounts << moneyText(total.amount, total.currency);
    return listText(amounts);
}

QString reservationName(const Reservation& reservation) {
    return Text::tr("%1 CU reserved until %2")
        .arg(format::number(reservation.sizeCu), format::date(reservation.end - std::chrono::days(1)));
}

TableColumn moneyColumn(TableColumn column, const CurrencyTotals& totals) {
    if (column.kind != ColumnKind::WholeMoney)
        column.kind = ColumnKind::Money;
    column.summed = totals.all().size() == 1;
    if (column.summed && !column.title.isEmpty())
        column.title = Text::tr("%1, %2").arg(column.title, totals.all().front().currency);
    return column;
}

TableColumn currencyColumn(const CurrencyTotals& totals) {
    return {.title = totals.all().size() > 1 ? Text::tr("Currency") : QString(), .key = "currency"};
}

QString totalLabelFor(const CurrencyTotals& totals) {
    return totals.all().size() > 1 ? QString() : Text::tr("Total");
}

} // namespace headroom
