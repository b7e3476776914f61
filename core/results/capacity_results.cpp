#include "core/results/capacity_results.h"

#include "core/model/error.h"
#include "core/model/format.h"
#include "core/results/columns.h"
#include "core/results/outage_results.h"

namespace headroom {
namespace {

using Need = CapacityState::Urgency;

QStringList namesWith(std::span<const CapacityOverview> overviews, const auto& test) {
    QStringList names;
    for (const CapacityOverview& overview : overviews) {
        if (test(overview))
            names << printable(overview.capacity.name);
    }
    return names;
}

/// `one` and `several` take the names or, of more than a few, their count.
QString sentenceAbout(const QStringList& names, std::size_t all, const QString& one, const QString& several) {
    constexpr qsizetype kMostNamed = 3;
    if (names.size() <= 1)
        return names.isEmpty() ? QString() : one.arg(names.front());
    if (names.size() <= kMostNamed)
        return several.arg(Text::tr("%1 and %2").arg(names.first(names.size() - 1).join(", "), names.back()));
    return several.arg(Text::tr("%1 of %2 capacities").arg(format::count(names.size())).arg(all));
}

} // namespace

Table capacityTable(std::vector<Capacity> capacities) {
    using Entry = const Capacity&;
    TableBuilder builder(std::move(capacities));
    builder.column({.title = Text::tr("Id"), .kind = ColumnKind::Id, .key = "id"}, [](Entry r) { return r.id; });
    builder.column({.title = Text::tr("Name"), .key = "name"}, [](Entry r) { return r.name; });
    builder.column({.title = Text::tr("SKU"), .key = "sku"}, [](Entry r) { return textOrNothing(r.sku); });
    builder.column({.title = Text::tr("Simulated"), .kind = ColumnKind::Flag, .key = "simulated"},
                   [](Entry r) { return r.simulated; });
    builder.column({.title = Text::tr("From"), .kind = ColumnKind::Time, .key = "from"},
                   [](Entry r) { return r.span.empty() ? Value() : Value(Instant(r.span.start)); });
    builder.column({.title = Text::tr("To"), .kind = ColumnKind::Time, .key = "to"},
                   [](Entry r) { return r.span.empty() ? Value() : Value(Instant(r.span.end)); });
    builder.column({.title = Text::tr("Timepoints"), .kind = ColumnKind::Count, .key = "windows", .isDetail = true},
                   [](Entry r) { return r.windows; });
    Table table = builder.build();
    table.emptyNote = Text::tr("The store has no capacities.");
    return table;
}

Table overviewTable(std::vector<CapacityOverview> overviews, TimeRange range) {
    using Entry = const CapacityOverview&;
    const auto isStaged = [](Entry r) { return r.values.timeStaged() > 0s; };
    TableBuilder builder(std::move(overviews));
    builder.column({.title = Text::tr("Capacity")}, [](Entry r) { return r.capacity.name; });
    builder.linksTo([](Entry r) { return Link{.capacityId = r.capacity.id}; });
    builder.column({.title = Text::tr("SKU")}, [](Entry r) {
        return r.capacity.simulated ? Text::tr("%1, simulated").arg(r.capacity.sku) : textOrNothing(r.capacity.sku);
    });
    builder.column({.title = Text::tr("Now"),
                    .kind = ColumnKind::Stage,
                    .help = Text::tr("By its latest data, whatever the range.")},
                   [](Entry r) { return stateValue(r.state, r.capacity); });
    builder.column(
        {.title = Text::tr("Average load"),
         .kind = ColumnKind::Strip,
         .help = Text::tr("Utilization through the range, up to 100%: dark is the average and light the peak. "
                          "Red with a bar below it is throttled.")},
        [](Entry r) { return r.values.meanPct(); });
    builder.column({.title = Text::tr("Peak"), .kind = ColumnKind::Percent}, [](Entry r) { return r.values.peakPct; });
    builder.column({.title = Text::tr("Throttled"), .kind = ColumnKind::Minutes},
                   [isStaged](Entry r) { return isStaged(r) ? minutesOf(r.values.timeThrottled()) : kUnknown; });
    builder.column({.title = Text::tr("Incidents"), .kind = ColumnKind::Count}, [isStaged, range](Entry r) {
        const std::int64_t count =
            std::ranges::count_if(r.incidents, [&](const Incident& each) { return each.range.overlaps(range); });
        return isStaged(r) ? Value(count) : Value();
    });
    builder.column(
        {.title = Text::tr("Worst stage"), .kind = ColumnKind::Stage, .help = Text::tr("In the range.")},
        [isStaged](Entry r) { return isStaged(r) ? stageValue(r.values.worstStage()) : Text::tr("No data"); });
    Table table = builder.build();
    table.strip = [rows = builder.rows()](std::size_t row) { return std::span((*rows)[row].strip); };
    return table;
}

QStringList stateOfAllSentences(std::span<const CapacityOverview> overviews) {
    const auto namesAt = [&](Need need) {
        return namesWith(overviews, [need](const CapacityOverview& each) { return each.state.urgency == need; });
    };
    const auto about = [&](Need need, const QString& one, const QString& several) {
        return sentenceAbout(namesAt(need), overviews.size(), one, several);
    };
    const qsizetype unknown = namesAt(Need::Unknown).size();
    if (unknown == std::ssize(overviews))
        return {Text::tr("What is throttled now is not known: no capacity has current timepoints.")};
    QStringList sentences{about(Need::Throttled, Text::tr("%1 is throttled now."), Text::tr("%1 are throttled now.")),
                          about(Need::MayBeThrottled, Text::tr("%1 was throttled when its data ended."),
                                Text::tr("%1 were throttled when their data ended."))};
    if (sentences.join("").isEmpty())
        sentences << (unknown > 0 ? Text::tr("No capacity with current data is throttled.")
                                  : Text::tr("Nothing is throttled now."));
    sentences << about(Need::Warning, Text::tr("%1 is close to throttling, or pays overage."),
                       Text::tr("%1 are close to throttling, or pay overage."))
              << about(Need::Unknown, Text::tr("How %1 is doing is not known."),
                       Text::tr("How %1 are doing is not known."));
    if (overviews.front().capacity.simulated)
        sentences << Text::tr("These are simulations, so “now” is where they end.");
    sentences.removeAll(QString());
    return sentences;
}

QString rangeOfAllSentence(std::span<const CapacityOverview> overviews) {
    const QStringList throttled =
        namesWith(overviews, [](const CapacityOverview& each) { return each.values.timeThrottled() > 0s; });
    if (!throttled.isEmpty())
        return sentenceAbout(throttled, overviews.size(), Text::tr("%1 was throttled in this range."),
                             Text::tr("%1 were throttled in this range."));
    const bool isTold =
        std::ranges::any_of(overviews, [](const CapacityOverview& each) { return each.values.timeStaged() > 0s; });
    return isTold ? Text::tr("The data shows no throttling in this range.")
                  : Text::tr("No timepoints of this range tell whether anyone was throttled.");
}

Conclusion homeConclusion(std::span<const CapacityOverview> overviews, const QString& sinceLastVisit) {
    const QStringList states = stateOfAllSentences(overviews);
    QStringList sentences{states.front(), sinceLastVisit, rangeOfAllSentence(overviews)};
    sentences << states.mid(1);
    sentences.removeAll(QString());
    Conclusion conclusion{.headline = sentences.first(2).join(' ')};
    if (sentences.size() > 2)
        conclusion.points << sentences.mid(2).join(' ');
    return conclusion;
}

} // namespace headroom
