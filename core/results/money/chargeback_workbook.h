#pragma once

#include "core/billing/chargeback.h"

#include <QByteArray>

namespace headroom {

/// An Excel file with a sheet for each level, that of `terms` first; then the bill, and how it was all worked out.
/// Users are named only `withUsers`, or where they are the level that is asked for.
QByteArray chargebackWorkbookOf(const Accounts& accounts, const Bill& bill, const ChargebackTerms& terms,
                                bool withUsers, const WorkHooks& hooks = {});

/// One level as CSV that Excel opens, with the period in every row.
QByteArray chargebackCsvOf(const Chargeback& chargeback);

} // namespace headroom
