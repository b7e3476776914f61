#include "core/history/each_history.h"

#include "core/model/threads.h"
#include "core/storage/stoppable_read.h"

#include <QScopeGuard>

#include <atomic>

namespace headroom {
namespace {

/// Fewer are not worth another connection.
constexpr int kCapacitiesPerThread = 2;

/// The capacities that no thread has taken yet.
class CapacityQueue {
public:
    explicit CapacityQueue(std::span<const Capacity> capacities) : capacities_(capacities), taken_(capacities.size()) {}

    /// Takes and visits those that are free and that it `mayTake`.
    template <class MayTake, class Visit>
    void work(const MayTake& mayTake, const Visit& visit) {
        for (std::size_t place = 0; place < capacities_.size(); ++place) {
            if (!taken_[place].test() && mayTake(capacities_[place]) && !taken_[place].test_and_set())
                visit(place);
        }
    }

private:
    std::span<const Capacity> capacities_;
    std::vector<std::atomic_flag> taken_;
};

} // namespace

void forEachHistory(std::span<const Capacity> capacities, const HistorySource& historyOf, const HistoryVisitor& visit,
                    const WorkHooks& hooks, const QString& doing) {
    if (capacities.empty())
        return;
    const History& first = historyOf(capacities.front());
    CapacityQueue queue(capacities);
    std::stop_source helpersStop;
    const std::stop_callback passOnStop(hooks.stop, [&] { helpersStop.request_stop(); });
    const auto help = [&, path = first.store().path(), policy = first.policy()] {
        Store store(path, Store::IfMissing::ReadAsEmpty, {.stop = helpersStop.get_token()});
        readStoppably(store, helpersStop.get_token(), [&] {
            const std::vector<Capacity> stored = store.capacities();
            queue.work([&](const Capacity& capacity) { return std::ranges::contains(stored, capacity); },
                       [&](std::size_t place) {
                           throwIfStopped(helpersStop.get_token());
                           visit(place, History(store, capacities[place], policy));
                       });
        });
    };

    const int threads = std::min(threadsForOneJob(), static_cast<int>(capacities.size()) / kCapacitiesPerThread);
    std::vector<std::future<void>> helpers(std::max(threads - 1, 0));
    // If this thread fails, the helpers stop before their futures wait for them.
    const auto stopHelpers = qScopeGuard([&] { helpersStop.request_stop(); });
    std::ranges::generate(helpers, [&] { return startThread(help); });
    queue.work([](const Capacity&) { return true; },
               [&](std::size_t place) {
                   hooks.announce(doing, shareDone(place, capacities.size()));
                   visit(place, historyOf(capacities[place]));
               });
    std::ranges::for_each(helpers, &std::future<void>::get);
}

} // namespace headroom
