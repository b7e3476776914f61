#include "core/notify/alert_poster.h"

#include "core/model/format.h"
#include "core/model/text.h"
#include "core/notify/alert_card.h"
#include "core/notify/episode_log.h"
#include "core/results/cause_results.h"
#include "core/results/health_results.h"

#include <QFileInfo>
#include <QLockFile>

namespace headroom {
namespace {

/// What else a channel wants to know of throttling that has begun.
QStringList throttlingParagraphs(const History& history, Timepoint at, const StatusTerms& terms,
                                 const std::stop_token& stop) {
    const CapacityState state = stateOf(history, terms.now, terms.rules);
    const Prices prices = listPricesOf(history.capacity(), terms.defaultPrices);
    if (state.openIncident && state.openIncident->incident.range.contains(at))
        return QStringList{outageSentence(state, history.capacity(), terms.zone)} +
               outageDetails(Outage::of(history, state, prices, terms.withUsers, stop), prices, terms.zone);
    QStringList paragraphs;
    for (const IncidentFacts& facts : describeIncidents(history, TimeRange::of(at)))
        paragraphs << Text::tr("It was throttled for %1.").arg(format::range(facts.incident.range, terms.zone))
                   << causeHeadline(attribute(history, facts.incident, terms.withUsers, stop).causes);
    return paragraphs;
}

QJsonObject messageOfAlert(const History& history, const Alert& alert, const StatusTerms& terms,
                           const std::stop_token& stop) {
    QStringList paragraphs{
        Text::tr("%1 (%2)").arg(format::timepoint(alert.at, terms.zone), QString::fromUtf8(terms.zone.id())),
        alert.words()};
    if (alert.level == Health::Level::Throttling)
        paragraphs << throttlingParagraphs(history, alert.at, terms, stop);
    if (alert.level == Health::Level::Unknown) {
        if (const CapacityState state = stateOf(history, terms.now, terms.rules); state.needsAction())
            paragraphs << outageSentence(state, history.capacity(), terms.zone);
    }
    constexpr qsizetype kLongestName = 200;
    return cardMessage(Text::tr("%1: %2").arg(shortened(alert.capacity, kLongestName), alert.title), alert.level,
                       paragraphs);
}

void collectAlerts(const History& history, const StatusTerms& terms, Outbox& outbox, const std::stop_token& stop) {
    const Capacity& capacity = history.capacity();
    StatusTerms withoutUsers = terms;
    withoutUsers.withUsers = false;
    EpisodeLog log(outbox.logs().value(capacity.id).toObject());
    for (const Alert& alert : alertsOf(log.update(history, terms.now, terms.rules), capacity)) {
        std::optional<QJsonObject> namingUsers;
        if (terms.withUsers)
            namingUsers = messageOfAlert(history, alert, terms, stop);
        outbox.add(terms.now, messageOfAlert(history, alert, withoutUsers, stop), namingUsers);
    }
    outbox.logs().insert(capacity.id, log.toJson());
}

/// Data that stopped coming some hours ago is news too.
bool isWorthWatching(const Capacity& capacity, const StatusTerms& terms) {
    AlertRules rules = terms.rules;
    rules.staleAfter = std::max<std::chrono::minutes>(rules.staleAfter, 24h);
    return mayRaiseAlerts(capacity, terms.now, rules);
}

} // namespace

QString postingSentence(const PostingOutcome& outcome) {
    QStringList sentences;
    if (outcome.posted > 0)
        sentences << format::counted(outcome.posted, Text::tr("Posted %1 alert."), Text::tr("Posted %1 alerts."));
    sentences << outcome.problem;
    if (outcome.waiting > 0)
        sentences << format::counted(outcome.waiting, Text::tr("%1 alert waits, and will be tried again."),
                                     Text::tr("%1 alerts wait, and will be tried again."));
    if (outcome.givenUp > 0)
        sentences << format::counted(outcome.givenUp, Text::tr("%1 alert was given up, and may not have arrived."),
                                     Text::tr("%1 alerts were given up, and may not have arrived."));
    sentences.removeAll(QString());
    return sentences.join(' ');
}

PostingOutcome postAlerts(Store& store, std::span<const Capacity> capacities, SpikePolicy policy,
                          const StatusTerms& terms, const Webhook& webhook, const std::stop_token& stop) {
    const QString name = QFileInfo(store.path()).canonicalFilePath() + "-alerts-" + webhook.fingerprint();
    // Whoever holds it posts. What this run would have added is found by the next.
    QLockFile lock(name + ".lock");
    lock.setStaleLockTime(0);
    if (!lock.tryLock(0))
        return {.problem =
                    lock.error() == QLockFile::LockFailedError
                        ? QString()
                        : Text::tr("No file can be made beside the store, to remember which alerts were posted.")};
    Outbox outbox(name + ".json");
    {
        const Snapshot snapshot(store);
        for (const Capacity& capacity : store.capacities()) {
            const bool isWatched = outbox.logs().contains(capacity.id) || isWorthWatching(capacity, terms);
            if (isWatched && std::ranges::contains(capacities, capacity.id, &Capacity::id))
                collectAlerts(History(store, capacity, policy), terms, outbox, stop);
        }
    }
    return outbox.post(webhook, terms.now, terms.withUsers, stop);
}

} // namespace headroom
