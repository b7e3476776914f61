#include "core/notify/outbox.h"

#include "core/output/safe_file.h"
#include "core/platform/files.h"

#include <QFile>
#include <QJsonDocument>

namespace headroom {
namespace {

constexpr auto kLongestWaitingAlert = 24h;
/// Each of them may have been shown in the channel.
constexpr int kMostUnansweredPosts = 2;

bool isWorthPosting(const QJsonObject& entry, Instant now) {
    return now - instantAt(entry["madeMs"].toInteger()) <= kLongestWaitingAlert &&
           entry["unanswered"].toInt() < kMostUnansweredPosts;
}

std::optional<PostFailure> tryToPost(const Webhook& webhook, const QJsonObject& message, const std::stop_token& stop) {
    try {
        webhook.post(message, stop);
    } catch (const PostFailure& failure) {
        return failure;
    }
    return std::nullopt;
}

} // namespace

Outbox::Outbox(QString path) : path_(std::move(path)) {
    if (QFile file(path_); file.open(QIODevice::ReadOnly))
        saved_ = QJsonDocument::fromJson(file.readAll()).object();
    logs_ = saved_.value("capacities").toObject();
    waiting_ = saved_.value("waiting").toArray();
}

void Outbox::add(Instant now, const QJsonObject& message, const std::optional<QJsonObject>& namingUsers) {
    QJsonObject entry{{"madeMs", qint64{epochMs(now)}}, {"message", message}};
    if (namingUsers)
        entry.insert("namingUsers", *namingUsers);
    waiting_ << entry;
}

PostingOutcome Outbox::post(const Webhook& webhook, Instant now, bool withUsers, const std::stop_token& stop) {
    PostingOutcome outcome;
    for (qsizetype next = 0; next < waiting_.size();) {
        save();
        QJsonObject entry = waiting_.at(next).toObject();
        if (!isWorthPosting(entry, now)) {
            waiting_.removeAt(next);
            ++outcome.givenUp;
            continue;
        }
        const char* const wording = withUsers && entry.contains("namingUsers") ? "namingUsers" : "message";
        const std::optional<PostFailure> failure = tryToPost(webhook, entry.value(wording).toObject(), stop);
        if (!failure) {
            waiting_.removeAt(next);
            ++outcome.posted;
            continue;
        }
        outcome.problem = messageOf(*failure);
        if (failure->kind() == PostFailure::Kind::Unanswered) {
            entry.insert("unanswered", entry.value("unanswered").toInt() + 1);
            waiting_.replace(next, entry);
        }
        if (failure->kind() != PostFailure::Kind::Refused)
            break;
        ++next;
    }
    save();
    outcome.waiting = static_cast<int>(waiting_.size());
    return outcome;
}

void Outbox::save() {
    const QJsonObject all{{"capacities", logs_}, {"waiting", waiting_}};
    if (all == saved_)
        return;
    createPrivateFile(path_); // Like the store, it can name users.
    writeWholeFile(path_, QJsonDocument(all).toJson(QJsonDocument::Compact));
    makePrivate(path_); // Only on Unix does a file that is replaced keep its permissions.
    saved_ = all;
}

} // namespace headroom
