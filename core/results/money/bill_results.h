#pragma once

#include "core/billing/bill.h"
#include "core/results/table.h"

namespace headroom {

/// What it comes to, of what, and then its notes.
Conclusion billConclusion(const Bill& bill, const Accounts& accounts);
/// What is assumed or missing in it, a sentence or two each.
QStringList billNotes(const Bill& bill);
/// Which prices it is at, and what it leaves out.
QString billBasis(const Bill& bill);

/// A row for each capacity, and one for the idle hours of each shared reservation.
Table billTable(const Bill& bill);

} // namespace headroom
