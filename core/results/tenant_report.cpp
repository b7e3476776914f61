#include "core/results/tenant_report.h"

#include "core/history/incident_list.h"
#include "core/model/format.h"
#include "core/results/capacity_results.h"
#include "core/results/incident_results.h"
#include "core/results/money/money_sections.h"
#include "core/results/note_results.h"
#include "core/results/outage_results.h"

namespace headroom {
namespace {

constexpr std::size_t kMostTenantIncidents = 40;

std::vector<KeyFigure> tenantFigures(std::span<const CapacityOverview> overviews, std::int64_t incidents) {
    Timepoints throttled{};
    std::int64_t throttledCapacities = 0;
    for (const CapacityOverview& overview : overviews) {
        throttled += overview.values.timeThrottled();
        throttledCapacities += overview.values.timeThrottled() > 0s ? 1 : 0;
    }
    return {{.title = Text::tr("Capacities"), .text = format::count(std::ssize(overviews))},
            {.title = Text::tr("With throttling"), .text = format::count(throttledCapacities)},
            {.title = Text::tr("Incidents"), .text = format::count(incidents)},
            {.title = Text::tr("Throttled, added up"), .text = format::duration(throttled)}};
}

} // namespace

ReportText tenantReportTextOf(std::span<const CapacityOverview> overviews, const HistorySource& historyOf,
                              TimeRange range, const ReportTerms& terms, const std::stop_token& stop) {
    IncidentList incidents =
        latestIncidentsOf(overviews, [range](const Capacity&) { return range; }, kMostTenantIncidents, historyOf);
    findCauses(incidents.listed, historyOf, stop);
    ReportText text{.verdict = (QStringList{rangeOfAllSentence(overviews)} + stateOfAllSentences(overviews)).join(' '),
                    .figures = tenantFigures(overviews, incidents.count)};

    std::vector<Outage> outages;
    std::vector<Note> notes;
    std::vector<Capacity> capacities;
    for (const CapacityOverview& overview : overviews) {
        const History& history = historyOf(overview.capacity);
        if (overview.state.needsAction())
            outages.push_back(
                Outage::of(history, overview.state, listPricesOf(overview.capacity, terms.defaultPrices), false, stop));
        notes.append_range(history.notesIn(range));
        capacities.push_back(overview.capacity);
    }
    if (const std::size_t count = outages.size(); count > 0)
        text.sections.push_back({.heading = Text::tr("Throttled when this report was made"),
                                 .text = {},
                                 .table = withoutDetails(outageTable(std::move(outages), count, terms.zone))});
    text.sections.push_back({.heading = Text::tr("Each capacity"),
                             .text = Text::tr("The worst first. Percentages are of each one's own base capacity."),
                             .table = withoutDetails(overviewTable({overviews.begin(), overviews.end()}, range))});
    if (incidents.count > 0)
        text.sections.push_back({.heading = Text::tr("Incidents"),
                                 .text = incidentCountSentence(incidents),
                                 .table = withoutDetails(incidentTable(std::move(incidents.listed), std::nullopt))});
    const Accounts accounts =
        Accounts::of(historyOf(capacities.front()).store(), historyOf, terms.defaultPrices, terms.zone);
    text.sections.append_range(billSectionsOf(accounts, capacities, range, stop));
    std::ranges::stable_sort(notes, {}, &Note::at);
    if (!notes.empty())
        text.sections.push_back(notesSection(std::move(notes), std::move(capacities)));
    return text;
}

} // namespace headroom
