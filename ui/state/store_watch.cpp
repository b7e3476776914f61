#include "ui/state/store_watch.h"

#include "core/storage/store_file.h"

namespace headroom {

StoreWatch::StoreWatch() {
    // A file watcher would not do: Windows reports changes to a file that is held open only now and then.
    timer_.setInterval(1s);
    timer_.setTimerType(Qt::VeryCoarseTimer);
    connect(&timer_, &QTimer::timeout, this, [this] {
        if (isIdle())
            check([] {});
    });
}

StoreWatch::~StoreWatch() {
    ending_.request_stop();
}

void StoreWatch::open(const QString& path, IfOlder ifOlder, const std::function<void(const Opening&)>& done) {
    ++unfinished_;
    worker_.start([this, path, ifOlder, done] {
        worker_.reply([this, done, opening = openAndList(path, ifOlder)] {
            --unfinished_;
            done(opening);
        });
    });
}

void StoreWatch::check(const std::function<void()>& done) {
    ++unfinished_;
    worker_.start([this, done] {
        listIfChanged();
        worker_.reply([this, done] {
            --unfinished_;
            done();
        });
    });
}

Opening StoreWatch::openAndList(const QString& path, IfOlder ifOlder) {
    if (ifOlder == IfOlder::Decline && isOlderStore(path))
        return {.outcome = Opening::Outcome::NeedsUpgrade};
    try {
        const auto store =
            std::make_shared<Store>(path, Store::IfMissing::Create, WorkHooks{.stop = ending_.get_token()});
        const std::int64_t revision = store->revision();
        const std::vector<Capacity> capacities = store->capacities();
        watched_ = store;
        listedRevision_ = revision;
        isFailing_ = false;
        worker_.reply([this, store, capacities] {
            openStore_ = store;
            timer_.start();
            emit opened();
            emit listed(capacities);
        });
        return {.outcome = Opening::Outcome::Opened};
    } catch (const std::exception& error) {
        return {.outcome = Opening::Outcome::Failed, .problem = explain(error)};
    }
}

void StoreWatch::listIfChanged() {
    if (!watched_)
        return;
    try {
        const std::int64_t revision = watched_->revision();
        if (revision != listedRevision_)
            worker_.reply([this, capacities = watched_->capacities()] { emit listed(capacities); });
        listedRevision_ = revision;
        isFailing_ = false;
    } catch (const std::exception& error) {
        if (!isFailing_) // Once is enough, though it is tried again every second.
            worker_.reply([this, message = explain(error)] { emit failed(message); });
        isFailing_ = true;
    }
}

} // namespace headroom
