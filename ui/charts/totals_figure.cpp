#include "ui/charts/totals_figure.h"

#include "core/history/daily_stack.h"
#include "core/results/consumer_titles.h"

#include <ranges>

namespace headroom {
namespace {

QString totalsTitle(Dimension by) {
    switch (by) {
    case Dimension::Workspace: return Text::tr("Daily totals by workspace");
    case Dimension::Item: return Text::tr("Daily totals by item");
    case Dimension::Operation: return Text::tr("Daily totals by operation");
    case Dimension::User: return Text::tr("Daily totals by user");
    case Dimension::Domain: return Text::tr("Daily totals by domain");
    case Dimension::Workload: break;
    }
    return Text::tr("Daily totals by workload");
}

/// From the bottom up, and the rest last.
std::vector<Series> layersOf(const DailyStack& stack, const Look& look) {
    std::vector<Series> layers;
    for (const Consumer& consumer : stack.consumers) {
        const QString name = fullConsumerTitle(consumer);
        layers.push_back(
            seriesOf(look, {.key = "total " + name, .name = name, .color = look.colors.ranked(layers.size())}));
    }
    const auto hasRest = [](const DailyStack::Bar& bar) { return bar.cuMsPerDay.back() > 0; };
    if (std::ranges::any_of(stack.bars, hasRest))
        layers.push_back(seriesOf(
            look, {.key = "total rest", .name = Text::tr("All others"), .color = look.colors.stage(Stage::Unknown)}));
    return layers;
}

/// They are shaded, so that a day without totals does not read as one without usage.
std::vector<Gap> gapsBetween(const DailyStack& stack, TimeRange range) {
    std::vector<Gap> gaps;
    for (const TimeRange part : partsOutside(range, stack.bars | std::views::transform(&DailyStack::Bar::range)))
        gaps.push_back({.range = part, .kind = GapKind::Lost});
    return gaps;
}

} // namespace

Figure totalsFigure(const History& history, TimeRange range, const Look& look, int /*width*/) {
    constexpr std::size_t kNamedConsumers = 7;
    const bool hasFocus = look.focus && look.focus->by == look.stackedBy;
    const DailyStack stack = hasFocus ? dailyStackOf(history, range, *look.focus)
                                      : dailyStackOf(history, range, look.stackedBy, kNamedConsumers);
    Pane pane{.title = totalsTitle(look.stackedBy),
              .unit = stack.hasFortnights ? Text::tr("CU-seconds a day, as an average of 14 days, not smoothed")
                                          : Text::tr("CU-seconds a day, not smoothed"),
              .help = Text::tr("The billable cost of each whole day, by the Metrics app's clock."),
              .series = layersOf(stack, look),
              .stacked = true};
    if (stack.bars.empty())
        pane.emptyNote = Text::tr("No such daily totals in this range");
    for (const DailyStack::Bar& bar : stack.bars) {
        const std::vector<double> amountsCuS(std::from_range, bar.cuMsPerDay | std::views::transform(toCuS));
        stackOn(pane.series, bar.range, amountsCuS);
    }
    std::ranges::reverse(pane.series); // The tallest is drawn first.
    return {.look = look,
            .range = range,
            .panes = {std::move(pane)},
            .gaps = gapsBetween(stack, range),
            .notes = history.notesIn(range)};
}

} // namespace headroom
