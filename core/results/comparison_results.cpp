#include "core/results/comparison_results.h"

#include "core/model/format.h"
#include "core/results/columns.h"

namespace headroom {
namespace {

/// The share of its period that a side's data accounts for, with pauses and idle time.
double recordedShareOf(const ComparedSide& side) {
    const RangeSummary& summary = side.summary;
    const Timepoints recorded = summary.range.within(side.capacity.span).length() - summary.lost;
    return 1.0 * recorded / summary.range.length();
}

QString loadSentence(const ComparedSides& sides, const QStringList& names) {
    constexpr double kSameLoadPct = 1;
    const double firstCu = sides[0].meanCu();
    const double secondCu = sides[1].meanCu();
    const QString figures =
        Text::tr("%1 CU on average against %2").arg(format::number(firstCu), format::number(secondCu));
    if (!isKnown(firstCu + secondCu))
        return Text::tr("Their loads cannot be compared, since one has no average.");
    const double changePct = percentOf(firstCu - secondCu, secondCu);
    if (!isKnown(changePct) || changePct >= 100)
        return Text::tr("%1 had more load than %2: %3.").arg(names[0], names[1], figures);
    if (std::abs(changePct) < kSameLoadPct)
        return Text::tr("%1 and %2 had the same load: %3.").arg(names[0], names[1], figures);
    const QString sentence =
        changePct > 0 ? Text::tr("%1 had %2% more load than %3: %4.") : Text::tr("%1 had %2% less load than %3: %4.");
    return sentence.arg(names[0], format::fixed(std::abs(changePct), 0), names[1], figures);
}

QString throttlingSentence(const ComparedSides& sides) {
    const double firstMinutes = sides[0].summary.throttledMinutes();
    const double secondMinutes = sides[1].summary.throttledMinutes();
    if (!isKnown(firstMinutes + secondMinutes))
        return {};
    if (firstMinutes + secondMinutes == 0)
        return Text::tr("Neither was throttled.");
    return Text::tr("It was throttled for %1 against %2.")
        .arg(format::duration(firstMinutes), format::duration(secondMinutes));
}

} // namespace

QString sideName(const ComparedSides& sides, std::size_t side, const QTimeZone& zone) {
    const QString& capacity = sides.at(side).capacity.name;
    QString period = format::range(sides.at(side).summary.range, zone);
    if (sides[0].capacity.id == sides[1].capacity.id)
        return period;
    return sides[0].summary.range == sides[1].summary.range ? capacity : Text::tr("%1, %2").arg(capacity, period);
}

Conclusion comparisonConclusion(const ComparedSides& sides, const QTimeZone& zone) {
    constexpr double kWholeShare = 0.95;
    constexpr double kLeastComparableShare = 0.5;
    const QStringList names{sideName(sides, 0, zone), sideName(sides, 1, zone)};
    const bool isOneCapacity = sides[0].capacity.id == sides[1].capacity.id;
    const QStringList briefNames{isOneCapacity ? Text::tr("This period") : names[0], names[1]};
    Conclusion conclusion{.headline = (loadSentence(sides, briefNames) + ' ' + throttlingSentence(sides)).trimmed()};
    for (qsizetype side = 0; side < names.size(); ++side) {
        const ComparedSide& one = sides.at(static_cast<std::size_t>(side));
        if (one.summary.windows() == 0)
            return {.headline = Text::tr("There are no timepoints for %1.").arg(names[side]),
                    .points = {Text::tr("Choose a range, a period or a capacity for which both have data.")}};
        const double share = recordedShareOf(one);
        if (share < kLeastComparableShare)
            conclusion.headline = Text::tr("There is too little data for a fair comparison.");
        if (share < kWholeShare)
            conclusion.points << Text::tr("The data covers only %1 of the time for %2: its sums are short, and its "
                                          "average is of that time alone.")
                                     .arg(format::percent(100 * share), names[side]);
        if (one.summary.paused > 0s)
            conclusion.points << Text::tr("The average for %1 leaves out a pause of %2.")
                                     .arg(names[side], format::duration(one.summary.paused));
    }
    return conclusion;
}

Table comparisonTable(const ComparedSides& sides, const QTimeZone& zone) {
    using Entry = const ComparedSide&;
    TableBuilder builder(std::vector(sides.begin(), sides.end()));
    builder.column({.title = Text::tr("Line")},
                   [rows = builder.rows()](Entry r) { return &r == &rows->front() ? Text::tr("A") : Text::tr("B"); });
    builder.column({.title = Text::tr("Capacity")}, [](Entry r) { return r.capacity.name; });
    builder.linksTo([](Entry r) { return Link{.capacityId = r.capacity.id, .range = r.summary.range}; });
    builder.column({.title = Text::tr("Period")}, [zone](Entry r) { return format::range(r.summary.range, zone); });
    builder.column({.title = Text::tr("Average CU"),
                    .kind = ColumnKind::Number,
                    .help = Text::tr("In use while it ran, whatever its SKU.")},
                   [](Entry r) { return r.meanCu(); });
    builder.column({.title = Text::tr("Used, CU-s"), .kind = ColumnKind::Number},
                   [](Entry r) { return toCuS(r.summary.usedCuMs()); });
    builder.column(
        {.title = Text::tr("Average"), .kind = ColumnKind::Percent, .help = Text::tr("Of its own base capacity.")},
        [](Entry r) { return r.summary.values.meanPct(); });
    builder.column({.title = Text::tr("95th"),
                    .kind = ColumnKind::Percent,
                    .help = Text::tr("19 of 20 timepoints stay at or below it.")},
                   [](Entry r) { return r.percentile95Pct; });
    builder.column({.title = Text::tr("Peak"), .kind = ColumnKind::Percent},
                   [](Entry r) { return r.summary.values.peakPct; });
    builder.column({.title = Text::tr("Throttled"), .kind = ColumnKind::Minutes},
                   [](Entry r) { return r.summary.throttledMinutes(); });
    builder.column({.title = Text::tr("Incidents"), .kind = ColumnKind::Count}, [](Entry r) {
        return isKnown(r.summary.throttledMinutes()) ? Value(std::int64_t{std::ssize(r.summary.incidents)}) : Value();
    });
    return builder.build();
}

} // namespace headroom
