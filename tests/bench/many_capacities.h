#pragma once

#include <QString>

namespace headroom::bench {

std::string idOfCapacity(int place);
/// Each has the same days of timepoints, without workloads or operations.
void addCapacities(const QString& path, int first, int end, int days);
/// `each` operations for each of those, spread over their time.
void addOperations(const QString& path, int first, int end, std::int64_t each);

} // namespace headroom::bench
