#pragma once

#include "core/planning/sizing.h"
#include "core/results/table.h"

namespace headroom {

/// These go with any advice on a size, a sentence or two each.
QStringList doubtPoints(const Doubts& doubts);
QString shrinkingLimitsPoint(double baseCu, double currentCu);
QString unknownViewersPoint(double fittingCu);
QString paidReservationPoint(const PaidCu& paid);

/// The recommended SKU with its cost, then the evidence, the doubts, and what else to know before acting on it.
Conclusion sizingConclusion(const SizingAdvice& advice, const Prices& prices);
/// The same without what else to know, which prices a month of capacity overage.
Conclusion briefSizingConclusion(const SizingAdvice& advice, const Prices& prices);
/// One row, for scripts.
Table sizingRecord(const SizingAdvice& advice, const Prices& prices);

enum class SkuChoice : std::uint8_t {
    /// The recommended one, those next to it, and the current one.
    ThatMatter,
    All,
};

std::vector<SizeOption> chosenOptions(const SizingAdvice& advice, SkuChoice choice);
/// A row for each of `chosenOptions`.
Table sizeTable(const SizingAdvice& advice, const Prices& prices, SkuChoice choice);

} // namespace headroom
