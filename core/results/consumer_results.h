#pragma once

#include "core/billing/bill_split.h"
#include "core/history/consumers.h"
#include "core/model/prices.h"
#include "core/results/table.h"

namespace headroom {

/// The range in view. A capacity with neither timepoints nor daily totals has none to choose, so all its operations are
/// ranked.
TimeRange rangeToRank(const History& history, TimeRange visible);
/// `usual`, unless the range has nothing by that and has daily totals or operations.
Dimension dimensionToOpenOn(const History& history, TimeRange range, Dimension usual);
/// What to know about a ranking's figures, in whole sentences: which days come from daily totals, what is missing,
/// and how to give ids their names.
QStringList rankingNotes(const Ranking& ranking, const Capacity& capacity, const QTimeZone& zone);
/// Only what it says of daily totals.
QStringList totalsNotes(const Ranking& ranking, const QTimeZone& zone);

/// Its rows are the ranking's entries, then the rest if there is one. With `before`, it shows the change from that,
/// and with `split` each one's share of the bill.
Table consumerTable(const Ranking& ranking, const std::optional<Ranking>& before, Dimension by, const Prices& prices,
                    const BillSplit* split = nullptr);
QString comparedPeriodSentence(const Ranking& before, const QTimeZone& zone);
/// The few that added most load.
QString growthSentence(const Ranking& ranking, const Ranking& before);
/// Empty if the ranking explains all the load.
QString unexplainedNote(const Ranking& ranking);

} // namespace headroom
