#include "ui/state/alert_posting.h"

#include "core/notify/alert_card.h"
#include "core/notify/alert_poster.h"
#include "core/settings/settings.h"

#include <QPointer>

namespace headroom {

AlertPosting::AlertPosting(Session& session) : session_(session) {
    connect(&session, &Session::storeChanged, this, &AlertPosting::post);
    // That comes every minute too.
    connect(&session.states(), &CapacityStates::changed, this, &AlertPosting::post);
    connect(&session.posts(), &TaskRunner::taskEnded, this, [this] { isPosting_ = false; });
    connect(&session.posts(), &TaskRunner::failed, this, [this](const QString& message) {
        if (!std::exchange(isFailing_, true))
            emit failed(message);
    });
}

void AlertPosting::post() {
    const settings::Posting posting = settings::posting(session_.path());
    if (posting.url.isEmpty() || std::exchange(isPosting_, true))
        return;
    StatusTerms terms = statusTermsOf(session_.view());
    terms.withUsers = posting.withUsers;
    const SpikePolicy policy{.limitPct = session_.view().spikes().limitPct};
    session_.posts().start(session_.path(), {}, [this, posting, terms, policy](const Task& task) {
        const PostingOutcome outcome =
            postAlerts(task.store, task.store.capacities(), policy, terms, Webhook(posting.url), task.stop);
        if (!outcome.problem.isEmpty() || outcome.givenUp > 0)
            throw Error(postingSentence(outcome));
        return [this] { isFailing_ = false; };
    });
}

void AlertPosting::sendTest(const QString& url, QObject* receiver,
                            const std::function<void(const QString&, bool)>& done) {
    session_.posts().start(session_.path(), {}, [url, done, alive = QPointer(receiver)](const Task& task) {
        QString problem;
        try {
            Webhook(url).post(testMessage(), task.stop);
        } catch (const Error& failure) {
            problem = messageOf(failure);
        }
        return [=] {
            if (alive)
                done(problem.isEmpty() ? tr("The webhook took the test. Look for it in the channel.") : problem,
                     !problem.isEmpty());
        };
    });
}

} // namespace headroom
