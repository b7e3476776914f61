#include "core/results/summary_results.h"

#include "core/history/health.h"
#include "core/model/error.h"
#include "core/model/format.h"
#include "core/results/columns.h"
#include "core/results/key_figures.h"

namespace headroom {
namespace {

QString worstSentence(const Incident& worst, const QTimeZone& zone) {
    QString sentence;
    switch (worst.worstStage) {
    case Stage::BackgroundRejection: sentence = Text::tr("At worst, all new work was rejected for %1 from %2."); break;
    case Stage::InteractiveRejection: sentence = Text::tr("At worst, reports were rejected for %1 from %2."); break;
    case Stage::InteractiveDelay: sentence = Text::tr("Reports were delayed for %1 from %2."); break;
    default: sentence = Text::tr("Background jobs were rejected for %1 from %2."); break;
    }
    return sentence.arg(format::duration(worst.timeInWorst), format::shortTime(worst.worstSince, zone));
}

QStringList throttlingSentences(const RangeSummary& summary, const QTimeZone& zone) {
    const Aggregate& values = summary.values;
    if (const Incident* worst = summary.worstIncident()) {
        const QString time = format::duration(values.timeThrottled());
        if (summary.incidents.size() == 1)
            return {Text::tr("Throttled for %1 in one incident.").arg(time), worstSentence(*worst, zone)};
        return {Text::tr("Throttled for %1 in %2 incidents.").arg(time, format::count(std::ssize(summary.incidents))),
                worstSentence(*worst, zone)};
    }
    if (summary.suspectedSpikes > 0 && summary.spikesHidden)
        return {Text::tr("Whether anyone was throttled is not certain.")};
    const QString none =
        summary.hasBlindSpot() ? Text::tr("No throttling was recorded") : Text::tr("Nobody was throttled");
    if (const Timepoints billed = values.timeIn(Stage::PaidOverage); billed > 0s)
        return {Text::tr("%1, but capacity overage was billed for %2.").arg(none, format::duration(billed))};
    QStringList sentences{none + '.'};
    if (const Timepoints inDebt = values.timeIn(Stage::OverageProtection); inDebt > 0s)
        sentences
            << Text::tr("There was carryforward for %1, which users do not notice.").arg(format::duration(inDebt));
    return sentences;
}

QString emptyRangeSentence(const RangeSummary& summary) {
    if (summary.lost == 0s && summary.paused > 0s)
        return Text::tr("The capacity was paused in this range.");
    if (summary.lost == 0s && summary.idle > 0s)
        return Text::tr("The capacity was idle in this range.");
    return Text::tr("Nothing was recorded in this range.");
}

void addKeyFigure(TableBuilder<RangeSummary>& builder, const KeyFigure& figure) {
    builder.column(
        {.title = figure.title, .help = figure.help, .key = figure.key},
        [text = figure.text](const RangeSummary&) { return text; },
        [value = figure.value](const RangeSummary&) { return value; });
}

} // namespace

QString derivedNote() {
    return Text::tr("Timepoints here are derived from operations, not recorded.");
}

QString verdictOf(const RangeSummary& summary, const Capacity& capacity, const QTimeZone& zone) {
    if (capacity.hasOnlyTotalsIn(summary.range))
        return Text::tr("This period has only daily totals. They show who used the capacity, but not whether anyone "
                        "was throttled.");
    if (capacity.span.empty())
        return Text::tr("This capacity has no timepoints yet. Import its Summary events or its utilization chart.");
    if (!summary.endsThrottled)
        return verdictOf(summary, zone);
    const QString ongoing = isCurrent(capacity, currentInstant())
                                ? Text::tr("Throttling is ongoing.")
                                : Text::tr("Throttling was ongoing when the data ended.");
    return ongoing + ' ' + verdictOf(summary, zone);
}

QString verdictOf(const RangeSummary& summary, const QTimeZone& zone) {
    if (summary.windows() == 0 && summary.incidents.empty())
        return emptyRangeSentence(summary);
    if (!isKnown(summary.throttledMinutes()))
        return Text::tr(
            "Whether anyone was throttled is unknown: this data has no throttling percentages or State events.");
    QStringList sentences = throttlingSentences(summary, zone);
    if (summary.suspectedSpikes > 0 && summary.spikesHidden)
        sentences << format::counted(summary.suspectedSpikes,
                                     Text::tr("%1 hidden timepoint may be a pause or a very large job."),
                                     Text::tr("%1 hidden timepoints may be pauses or very large jobs."));
    if (summary.derived)
        sentences << derivedNote();
    if (summary.cutsIncident)
        sentences << Text::tr("Throttling goes on outside this range.");
    if (summary.hasUnrecordedEnd && !summary.incidents.empty())
        sentences << Text::tr("The end of the throttling was not recorded, and is worked out from the load.");
    if (summary.hasBlindSpot())
        sentences << Text::tr("For %1 the data cannot tell.").arg(format::duration(summary.timeUntold()));
    return sentences.join(' ');
}

Table summaryRecord(const RangeSummary& summary) {
    using Entry = const RangeSummary&;
    TableBuilder builder(std::vector{summary});
    builder.column({.title = Text::tr("Timepoints"), .kind = ColumnKind::Count, .key = "windows"},
                   [](Entry r) { return r.windows(); });
    addKeyFigure(builder, coverageFigure(summary));
    addKeyFigure(builder, averageFigure(summary));
    addKeyFigure(builder, peakFigure(summary, QTimeZone::utc()));
    addKeyFigure(builder, throttledFigure(summary));
    builder.column({.title = Text::tr("Pause spikes"), .kind = ColumnKind::Count, .key = "pause_spikes"},
                   [](Entry r) { return r.pauseSpikes; });
    builder.column({.title = Text::tr("Peak at"), .kind = ColumnKind::Time, .key = "peak_at"},
                   [](Entry r) { return isKnown(r.values.peakPct) ? Value(Instant(r.values.peakAt)) : Value(); });
    builder.column({.title = Text::tr("Average with idle time"),
                    .kind = ColumnKind::Percent,
                    .key = "running_mean_utilization_pct"},
                   [](Entry r) { return r.runningMeanPct(); });
    builder.column({.title = Text::tr("Used, CU-s"), .kind = ColumnKind::Number, .key = "used_cu_s"},
                   [](Entry r) { return toCuS(r.usedCuMs()); });
    addKeyFigure(builder, peakCarryforwardFigure(summary, DebtUnit::CuSeconds));
    builder.column({.title = Text::tr("Missing"), .kind = ColumnKind::Minutes, .key = "lost_minutes"},
                   [](Entry r) { return minutesOf(r.lost); });
    builder.column({.title = Text::tr("Idle"), .kind = ColumnKind::Minutes, .key = "idle_minutes"},
                   [](Entry r) { return minutesOf(r.idle); });
    builder.column({.title = Text::tr("Paused"), .kind = ColumnKind::Minutes, .key = "paused_minutes"},
                   [](Entry r) { return minutesOf(r.paused); });
    builder.column({.key = "derived"}, [](Entry r) { return r.derived; });
    builder.column({.key = "suspected_pause_spikes"}, [](Entry r) { return r.suspectedSpikes; });
    return builder.build();
}

QStringList summaryNotes(const RangeSummary& summary, const Capacity& capacity) {
    QStringList notes;
    if (summary.values.peaksOnly > 0)
        notes << Text::tr("Rows that hold only the peak of every 6 minutes are kept out of the average.");
    if (canAutoscale(capacity.sku))
        notes << Text::tr("Percentages are of the base capacity: Fabric does not report what Autoscale adds.");
    return notes;
}

QString coverageText(const RangeSummary& summary) {
    return Text::tr("The data accounts for %1 of the running time, in %2 timepoints of 30 seconds. Missing: %3. "
                    "Paused: %4. Idle: %5.")
        .arg(format::percent(summary.coveragePct()), format::count(summary.windows()), format::duration(summary.lost),
             format::duration(summary.paused), format::duration(summary.idle));
}

} // namespace headroom
