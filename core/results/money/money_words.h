#pragma once

#include "core/billing/bill.h"
#include "core/results/columns.h"

namespace headroom {

// What the results about money have in common.

/// "March 2026" for a whole month, and otherwise the range.
QString periodName(TimeRange period, const QTimeZone& zone);
/// "A, B and C", or the first few and how many more.
QString listText(const QStringList& names);
/// "$8,571 and 1,200 EUR".
QString totalsText(const CurrencyTotals& totals);
/// "64 CU reserved until Thu 31 Dec 2026".
QString reservationName(const Reservation& reservation);

/// For a table whose rows may have several currencies. With one, that is in the title, and the column has a sum.
TableColumn moneyColumn(TableColumn column, const CurrencyTotals& totals);
/// People see it only where there are several.
TableColumn currencyColumn(const CurrencyTotals& totals);
/// Empty where there are several currencies, so that the table has no total row.
QString totalLabelFor(const CurrencyTotals& totals);

} // namespace headroom
