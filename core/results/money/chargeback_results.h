#pragma once

#include "core/billing/chargeback.h"
#include "core/results/table.h"

namespace headroom {

QString levelName(ChargeLevel level);

/// Who owes most, and what nobody is charged for.
Conclusion chargebackConclusion(const Chargeback& chargeback, const QTimeZone& zone);
/// How the bill is split, in a sentence or two.
QString chargebackRule(const ChargebackTerms& terms);

/// Users get numbers in place of their names and ids.
Chargeback withoutUserNames(Chargeback chargeback);
/// The dearest named rows of each currency, and one for all the others.
Chargeback withFewRows(Chargeback chargeback, std::size_t mostNamed);

Table chargebackTable(const Chargeback& chargeback);

} // namespace headroom
