#pragma once

#include "core/billing/accounts.h"
#include "core/results/report_text.h"

namespace headroom {

/// The bill of some capacities, and who owes what: by department or, without departments, by workspace.
std::vector<ReportSection> billSectionsOf(const Accounts& accounts, std::span<const Capacity> capacities,
                                          TimeRange period, const std::stop_token& stop);
/// One capacity's cheapest plan, judged on `judged`, and its forecast where there is history enough.
std::vector<ReportSection> planSectionsOf(const Accounts& accounts, const Capacity& capacity, TimeRange judged,
                                          const SizingTerms& terms, const std::stop_token& stop);

} // namespace headroom
