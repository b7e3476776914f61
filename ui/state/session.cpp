#include "ui/state/session.h"

namespace headroom {

Session::Session() {
    // A file watcher would not do: Windows reports changes to a file that is held open only now and then.
    watch_.setInterval(1s);
    watch_.setTimerType(Qt::VeryCoarseTimer);
    connect(&watch_, &QTimer::timeout, this, &Session::noticeChanges);
    connect(&tasks_, &TaskRunner::taskEnded, this, &Session::noticeChanges);
    connect(&chores_, &TaskRunner::taskEnded, this, &Session::noticeChanges);
    connect(&tasks_, &TaskRunner::failed, this, &Session::failed);
    connect(&quickReader_, &StoreReader::failed, this, &Session::failed);
    connect(&slowReader_, &StoreReader::failed, this, &Session::failed);
}

void Session::open(const QString& path) {
    auto store = std::make_unique<Store>(path);
    const std::int64_t revision = store->revision();
    auto capacities = store->capacities();
    store_ = std::move(store);
    revision_ = revision;
    quickReader_.open(store_->path());
    slowReader_.open(store_->path());
    watch_.start();
    emit opened();
    adopt(std::move(capacities));
}

void Session::noticeChanges() {
    try {
        if (const std::int64_t revision = store_->revision(); revision != std::exchange(revision_, revision))
            adopt(store_->capacities());
    } catch (const std::exception& error) {
        watch_.stop();
        emit failed(explain(error));
    }
}

void Session::adopt(std::vector<Capacity> capacities) {
    capacities_ = std::move(capacities);
    ++generation_;
    const auto& shown = view_.capacity();
    auto next = std::ranges::find(capacities_, shown ? shown->id : QString(), &Capacity::id);
    if (next == capacities_.end())
        next = capacities_.begin();
    view_.setCapacity(next == capacities_.end() ? std::nullopt : std::optional(*next));
    emit storeChanged();
}

void Session::showCapacity(const QString& id) {
    const auto found = std::ranges::find(capacities_, id, &Capacity::id);
    if (found != capacities_.end() && *found != view_.capacity())
        view_.setCapacity(*found);
}

void Session::startTask(const QString& doing, TaskRunner::Work work) {
    if (isOpen())
        tasks_.start(path(), doing, std::move(work));
    else
        emit failed(tr("No store is open. Choose File > Open store or File > New store first."));
}

void Session::startEdit(const QString& doing, const QString& done, const std::function<void(StoreEditor&)>& edit) {
    startTask(doing, [this, edit, done](const Task& task) {
        editStore(task.store, edit, task.stop);
        return [this, done] { emit edited(done); };
    });
}

bool ReadKey::update(Session& session, TimeRange range, const Prices& prices) {
    const ViewState& view = session.view();
    const auto& capacity = view.capacity();
    const decltype(key_) key{session.generation(),
                             capacity ? capacity->id : QString(),
                             view.spikes(),
                             view.look().zone,
                             view.look().colors.isDark,
                             prices,
                             range};
    return key != std::exchange(key_, key);
}

} // namespace headroom
