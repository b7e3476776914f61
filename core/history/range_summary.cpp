#include "core/history/range_summary.h"

#include "core/model/format.h"

namespace headroom {
namespace {

QString worstClause(const Incident& worst, const QTimeZone& zone) {
    const QString length = format::duration(worst.timeInWorst);
    const QString since = format::shortTime(worst.worstSince, zone);
    switch (worst.worstStage) {
    case Stage::BackgroundRejection: return Text::tr("all new work was refused for %1 from %2").arg(length, since);
    case Stage::InteractiveRejection: return Text::tr("reports were refused for %1 from %2").arg(length, since);
    case Stage::InteractiveDelay: return Text::tr("reports were delayed for %1 from %2").arg(length, since);
    default: return Text::tr("background jobs were refused for %1 from %2").arg(length, since);
    }
}

QString throttlingVerdict(const RangeSummary& summary, const QTimeZone& zone) {
    const Aggregate& values = summary.values;
    if (const Incident* worst = summary.worstIncident()) {
        const QString time = format::duration(values.timeThrottled());
        if (summary.incidents.size() == 1)
            return Text::tr("Throttled for %1 in one incident: %2.").arg(time, worstClause(*worst, zone));
        return Text::tr("Throttled for %1 in %2 incidents. In the worst, %3.")
            .arg(time, format::count(std::ssize(summary.incidents)), worstClause(*worst, zone));
    }
    if (const Timepoints paid = values.timeIn(Stage::PaidOverage); paid > 0s)
        return Text::tr("Nobody was throttled, but paid overage was billed for %1.").arg(format::duration(paid));
    if (const Timepoints inDebt = values.timeIn(Stage::OverageProtection); inDebt > 0s)
        return Text::tr("Nobody was throttled. The capacity was in debt for %1, which users do not notice.")
            .arg(format::duration(inDebt));
    return Text::tr("Nobody was throttled.");
}

} // namespace

double RangeSummary::coveragePct() const {
    const auto accounted = static_cast<double>(windows() + idle.count());
    return percentOf(accounted, accounted + lost.count());
}

double RangeSummary::runningMeanPct() const {
    const std::int32_t running = values.averaged + idle.count();
    return running > 0 && values.peaksOnly == 0 ? values.utilizationSumPct / running : kUnknown;
}

double RangeSummary::throttledMinutes() const {
    return values.timeStaged() > 0s ? minutesOf(values.timeThrottled()) : kUnknown;
}

const Incident* RangeSummary::worstIncident() const {
    const auto worst = std::ranges::min_element(incidents, &Incident::worseThan);
    return worst == incidents.end() ? nullptr : &*worst;
}

RangeSummary summarize(const History& history, TimeRange range) {
    RangeSummary summary;
    summary.range = range;
    summary.values = history.aggregate(range);
    const std::vector<SeriesRow> spikes = history.spikesIn(range);
    summary.pauseSpikes = std::ssize(spikes);
    summary.suspectedSpikes = std::ranges::count(spikes, Spike::Suspected, &SeriesRow::spike);
    summary.hasUnrecordedEnd = !history.lifecycle().unrecordedEndsIn(range.within(history.capacity().span)).empty();
    summary.spikesHidden = history.policy().hide;
    summary.derived = history.lifecycle().isDerivedIn(range);
    summary.incidents = incidentsIn(history.lifecycle().throttled, range);
    const Timepoints reach = kIncidentBreak + kOneTimepoint;
    summary.cutsIncident =
        !summary.incidents.empty() &&
        std::ranges::any_of(incidentsIn(history.lifecycle().throttled, {range.start - reach, range.end + reach}),
                            [&](const Incident& whole) {
                                return whole.range.overlaps(range) && whole.range.within(range) != whole.range;
                            });

    const auto timeOf = [&](GapKind kind) -> Timepoints& {
        return kind == GapKind::Lost ? summary.lost : kind == GapKind::Idle ? summary.idle : summary.paused;
    };
    const TimeRange judged = range.within(history.capacity().span);
    const Presence& presence = summary.values.presence;
    summary.lost = presence.lost;
    summary.idle = presence.idle;
    const bool any = presence.windows > 0;
    timeOf(history.gapKindAt(judged.start)) += TimeRange{judged.start, any ? presence.first : judged.end}.length();
    if (any)
        timeOf(presence.gapAfter()) += judged.last() - presence.last;
    for (const PauseGap& pause : history.lifecycle().pauseGapsIn(judged)) {
        const Timepoints length = pause.gap.range.within(judged).length();
        timeOf(pause.summarizedAs) -= length;
        timeOf(pause.gap.kind) += length;
    }
    return summary;
}

QString derivedNote() {
    return Text::tr("Windows here are derived from operations, not recorded.");
}

QString verdictOf(const RangeSummary& summary, const QTimeZone& zone) {
    if (summary.windows() == 0) {
        if (summary.paused > 0s && summary.lost == 0s)
            return Text::tr("The capacity was paused in this range.");
        return summary.idle > 0s && summary.lost == 0s ? Text::tr("The capacity was idle in this range.")
                                                       : Text::tr("Nothing was recorded in this range.");
    }
    if (!isKnown(summary.throttledMinutes()))
        return Text::tr("Whether anyone was throttled is unknown: this data has no threshold lines or State events.");
    QString verdict = throttlingVerdict(summary, zone);
    if (summary.derived)
        verdict += ' ' + derivedNote();
    if (summary.cutsIncident)
        verdict += ' ' + Text::tr("Throttling goes on outside this range.");
    if (summary.hasUnrecordedEnd && !summary.incidents.empty())
        verdict += ' ' + Text::tr("The end of the throttling was not recorded, and is worked out from the load.");
    if (summary.suspectedSpikes > 0 && summary.spikesHidden)
        verdict += ' ' + format::counted(summary.suspectedSpikes,
                                         Text::tr("%1 hidden timepoint may be a pause or a very large job."),
                                         Text::tr("%1 hidden timepoints may be pauses or very large jobs."));
    // A few lost windows cannot hide an incident worth a warning; a longer blind spot can.
    const Timepoints blind = summary.values.timeIn(Stage::Unknown) + summary.lost;
    if (blind > summary.values.timeStaged() / 20)
        verdict += ' ' + Text::tr("For %1 there is no data to tell.").arg(format::duration(blind));
    return verdict;
}

} // namespace headroom
