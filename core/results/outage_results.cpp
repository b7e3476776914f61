#include "core/results/outage_results.h"

#include "core/model/format.h"
#include "core/results/capacity_results.h"
#include "core/results/cause_results.h"
#include "core/results/columns.h"
#include "core/results/health_results.h"
#include "core/results/recovery_results.h"

namespace headroom {
namespace {

using StateUrgency = CapacityState::Urgency;

QString nameOfUntoldState(const Health& health, const Capacity& capacity) {
    switch (health.situation) {
    case Health::Situation::NoWindows:
        return capacity.totalsSpan.empty() ? Text::tr("No timepoints") : Text::tr("Daily totals only");
    case Health::Situation::MaybePaused: return Text::tr("Pause or large job");
    case Health::Situation::InTheFuture: return Text::tr("Times in the future");
    case Health::Situation::Current: return Text::tr("Stage not known");
    default: return Text::tr("No data for %1").arg(format::duration(health.age));
    }
}

QString nameOfRest(const Health& health) {
    if (health.situation == Health::Situation::Paused)
        return Text::tr("Paused");
    if (health.situation == Health::Situation::Idle)
        return Text::tr("Idle, or no data");
    return health.situation == Health::Situation::Deleted ? Text::tr("Deleted") : Text::tr("Idle");
}

/// Nothing where it is not known or not in sight.
std::optional<Instant> expectedEndOf(const Outage& outage) {
    if (!outage.ways || !std::isfinite(outage.ways->minutesToEnd()))
        return std::nullopt;
    const std::chrono::minutes wait(std::llround(std::ceil(outage.ways->minutesToEnd())));
    return std::chrono::ceil<std::chrono::minutes>(outage.ways->forecast.window().start + wait);
}

/// Whether it should be over by now, though no data tells so yet.
bool isPastItsEnd(const Outage& outage) {
    const std::optional<Instant> end = expectedEndOf(outage);
    return end && *end < outage.capacity.span.end + outage.state.health.age;
}

bool hasNoEndInSight(const Outage& outage) {
    return outage.ways && std::isinf(outage.ways->minutesToEnd());
}

QString expectedEndLabel(const Outage& outage, const QTimeZone& zone) {
    if (const std::optional<Instant> end = expectedEndOf(outage))
        return (isPastItsEnd(outage) ? Text::tr("Was due by %1") : Text::tr("By %1"))
            .arg(format::shortTime(*end, zone));
    return hasNoEndInSight(outage) ? Text::tr("Not in sight") : Text::tr("Not known");
}

/// Empty unless refused reports open again before all throttling ends.
QString reopeningSentence(const RemedyOutcome& outcome, const Window& window) {
    const double minutes =
        std::max(outcome.minutesToClear[kInteractiveRejectionLine], outcome.minutesToClear[kBackgroundRejectionLine]);
    if (!(window.linePct[kInteractiveRejectionLine] > 100 && minutes < outcome.minutesToClearAll()))
        return {};
    return minutes == 0 ? Text::tr("Reports open again at once.")
                        : Text::tr("Reports open again within %1.").arg(format::duration(minutes));
}

/// Empty for one that does not help, or that this capacity does not have.
QString wayOutLine(const RecoveryOption& option, const WaysOut& ways, const Prices& prices) {
    const RemedyOutcome& outcome = option.with(ways.work);
    const double minutes = outcome.minutesToClearAll();
    if (option.remedy == Remedy::Wait || !std::isfinite(minutes))
        return {};
    const QString when =
        minutes == 0 ? Text::tr("ends it at once") : Text::tr("ends it within %1").arg(format::duration(minutes));
    const QString cost = isKnown(outcome.cost) ? Text::tr("for about %1").arg(prices.money(outcome.cost))
                                               : Text::tr("at a cost that is not known");
    QStringList sentences{Text::tr("- %1: %2, %3.").arg(remedyName(option), when, cost),
                          reopeningSentence(outcome, ways.forecast.window()),
                          sideEffectsOf(option, ways.work, ways.forecast)};
    sentences.removeAll(QString());
    return sentences.join(' ');
}

QString lastIncidentSentence(const CapacityOverview& overview, const QTimeZone& zone) {
    if (overview.incidents.empty())
        return {};
    return Text::tr("The last incident was %1.").arg(format::range(overview.incidents.back().range, zone));
}

QStringList statusLinesOf(const CapacityOverview& overview, const History& history, const StatusTerms& terms,
                          const std::stop_token& stop) {
    const Capacity& capacity = overview.capacity;
    const CapacityState& state = overview.state;
    if (!state.needsAction())
        return {Text::tr("%1: %2").arg(capacity.name, healthText(state.health)),
                lastIncidentSentence(overview, terms.zone)};
    const Prices prices = listPricesOf(capacity, terms.defaultPrices);
    const Outage outage = Outage::of(history, state, prices, terms.withUsers, stop);
    return QStringList{outageSentence(state, capacity, terms.zone), state.urgency == StateUrgency::Throttled
                                                                        ? stageEffectNow(state.stage)
                                                                        : stageEffect(state.stage)} +
           outageDetails(outage, prices, terms.zone);
}

QString asOfLine(const Capacity& capacity, const QTimeZone& zone) {
    if (capacity.span.empty())
        return {};
    const QString line = capacity.simulated ? Text::tr("Simulated data, up to %1. Times are in %2.")
                                            : Text::tr("The data reaches to %1. Times are in %2.");
    return line.arg(format::timepoint(capacity.span.end, zone), QString::fromUtf8(zone.id()));
}

} // namespace

QString stateName(const CapacityState& state, const Capacity& capacity) {
    switch (state.urgency) {
    case StateUrgency::AtRest: return nameOfRest(state.health);
    case StateUrgency::Unknown: return nameOfUntoldState(state.health, capacity);
    case StateUrgency::MayBeThrottled: return Text::tr("Throttled when last seen");
    case StateUrgency::Warning:
        return state.stage == Stage::PaidOverage ? stageName(state.stage) : Text::tr("Close to throttling");
    case StateUrgency::Fine:
    case StateUrgency::Throttled: break;
    }
    return stageName(state.stage);
}

Value stateValue(const CapacityState& state, const Capacity& capacity) {
    const bool isStage = state.urgency == StateUrgency::Fine || state.urgency == StateUrgency::Throttled;
    return isStage ? stageValue(state.stage) : stateName(state, capacity);
}

QString outageSentence(const CapacityState& state, const Capacity& capacity, const QTimeZone& zone) {
    const QString since = format::shortTime(state.throttledSince(), zone);
    const QString stage = stageName(state.stage).toLower();
    if (state.urgency == StateUrgency::Throttled)
        return Text::tr("%1 is throttled: %2. It is ongoing since %3.").arg(capacity.name, stage, since);
    return Text::tr("%1 was throttled when its data ended, %2 ago: %3. It was ongoing since %4.")
        .arg(capacity.name, format::duration(state.health.age), stage, since);
}

QString expectedEndSentence(const Outage& outage, const QTimeZone& zone) {
    if (const std::optional<Instant> end = expectedEndOf(outage)) {
        if (isPastItsEnd(outage))
            return Text::tr("It was due to end by %1. No data tells yet whether it did.")
                .arg(format::shortTime(*end, zone));
        const QString sentence = outage.ways.value().work == LoadForecast::NewWork::Usual
                                     ? Text::tr("Expected end: by %1, with the usual load.")
                                     : Text::tr("Expected end: by %1, if nothing new starts.");
        return sentence.arg(format::shortTime(*end, zone));
    }
    if (hasNoEndInSight(outage))
        return Text::tr("Expected end: not in sight, since this load may leave no room to pay off the carryforward.");
    if (outage.state.stage == Stage::SurgeProtection || outage.ways)
        return Text::tr("Expected end: not known, since the recovery setting of surge protection is not recorded.");
    return Text::tr("Expected end: not known, since the data does not tell the work that lies ahead.");
}

QStringList outageDetails(const Outage& outage, const Prices& prices, const QTimeZone& zone) {
    QStringList lines{outage.causes ? causeHeadline(*outage.causes)
                                    : Text::tr("The cause is not known yet, since no timepoints of it have come."),
                      expectedEndSentence(outage, zone)};
    if (!outage.ways || isPastItsEnd(outage))
        return lines;
    lines << Text::tr("Ways out, on top of what the capacity costs anyway:");
    for (const RecoveryOption& option : outage.ways->options)
        lines << wayOutLine(option, *outage.ways, prices);
    lines.removeAll(QString());
    return lines;
}

Table outageTable(std::vector<Outage> outages, std::size_t workedOut, const QTimeZone& zone) {
    struct Listed : Outage {
        bool isWorkedOut = false;
    };
    using Entry = const Listed&;
    std::vector<Listed> rows;
    rows.reserve(outages.size());
    for (Outage& outage : outages)
        rows.push_back({std::move(outage), rows.size() < workedOut});
    TableBuilder builder(std::move(rows));
    builder.column({.title = Text::tr("Capacity")}, [](Entry r) { return r.capacity.name; });
    builder.linksTo([](Entry r) {
        return r.state.openIncident ? linkTo(r.state.openIncident->incident, r.capacity.id)
                                    : Link{.capacityId = r.capacity.id};
    });
    builder.column({.title = Text::tr("Stage"), .kind = ColumnKind::Stage},
                   [](Entry r) { return stageValue(r.state.stage); });
    builder.column({.title = Text::tr("Status")}, [zone](Entry r) {
        const QString since = format::shortTime(r.state.throttledSince(), zone);
        if (r.state.urgency == StateUrgency::Throttled)
            return Text::tr("Ongoing since %1").arg(since);
        return Text::tr("Since %1; no data for %2").arg(since, format::duration(r.state.health.age));
    });
    builder.column(
        {.title = Text::tr("Expected end"), .help = Text::tr("If nothing is done, and the usual load goes on.")},
        [zone](Entry r) { return r.isWorkedOut ? expectedEndLabel(r, zone) : pendingText(); });
    builder.column({.title = Text::tr("Cause")}, [](Entry r) {
        if (r.causes)
            return causeLabel(*r.causes);
        return r.isWorkedOut ? Text::tr("Not known") : pendingText();
    });
    builder.linksTo([](Entry r) { return linkToCause(r.causes, r.capacity.id); });
    builder.column({.title = Text::tr("What to do"), .isDetail = true}, [](Entry) { return Text::tr("Ways out"); });
    builder.linksTo([](Entry r) { return Link{.to = Link::To::WaysOut, .capacityId = r.capacity.id}; });
    return builder.build();
}

QString statusText(std::span<const Capacity> capacities, const HistorySource& historyOf, const StatusTerms& terms,
                   const std::stop_token& stop) {
    const std::vector<CapacityOverview> all =
        overviewsOf(capacities, historyOf, {.range = {}, .now = terms.now, .rules = terms.rules}, stop);
    const std::span<const CapacityOverview> overviews = leadingOverviews(all);
    QStringList paragraphs;
    if (overviews.size() > 1)
        paragraphs << stateOfAllSentences(overviews).join(' ');
    for (const CapacityOverview& overview : overviews) {
        if (overviews.size() > 1 && overview.state.urgency < StateUrgency::Warning)
            continue;
        QStringList lines = statusLinesOf(overview, historyOf(overview.capacity), terms, stop);
        lines << asOfLine(overview.capacity, terms.zone);
        lines.removeAll(QString());
        std::ranges::transform(lines, lines.begin(), printable);
        paragraphs << lines.join('\n');
    }
    return paragraphs.join("\n\n");
}

} // namespace headroom
