#include "ui/charts/bill_figures.h"

#include "core/billing/limit_use.h"
#include "core/history/frame.h"
#include "core/model/calendar.h"
#include "core/model/format.h"
#include "core/model/text.h"
#include "core/results/money/bill_results.h"

#include <ranges>

namespace headroom {
namespace {

constexpr std::size_t kBillLayers = 7;

/// From the bottom up.
std::vector<Series> billLayers(const Look& look) {
    const Colors& colors = look.colors;
    return {{.name = Text::tr("Reserved"), .color = colors.burndown},
            {.name = Text::tr("Pay-as-you-go"), .color = colors.background},
            {.name = Text::tr("Assumed, without timepoints"), .color = colors.stage(Stage::Unknown)},
            {.name = Text::tr("Idle reservation"), .color = mixed(colors.burndown, colors.surface, 0.6)},
            {.name = Text::tr("Pause bills"), .color = colors.focus},
            {.name = Text::tr("Capacity overage"), .color = colors.stage(Stage::PaidOverage)},
            {.name = Text::tr("On demand"), .color = colors.add}};
}

/// In the order of the layers.
std::array<double, kBillLayers> layerAmountsOf(const Bill& bill, const QString& currency) {
    enum Layer : std::uint8_t { Reserved, PayAsYouGo, Assumed, Idle, Pauses, Overage, OnDemand };
    std::array<double, kBillLayers> amounts{};
    for (const CapacityBill& part : bill.capacities) {
        const BillAmounts cost = part.amounts();
        if (!isKnown(cost.total()) || !isSameCurrency(part.prices.currency, currency))
            continue;
        const double shownShare = cost.capacity > 0 ? 1 - part.assumedCost() / cost.capacity : 1;
        amounts[Reserved] += shownShare * part.reservedCost;
        amounts[PayAsYouGo] += shownShare * std::max(0.0, roundedToCents(cost.capacity - part.reservedCost));
        amounts[Assumed] += part.assumedCost();
        amounts[Pauses] += knownOr(cost.pauses, 0);
        amounts[Overage] += cost.overage;
        amounts[OnDemand] += cost.onDemand;
    }
    for (const IdleReservation& idle : bill.idle) {
        if (isSameCurrency(idle.reservation.currency, currency))
            amounts[Idle] += idle.cost;
    }
    return amounts;
}

Pane billPane(std::span<const Bill> months, const QString& currency, const Look& look) {
    constexpr Timepoints kBarInset = 60h;
    Pane pane{.title = Text::tr("The bill"),
              .unit = Text::tr("%1 a month").arg(currency),
              .series = billLayers(look),
              .stacked = true};
    for (const Bill& month : months) {
        const CurrencyTotals totals = month.totals();
        const CurrencyTotal* const total = totals.find(currency);
        if (total == nullptr)
            continue;
        stackOn(pane.series, {month.period.start + kBarInset, month.period.end - kBarInset},
                layerAmountsOf(month, currency));
        pane.labels.push_back(
            {.range = month.period, .height = total->amount, .text = moneyText(total->amount, currency)});
    }
    std::erase_if(pane.series, [](const Series& layer) {
        return std::ranges::none_of(layer.marks, [](const Mark& mark) { return mark.high > mark.low; });
    });
    std::ranges::reverse(pane.series); // The tallest is drawn first.
    return pane;
}

Pane limitPane(const LimitUse& use, const Look& look) {
    const QString category = use.category && !use.category->empty() ? qstr(*use.category) : Text::tr("no category");
    Series used{.name = Text::tr("In the last 24 hours"),
                .color = use.category ? look.colors.add : look.colors.stage(Stage::PaidOverage)};
    Series limit = seriesOf(look, {.key = "limit",
                                   .name = Text::tr("Limit"),
                                   .color = look.colors.text,
                                   .style = Series::Style::Line,
                                   .tag = Text::tr("Limit")});
    for (const LimitUse::Point& point : use.points) {
        used.add(point.range, 0, toCuHours(point.usedCuMs));
        limit.add(point.range, toCuHours(point.limitCuMs), toCuHours(point.limitCuMs));
    }
    const bool hasLimit = std::ranges::any_of(use.points, isKnown, &LimitUse::Point::limitCuMs);
    Pane pane{.title = use.category ? Text::tr("On demand: %1").arg(category) : Text::tr("Capacity overage (billed)"),
              .unit = hasLimit ? Text::tr("CU-hours") : Text::tr("CU-hours; the data does not give its limit"),
              .help = use.category ? Text::tr("At its limit, new operations of this category are rejected.")
                                   : Text::tr("At its limit, the capacity throttles again."),
              .series = {used}};
    if (hasLimit)
        pane.series.push_back(limit);
    return pane;
}

} // namespace

Figure billFigure(std::span<const Bill> months, const Look& look) {
    constexpr int kFewestMonthsShown = 6;
    Figure figure{.look = look, .hasBarForEachMonth = true};
    CurrencyTotals currencies;
    for (const Bill& month : months) {
        figure.range = figure.range.joined(month.period);
        const CurrencyTotals totals = month.totals();
        for (const CurrencyTotal& total : totals.all())
            currencies.add(total.currency, total.amount);
    }
    for (auto shown = std::ssize(months); shown > 0 && shown < kFewestMonthsShown; ++shown)
        figure.range.start = monthOf(figure.range.start - kOneTimepoint, look.zone).start;
    for (const CurrencyTotal& total : currencies.all())
        figure.panes.push_back(billPane(months, total.currency, look));
    if (figure.panes.empty())
        figure.panes.push_back({.title = Text::tr("The bill"), .emptyNote = Text::tr("No month's bill is known")});
    return figure;
}

Figure limitsFigure(const History& history, TimeRange range, const Look& look, int width, const std::stop_token& stop) {
    constexpr std::size_t kMostPanes = 5;
    if (range.empty())
        range = spanOfAllData(history);
    Figure figure{.look = look, .range = range, .notes = history.notesIn(range)};
    std::vector<LimitUse> uses = limitUsesIn(history, range, columnWidthFor(range.length(), width), stop);
    std::ranges::stable_sort(uses, std::greater(), [](const LimitUse& use) {
        return std::pair(!use.category, std::ranges::max(use.points, {}, &LimitUse::Point::usedCuMs).usedCuMs);
    });
    for (const LimitUse& use : uses | std::views::take(kMostPanes))
        figure.panes.push_back(limitPane(use, look));
    if (uses.size() > kMostPanes)
        figure.panes.back().unit += Text::tr(". Smaller categories are left out");
    if (figure.panes.empty())
        figure.panes.push_back(
            {.title = Text::tr("Capacity overage and on-demand usage"),
             .emptyNote = Text::tr("No capacity overage or on-demand usage was billed in this range")});
    return figure;
}

Picture billPicture(const History& history, const ChartRequest& request, const std::stop_token& stop) {
    const Accounts accounts = Accounts::around(history, request.defaultPrices, request.look.zone);
    const std::vector<Capacity> capacities =
        request.ofAllCapacities ? recordedOrAll(accounts.capacities) : std::vector{history.capacity()};
    const std::vector<Bill> months = monthlyBillsOf(accounts, capacities, {.stop = stop});
    Picture picture = figurePicture(Text::tr("The bill by month"), history, billFigure(months, request.look));
    if (request.ofAllCapacities) {
        picture.title = Text::tr("All capacities – The bill by month");
        picture.subtitle = QString::fromUtf8(request.look.zone.id());
    }
    picture.note = months.empty() ? QString() : billBasis(months.back());
    return picture;
}

Picture limitsPicture(const History& history, const ChartRequest& request, const std::stop_token& stop) {
    return figurePicture(Text::tr("Billed usage against its limits"), history,
                         limitsFigure(history, request.range, request.look, dataWidthIn(request.width), stop));
}

} // namespace headroom
