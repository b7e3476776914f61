#pragma once

#include "core/history/causes.h"
#include "core/history/incident_analysis.h"
#include "ui/models/table.h"

/// The tables that the pages and the report share.
namespace headroom {

QString dimensionName(Dimension by);
/// For the time spent in a stage.
TableColumn stageTimeColumn(Stage stage);
TableColumn moneyColumn(const QString& title, const Prices& prices, const QString& help = {}, bool summed = false);

/// Its rows are the ranking's entries, then the rest if there is one. `before` is the period before, if that is known.
Table consumerTable(const Ranking& ranking, const std::optional<Ranking>& before, Dimension by, const Prices& prices);
/// The ranking of the period before a range, if nearly all of that is covered.
std::optional<Ranking> rankingBefore(const History& history, TimeRange range, Dimension by,
                                     const std::stop_token& stop);

/// What an incident's row says of its cause, by the incident's start.
using CauseLabels = std::map<Timepoint, QString>;
CauseLabels causeLabelsOf(const History& history, std::span<const IncidentFacts> incidents,
                          const std::stop_token& stop);

Table incidentTable(std::vector<IncidentFacts> incidents, CauseLabels causes);

struct CauseColumns {
    bool shares = true;
    /// How often and when each item ran.
    bool runs = true;
};
Table causeTable(const Causes& causes, CauseColumns columns = {});
Table affectedTable(const Attribution& attribution, bool withUsers);
Table systemEventTable(std::vector<SystemEvent> events);

} // namespace headroom
