#pragma once

#include "core/history/incident_list.h"
#include "core/model/prices.h"
#include "core/results/table.h"

namespace headroom {

/// The incidents that reach into a range, oldest first, without their causes.
std::vector<PlacedIncident> incidentsOf(const History& history, TimeRange range);
/// Looks for the causes of one capacity's incidents.
void findCauses(std::span<PlacedIncident> incidents, const History& history, const std::stop_token& stop = {});

/// A column of incidents, for any row that is one.
struct IncidentColumn {
    TableColumn column;
    std::function<Value(const PlacedIncident&)> value;
    std::function<Value(const PlacedIncident&)> forScripts{};
    std::function<std::optional<Link>(const PlacedIncident&)> link{};
};
std::vector<IncidentColumn> incidentColumns();

template <std::derived_from<PlacedIncident> RowType>
void addIncidentColumns(TableBuilder<RowType>& builder) {
    for (const IncidentColumn& each : incidentColumns()) {
        if (each.forScripts)
            builder.column(each.column, each.value, each.forScripts);
        else
            builder.column(each.column, each.value);
        if (each.link)
            builder.linksTo(each.link);
    }
}

/// `capacity` is the one that they are all of; without it, each row names its own.
Table incidentTable(std::vector<PlacedIncident> incidents, const std::optional<Capacity>& capacity);
QString sinceLastVisitSentence(const IncidentList& list);
/// "The latest 40 of 212."
QString incidentCountSentence(const IncidentList& list);
/// What to know about that table in a format.
QStringList incidentNotes(std::span<const PlacedIncident> incidents, bool hasUnknownStages, TableFormat format);

/// State changes, resizes, pauses and restarts with what they billed, and billed overage, oldest first.
Table systemEventTable(const History& history, TimeRange range, const Prices& prices);

} // namespace headroom
