#pragma once

#include "core/storage/store.h"
#include "ui/state/worker.h"

#include <QTimer>

namespace headroom {

/// How an attempt to open a store ended.
struct Opening {
    enum class Outcome : std::uint8_t { Opened, NeedsUpgrade, Failed };

    Outcome outcome = Outcome::Opened;
    /// Why it failed.
    QString problem{};
};

/// What opening does with a store of an older format.
enum class IfOlder : std::uint8_t { Decline, Upgrade };

/// Opens a store and lists its capacities on a thread of its own, and lists them again whenever anyone has written.
class StoreWatch : public QObject {
    Q_OBJECT

public:
    StoreWatch();
    ~StoreWatch() override;
    StoreWatch(const StoreWatch&) = delete;
    StoreWatch& operator=(const StoreWatch&) = delete;

    /// Unless it succeeds, the watch stays with the store that it had. `done` comes after the signals.
    void open(const QString& path, IfOlder ifOlder, const std::function<void(const Opening&)>& done);
    /// Looks for changes now. `done` comes after `listed`, if there were any.
    void check(const std::function<void()>& done);
    /// Null until one is open. Its connection belongs to the watch's thread.
    const Store* store() const { return openStore_.get(); }
    bool isIdle() const { return unfinished_ == 0; }

signals:
    /// `listed` follows.
    void opened();
    void listed(const std::vector<headroom::Capacity>& capacities);
    void failed(const QString& message);

private:
    // These two run on the worker's thread.
    Opening openAndList(const QString& path, IfOlder ifOlder);
    void listIfChanged();

    std::shared_ptr<const Store> openStore_;
    int unfinished_ = 0;
    QTimer timer_;
    std::stop_source ending_;

    // Used by the worker's thread only.
    std::shared_ptr<Store> watched_;
    std::int64_t listedRevision_ = 0;
    bool isFailing_ = false;

    Worker worker_;
};

} // namespace headroom
