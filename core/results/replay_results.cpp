#include "core/results/replay_results.h"

#include "core/model/error.h"
#include "core/model/format.h"
#include "core/planning/replay.h"
#include "core/results/columns.h"
#include "core/results/consumer_titles.h"
#include "core/results/summary_results.h"

namespace headroom {
namespace {

struct NamedPlay {
    QString name;
    PlayedRange played;
};

QStringList whatIfCaveats(const Change& change, const WhatIf& whatIf) {
    constexpr double kLeastPctToMention = 1;
    constexpr double kModelTolerance = 0.05;
    QStringList caveats;
    if (whatIf.shifted == WhatIf::Shifted::Nothing)
        caveats << Text::tr("%1 has only interactive operations, so nothing is shifted.")
                       .arg(fullConsumerTitle(*change.target));
    if (whatIf.shifted == WhatIf::Shifted::AllButQueries)
        caveats << Text::tr("Only background operations are shifted. Users' queries stay when they were.");
    if (whatIf.unexplainedPct > kLeastPctToMention)
        caveats << Text::tr("%1 of the load is not explained by operations, and stays as it was.")
                       .arg(format::percent(whatIf.unexplainedPct));
    if (whatIf.before.rejected > 0)
        caveats << Text::tr("A rejected operation that now gets in costs what its item's others did on average.");
    const double recordedMinutes = whatIf.recordedThrottledMinutes;
    const double simulatedMinutes = whatIf.before.summary.throttledMinutes();
    if (std::abs(recordedMinutes - simulatedMinutes) > std::max(1.0, recordedMinutes * kModelTolerance))
        caveats << Text::tr("Both sides are simulated. Without the change, that gives %1 of throttling, where %2 was "
                            "recorded.")
                       .arg(format::duration(simulatedMinutes), format::duration(recordedMinutes));
    return caveats;
}

QStringList targetSentences(const Change& change) {
    if (!change.target)
        return {};
    const QString target = fullConsumerTitle(*change.target);
    if (change.costFactor == 0)
        return {Text::tr("%1 is removed.").arg(target)};
    QStringList sentences;
    if (change.costFactor != 1)
        sentences << Text::tr("%1 costs %2 of what it did.").arg(target, format::percent(100 * change.costFactor));
    const QString shift = format::duration(std::abs(static_cast<double>(change.shift.count())));
    if (change.shift > 0min)
        sentences << Text::tr("The scheduled work of %1 starts %2 later.").arg(target, shift);
    if (change.shift < 0min)
        sentences << Text::tr("The scheduled work of %1 starts %2 earlier.").arg(target, shift);
    return sentences;
}

QString nothingToChangeText() {
    return Text::tr("No operations are stored for this range. Import Operation events to change the past; "
                    "Replay and Right-size work without them.");
}

} // namespace

Table comparisonTable(const Comparison& compared, const Prices& prices) {
    using Entry = const NamedPlay&;
    std::vector<NamedPlay> rows{{compared.name, compared.played}};
    if (!compared.otherName.isEmpty())
        rows.push_back({compared.otherName, compared.other});
    TableBuilder builder(std::move(rows));
    builder.column({.title = Text::tr("Run")}, [](Entry r) { return r.name; });
    builder.column({.title = Text::tr("Incidents"), .kind = ColumnKind::Count}, [](Entry r) {
        const RangeSummary& summary = r.played.summary;
        return isKnown(summary.throttledMinutes()) ? static_cast<double>(summary.incidents.size()) : kUnknown;
    });
    builder.column({.title = Text::tr("Throttled"), .kind = ColumnKind::Minutes},
                   [](Entry r) { return r.played.summary.throttledMinutes(); });
    builder.column({.title = Text::tr("Peak carryforward"), .kind = ColumnKind::Minutes},
                   [](Entry r) { return r.played.summary.peakDebtMinutes(); });
    if (isKnown(compared.played.rejected)) {
        builder.column({.title = Text::tr("Rejected"), .kind = ColumnKind::Count, .help = Text::tr("Operations.")},
                       [](Entry r) { return r.played.rejected; });
        builder.column({.title = Text::tr("Delayed"), .kind = ColumnKind::Count, .help = Text::tr("Operations.")},
                       [](Entry r) { return r.played.delayed; });
    }
    builder.column(listPriceColumn(prices),
                   [prices](Entry r) { return prices.ofUsage(r.played.summary.values.usedCuMs); });
    builder.column(inMoney({.title = Text::tr("Extra bills"),
                            .kind = ColumnKind::Money,
                            .help = Text::tr("What pauses and capacity overage bill on top of the SKU.")},
                           prices),
                   [prices](Entry r) { return r.played.extraBills(prices); });
    return builder.build();
}

Comparison compareReplay(const History& history, TimeRange range, const PlanChoices& plan, int width,
                         const std::stop_token& stop) {
    const double baseCu = replaySizeCu(history.capacity(), plan);
    return {.name = fabricSkuName(baseCu),
            .played = replayedRange(history, range, baseCu, width, stop),
            .otherName = Text::tr("Recorded"),
            .other = playedRangeOf(history, range, width)};
}

Conclusion replayConclusion(const History& history, const Comparison& compared, const QTimeZone& zone) {
    return {.headline = Text::tr("On %1: %2").arg(compared.name, verdictOf(compared.played.summary, zone)),
            .points = replayCaveats(replayLimitsOf(history, compared.other.summary))};
}

QStringList replayCaveats(const ReplayLimits& limits) {
    QStringList caveats;
    if (limits.rejecting > 0s)
        caveats << Text::tr("Work was rejected for %1, so the true demand was higher.")
                       .arg(format::duration(limits.rejecting));
    if (limits.openingDebtCuMs > 0)
        caveats << Text::tr("The history opens with a carryforward of %1 that was run up on %2. Larger SKUs start "
                            "without it.")
                       .arg(format::cuHours(limits.openingDebtCuMs), limits.openingSku);
    if (limits.lostBesideOverload > 0s)
        caveats << Text::tr("%1 of data is missing around overloads, so the true peaks may have been higher.")
                       .arg(format::duration(limits.lostBesideOverload));
    if (limits.hasSuspectedSpike)
        caveats << Text::tr("A timepoint that may be a pause or a very large job is left out.");
    if (limits.hasPeaksOnly)
        caveats << Text::tr("Rows that hold only the peak of every 6 minutes are left out. Export with a date filter.");
    if (limits.lacksLines)
        caveats << Text::tr(
            "This data has no throttling percentages. Import Summary events or the Metrics app's throttling chart.");
    if (limits.isDerived)
        caveats << derivedNote();
    return caveats;
}

WhatIf requireWhatIf(const History& history, TimeRange range, const Change& change, int width,
                     const std::stop_token& stop) {
    std::optional<WhatIf> whatIf = changeThePast(history, range, change, width, stop);
    if (!whatIf)
        throw Error(nothingToChangeText());
    return std::move(*whatIf);
}

Conclusion changePrompt(const History& history, TimeRange range, const std::stop_token& stop) {
    if (!canChangeThePast(history, range, stop))
        return {.headline = nothingToChangeText()};
    return {.headline = Text::tr("Choose something to remove, scale or shift, or switch on a protection.")};
}

QString describe(const Change& change) {
    QStringList sentences = targetSentences(change);
    if (change.surgeProtection)
        sentences << Text::tr("Surge protection is on.");
    if (change.paidOverageLimitCuMs)
        sentences << Text::tr("Capacity overage is on.");
    return sentences.isEmpty() ? Text::tr("Nothing is changed.") : sentences.join(' ');
}

Comparison comparisonOf(const WhatIf& whatIf) {
    return {.name = Text::tr("After"), .played = whatIf.after, .otherName = Text::tr("Before"), .other = whatIf.before};
}

QString differenceOf(const PlayedRange& before, const PlayedRange& after, const Prices& prices) {
    const QString timeBefore = format::duration(before.summary.values.timeThrottled());
    const QString timeAfter = format::duration(after.summary.values.timeThrottled());
    const QString billsBefore = prices.money(before.extraBills(prices));
    const QString billsAfter = prices.money(after.extraBills(prices));
    QStringList sentences;
    if (timeBefore == timeAfter)
        sentences << Text::tr("Throttling stays at %1.").arg(timeAfter);
    else
        sentences << Text::tr("Throttling goes from %1 to %2.").arg(timeBefore, timeAfter);
    if (std::abs(before.rejected - after.rejected) > 0)
        sentences << Text::tr("Rejected operations go from %1 to %2.")
                         .arg(format::number(before.rejected), format::number(after.rejected));
    if (billsBefore != billsAfter)
        sentences << Text::tr("Extra bills go from %1 to %2.").arg(billsBefore, billsAfter);
    return sentences.join(' ');
}

Conclusion whatIfConclusion(const Change& change, const WhatIf& whatIf, const Prices& prices) {
    return {.headline = describe(change) + ' ' + differenceOf(whatIf.before, whatIf.after, prices),
            .points = whatIfCaveats(change, whatIf)};
}

} // namespace headroom
