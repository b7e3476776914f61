#pragma once

#include "core/billing/accounts.h"
#include "core/model/progress.h"
#include "ui/state/session.h"

#include <QLabel>
#include <QProgressBar>
#include <QPushButton>
#include <QTimer>

#include <mutex>

namespace headroom {

/// Reads what may take seconds, such as a plan or the bill of all capacities. It is a row that shows only while that
/// takes more than a moment, with the progress and a button to cancel.
class AccountsRead : public QWidget {
    Q_OBJECT

public:
    explicit AccountsRead(Session& session);

    /// `read(const Accounts&, const WorkHooks&)` runs in the background, and `deliver` gets its result.
    template <class Read, class Deliver>
    void request(const Read& read, const Deliver& deliver) {
        const ViewState& view = session_.view();
        line_.request(
            [read, progress = begin(), policy = view.spikes(), prices = view.defaultPrices(),
             zone = view.look().zone](Reading& reading, const std::stop_token& stop) {
                return read(Accounts::of(reading.store(), reading.source(policy), prices, zone),
                            WorkHooks{.progress = progress, .stop = stop});
            },
            [this, deliver](auto&& result) {
                end();
                deliver(std::forward<decltype(result)>(result));
            });
    }

    /// Gives up what is being read, as when its page is left.
    void drop();

signals:
    /// What was last requested will not come.
    void dropped();
    void wantedAgain();

private:
    struct Progress {
        std::mutex mutex;
        QString doing;
        double done = kUnknownShare;
    };

    ProgressSink begin();
    void end();
    void follow();
    void cancelOrRepeat();

    Session& session_;
    QLabel* doing_;
    QProgressBar* bar_;
    QPushButton* button_;
    QTimer timer_;
    std::shared_ptr<Progress> progress_;
    LatestRead line_;
};

} // namespace headroom
