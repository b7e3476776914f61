#include "ui/state/session.h"

#include "core/settings/settings.h"

namespace headroom {

Session::Session() {
    for (StoreReader* reader : {&quickReader_, &slowReader_, &alertReader_}) {
        connect(&watch_, &StoreWatch::opened, reader, [this, reader] { reader->open(path()); });
        connect(reader, &StoreReader::failed, this, &Session::failed);
    }
    connect(&watch_, &StoreWatch::opened, this, [this] {
        view_.setCapacity(std::nullopt);
        view_.forgetRangeOfAll();
        emit opened();
    });
    connect(&view_, &ViewState::changed, this, [this] { states_.followSpikeLimit(view_.spikes().limitPct); });
    connect(&watch_, &StoreWatch::listed, this, &Session::adopt);
    connect(&watch_, &StoreWatch::failed, this, &Session::failed);
    connect(&tasks_, &TaskRunner::failed, this, &Session::failed);
    // What follows a task has to see the capacities that the task wrote.
    for (TaskRunner* runner : {&tasks_, &chores_, &appSyncs_})
        runner->setBeforeFollowUp([this](const std::function<void()>& proceed) { watch_.check(proceed); });
}

bool Session::isIdle() const {
    const bool readersAreIdle = quickReader_.isIdle() && slowReader_.isIdle() && alertReader_.isIdle();
    return readersAreIdle && watch_.isIdle() && tasks_.isIdle() && chores_.isIdle() && appSyncs_.isIdle() &&
           posts_.isIdle();
}

void Session::adopt(const std::vector<Capacity>& capacities) {
    capacities_ = capacities;
    if (view_.showsAllCapacities() && !capacities_.empty())
        showAllCapacities();
    else
        showLastOrFirst();
    states_.update({.limitPct = view_.spikes().limitPct});
    emit storeChanged();
}

void Session::showLastOrFirst() {
    auto next = std::ranges::find(capacities_, lastCapacityId_, &Capacity::id);
    if (next == capacities_.end())
        next = capacities_.begin();
    lastCapacityId_ = next == capacities_.end() ? QString() : next->id;
    view_.setCapacity(next == capacities_.end() ? std::nullopt : std::optional(*next));
}

std::vector<Capacity> Session::capacitiesInView() const {
    if (view_.showsAllCapacities())
        return recordedOrAll(capacities_);
    return view_.capacity() ? std::vector{*view_.capacity()} : std::vector<Capacity>();
}

void Session::showCapacity(const QString& id) {
    const auto found = std::ranges::find(capacities_, id, &Capacity::id);
    if (found == capacities_.end() || *found == view_.capacity())
        return;
    lastCapacityId_ = id;
    view_.setCapacity(*found);
}

void Session::showAllCapacities() {
    if (!capacities_.empty())
        view_.showAllCapacities(capacities_);
}

void Session::showLastCapacity() {
    if (view_.showsAllCapacities())
        showLastOrFirst();
}

void Session::showOneOf(const QStringList& ids) {
    if (view_.capacity() && !ids.contains(view_.capacity()->id))
        showCapacity(ids.value(0));
}

void Session::startTask(const QString& doing, TaskRunner::Work work) {
    if (isOpen())
        tasks_.start(path(), doing, std::move(work));
    else
        emit failed(tr("No store is open. Choose File > Open store or File > New store first."));
}

void Session::startEdit(const Edit& edit) {
    startTask(edit.doing, [this, edit](const Task& task) {
        editStore(task.store, edit.apply, task.stop);
        return [this, done = edit.done] { emit edited(done); };
    });
}

StatusTerms statusTermsOf(const ViewState& view) {
    return {.now = currentInstant(),
            .rules = settings::alerts().rules,
            .defaultPrices = view.defaultPrices(),
            .zone = view.look().zone};
}

bool ReadKey::update(Session& session, TimeRange range, const std::optional<Prices>& prices) {
    const ViewState& view = session.view();
    const Inputs now{.storePath = session.path(),
                     .capacities = session.capacitiesInView(),
                     .spikes = view.spikes(),
                     .zone = view.look().zone,
                     .isDark = view.look().colors.isDark,
                     .prices = prices,
                     .pricedCapacities = prices ? session.capacities() : std::vector<Capacity>(),
                     .range = range};
    const bool differs = now != last_;
    last_ = now;
    return differs;
}

} // namespace headroom
