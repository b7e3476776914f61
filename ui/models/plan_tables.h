#pragma once

#include "core/planning/outlook.h"
#include "core/planning/plan_choices.h"
#include "core/planning/recovery_text.h"
#include "core/planning/sizing.h"
#include "ui/models/table.h"

namespace headroom {

/// Its rows are the advice's options.
Table sizeTable(const SizingAdvice& advice, const Prices& prices);
/// The sizes around the recommended one, in few enough columns for a page.
Table briefSizeTable(const SizingAdvice& advice, const Prices& prices);

Table recoveryTable(const Outlook& outlook, std::span<const RecoveryOption> options, Outlook::NewWork work,
                    const Prices& prices);

/// A row for each of the two.
Table comparisonTable(const Comparison& compared, const Prices& prices);

} // namespace headroom
