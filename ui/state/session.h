#pragma once

#include "core/results/edits.h"
#include "core/results/outage_results.h"
#include "core/storage/store_editor.h"
#include "ui/state/capacity_states.h"
#include "ui/state/store_reader.h"
#include "ui/state/store_watch.h"
#include "ui/state/task_runner.h"
#include "ui/state/view_state.h"

namespace headroom {

/// An open store with the view on it, and the threads that read and write it. It notices what other programs write.
class Session : public QObject {
    Q_OBJECT

public:
    Session();

    /// In the background. Unless it succeeds, the session stays with the store that it had.
    void open(const QString& path, IfOlder ifOlder, const std::function<void(const Opening&)>& done) {
        watch_.open(path, ifOlder, done);
    }
    bool isOpen() const { return watch_.store() != nullptr; }
    QString path() const { return isOpen() ? watch_.store()->path() : QString(); }
    const std::vector<Capacity>& capacities() const { return capacities_; }
    /// The one in view or, while all are, those that count for the tenant.
    std::vector<Capacity> capacitiesInView() const;
    void refuseToOverwriteStore(const QString& path) const { watch_.store()->refuseToOverwrite(path); }
    /// Does nothing for an id that is not stored.
    void showCapacity(const QString& id);
    void showAllCapacities();
    /// In place of all capacities, the one that was shown before.
    void showLastCapacity();
    /// The first of them, unless one of them or all capacities are shown already.
    void showOneOf(const QStringList& ids);

    ViewState& view() { return view_; }
    CapacityStates& states() { return states_; }
    /// For what follows the pointer: frames and readouts.
    StoreReader& quickReader() { return quickReader_; }
    /// For what may take longer: tables and pictures.
    StoreReader& slowReader() { return slowReader_; }
    /// For alerts, which no long read may hold up.
    StoreReader& alertReader() { return alertReader_; }
    TaskRunner& tasks() { return tasks_; }
    /// For work that nobody is waiting for, which shows no progress.
    TaskRunner& chores() { return chores_; }
    /// For the Metrics app's sync, which can take many minutes and must not hold up other work.
    TaskRunner& appSyncs() { return appSyncs_; }
    /// For posts to a webhook, which may not answer.
    TaskRunner& posts() { return posts_; }
    void startTask(const QString& doing, TaskRunner::Work work);
    /// A task that makes one change, whole or not at all.
    void startEdit(const Edit& edit);
    /// Whether all background work has been delivered.
    bool isIdle() const;

    /// Reads the history that is in view: `read(const History&, stop_token)`. Without one, nothing is delivered.
    template <class Read, class Deliver>
    void readHistory(LatestRead& line, const Read& read, const Deliver& deliver) {
        const auto& capacity = view_.capacity();
        if (!capacity) {
            line.cancel();
            return;
        }
        line.request(
            [read, key = capacity->key, policy = view_.spikes()](Reading& reading, const std::stop_token& stop) {
                return read(reading.history(key, policy), stop);
            },
            deliver);
    }

signals:
    /// Another store; `storeChanged` follows.
    void opened();
    void storeChanged();
    void edited(const QString& done);
    void failed(const QString& message);

private:
    void adopt(const std::vector<Capacity>& capacities);
    void showLastOrFirst();

    std::vector<Capacity> capacities_;
    ViewState view_;
    StoreWatch watch_;
    StoreReader quickReader_;
    StoreReader slowReader_;
    StoreReader alertReader_;
    TaskRunner tasks_;
    TaskRunner chores_;
    TaskRunner appSyncs_;
    TaskRunner posts_;
    /// With the home page's reader, since both need every capacity's history.
    CapacityStates states_{slowReader_};
    QString lastCapacityId_;
};

/// For now, and without user names.
StatusTerms statusTermsOf(const ViewState& view);

/// Remembers what a view last read, so that it reads again only when that would give something else.
class ReadKey {
public:
    /// Returns whether the data, the spike policy, the zone, the theme or an argument differs from the last call.
    /// Only a view that shows money passes `prices`. Reservations are shared, so for it every capacity counts.
    bool update(Session& session, TimeRange range, const std::optional<Prices>& prices = {});
    void reset() { last_.reset(); }

private:
    struct Inputs {
        QString storePath;
        std::vector<Capacity> capacities;
        SpikePolicy spikes;
        QTimeZone zone;
        bool isDark = false;
        std::optional<Prices> prices;
        std::vector<Capacity> pricedCapacities;
        TimeRange range;

        bool operator==(const Inputs&) const = default;
    };

    std::optional<Inputs> last_;
};

} // namespace headroom
