#include "core/notify/alert_poster.h"

#include "core/model/format.h"
#include "core/model/text.h"
#include "core/notify/alert_card.h"
#include "core/notify/episode_log.h"
#include "core/results/cause_results.h"
#include "core/results/health_results.h"
#include "core/storage/mark_table.h"

#include <QFileInfo>
#include <QJsonArray>
#include <QLockFile>

namespace headroom {
namespace {

const QString kPostingSource = "posted alerts";
constexpr auto kLongestWaitingAlert = 24h;

/// What else a channel wants to know of throttling that has begun.
QStringList throttlingParagraphs(const History& history, Timepoint at, const StatusTerms& terms,
                                 const std::stop_token& stop) {
    const CapacityState state = stateOf(history, terms.now, terms.rules);
    if (state.openIncident && state.openIncident->incident.range.contains(at))
        return QStringList{outageSentence(state, history.capacity(), terms.zone)} +
               outageDetails(Outage::of(history, state, terms.prices, terms.withUsers, stop), terms.prices, terms.zone);
    QStringList paragraphs;
    for (const IncidentFacts& facts : describeIncidents(history, TimeRange::of(at)))
        paragraphs << Text::tr("It was throttled for %1.").arg(format::range(facts.incident.range, terms.zone))
                   << Text::tr("Cause: %1")
                          .arg(causeHeadline(attribute(history, facts.incident, terms.withUsers, stop).causes));
    return paragraphs;
}

QJsonObject messageOfAlert(const History& history, const Alert& alert, const StatusTerms& terms,
                           const std::stop_token& stop) {
    QStringList paragraphs{
        Text::tr("%1 (%2)").arg(format::timepoint(alert.at, terms.zone), QString::fromUtf8(terms.zone.id())),
        alert.words()};
    if (alert.level == Health::Level::Throttling)
        paragraphs << throttlingParagraphs(history, alert.at, terms, stop);
    constexpr qsizetype kLongestName = 200;
    return cardMessage(Text::tr("%1: %2").arg(shortened(alert.capacity, kLongestName), alert.title), alert.level,
                       paragraphs);
}

/// What each capacity's log has seen, and the messages that are yet to be posted.
class Outbox {
public:
    Outbox(Store& store, std::stop_token stop) : store_(store), stop_(std::move(stop)) {
        const QJsonObject stored = markOf(store, kPostingSource);
        logs_ = stored["capacities"].toObject();
        waiting_ = stored["waiting"].toArray();
    }

    void collect(std::span<const Capacity> wanted, SpikePolicy policy, const StatusTerms& terms) {
        const Snapshot snapshot(store_);
        for (const Capacity& capacity : store_.capacities()) {
            const bool isWatched = logs_.contains(capacity.id) || mayRaiseAlerts(capacity, terms.now, terms.rules);
            if (!isWatched || !std::ranges::contains(wanted, capacity.id, &Capacity::id))
                continue;
            const History history(store_, capacity, policy);
            EpisodeLog log(logs_[capacity.id].toObject());
            for (const Alert& alert : alertsOf(log.update(history, terms.now, terms.rules), capacity))
                waiting_ << QJsonObject{{"madeMs", qint64{epochMs(terms.now)}},
                                        {"message", messageOfAlert(history, alert, terms, stop_)}};
            logs_[capacity.id] = log.toJson();
        }
    }

    /// In order, until one fails.
    PostingOutcome post(const Webhook& webhook, Instant now) {
        PostingOutcome outcome;
        save();
        while (!waiting_.isEmpty() && outcome.problem.isEmpty()) {
            const QJsonObject first = waiting_.first().toObject();
            if (now - instantAt(first["madeMs"].toInteger()) <= kLongestWaitingAlert)
                tryToPost(webhook, first["message"].toObject(), outcome);
            if (outcome.problem.isEmpty())
                waiting_.removeFirst();
            save();
        }
        outcome.waiting = static_cast<int>(waiting_.size());
        return outcome;
    }

private:
    void tryToPost(const Webhook& webhook, const QJsonObject& message, PostingOutcome& outcome) const {
        try {
            webhook.post(message, stop_);
            ++outcome.posted;
        } catch (const Cancelled&) {
            throw;
        } catch (const Error& failure) {
            outcome.problem = messageOf(failure);
        }
    }

    /// It takes the store's write lock only if something has changed.
    void save() {
        const QJsonObject mark{{"capacities", logs_}, {"waiting", waiting_}};
        if (mark != markOf(store_, kPostingSource))
            setMark(store_, kPostingSource, mark, stop_);
    }

    Store& store_;
    std::stop_token stop_;
    QJsonObject logs_;
    QJsonArray waiting_;
};

} // namespace

QString postingSentence(const PostingOutcome& outcome) {
    QStringList sentences;
    if (outcome.posted > 0)
        sentences << format::counted(outcome.posted, Text::tr("Posted %1 alert."), Text::tr("Posted %1 alerts."));
    sentences << outcome.problem;
    if (outcome.waiting > 0)
        sentences << format::counted(outcome.waiting, Text::tr("%1 alert waits, and will be tried again."),
                                     Text::tr("%1 alerts wait, and will be tried again."));
    return sentences.join(' ').trimmed();
}

PostingOutcome postAlerts(Store& store, std::span<const Capacity> capacities, SpikePolicy policy,
                          const StatusTerms& terms, const Webhook& webhook, const std::stop_token& stop) {
    if (store.isReadOnly())
        return {.problem = Text::tr("The store is read-only, so it cannot remember which alerts were posted.")};
    // Whoever holds it posts. What this run would have added is found by the next.
    QLockFile lock(QFileInfo(store.path()).canonicalFilePath() + "-posting.lock");
    lock.setStaleLockTime(0);
    if (!lock.tryLock(0))
        return {.problem = lock.error() == QLockFile::LockFailedError
                               ? QString()
                               : Text::tr("No lock file can be made beside the store.")};
    Outbox outbox(store, stop);
    outbox.collect(capacities, policy, terms);
    return outbox.post(webhook, terms.now);
}

} // namespace headroom
