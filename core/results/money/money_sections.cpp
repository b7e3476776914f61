#include "core/results/money/money_sections.h"

#include "core/results/money/bill_results.h"
#include "core/results/money/chargeback_results.h"
#include "core/results/money/forecast_results.h"
#include "core/results/money/plan_results.h"

namespace headroom {
namespace {

ReportSection sectionOf(const QString& heading, const Conclusion& conclusion, std::optional<Table> table = {}) {
    return {.heading = heading, .text = conclusion.headline, .table = std::move(table), .points = conclusion.points};
}

} // namespace

std::vector<ReportSection> billSectionsOf(const Accounts& accounts, std::span<const Capacity> capacities,
                                          TimeRange period, const std::stop_token& stop) {
    constexpr std::size_t kMostNamed = 12;
    const Bill bill = billOf(accounts, capacities, period, {.stop = stop});
    std::vector sections{sectionOf(Text::tr("What did it cost?"), billConclusion(bill, accounts))};
    if (capacities.size() > 1)
        sections.front().table = withTotalAsRow(withoutDetails(billTable(bill)));

    const ChargebackTerms terms{.level = accounts.departments.rules().empty() ? ChargeLevel::Workspace
                                                                              : ChargeLevel::Department};
    const Chargeback chargeback = withFewRows(chargebackOf(accounts, bill, terms, {.stop = stop}), kMostNamed);
    if (!bill.totals().all().empty() &&
        std::ranges::contains(chargeback.rows, ChargeRow::Kind::Named, &ChargeRow::kind))
        sections.push_back({.heading = Text::tr("Who owes what?"),
                            .text = chargebackRule(terms),
                            .table = withTotalAsRow(withoutDetails(chargebackTable(chargeback)))});
    return sections;
}

std::vector<ReportSection> planSectionsOf(const Accounts& accounts, const Capacity& capacity, TimeRange judged,
                                          const SizingTerms& terms, const std::stop_token& stop) {
    constexpr std::size_t kMostPlans = 4;
    std::vector<ReportSection> sections;
    if (judged.empty())
        return sections;
    const WorkHooks hooks{.stop = stop};
    const PlanAdvice advice =
        PlanAdvice::inFull(accounts, PlanSubject::of(accounts, capacity, judged, {}, hooks), terms, hooks);
    if (!advice.plans.empty())
        sections.push_back(sectionOf(Text::tr("What is the cheapest way to carry this load?"),
                                     planConclusion(advice, accounts.zone),
                                     withoutDetails(planTable(advice, kMostPlans))));

    const TimeRange before = usualForecastRange({capacity.span.start, judged.end});
    const GrowthForecast forecast = GrowthForecast::of(accounts.historyOf(capacity), before, accounts.zone, stop);
    if (forecast.trend)
        sections.push_back(sectionOf(Text::tr("When will it run out?"), forecastConclusion(forecast, accounts.zone)));
    return sections;
}

} // namespace headroom
