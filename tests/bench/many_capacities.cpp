#include "tests/bench/many_capacities.h"

#include "core/simulation/simulator.h"
#include "core/storage/event_writer.h"
#include "tests/bench/generator.h"

namespace headroom::bench {

std::string idOfCapacity(int place) {
    return place == 0 ? kCapacityId : std::to_string(place);
}

void addCapacities(const QString& path, int first, int end, int days) {
    std::vector<CapacityEvents> batches;
    simulate(scenarioOf(busyScenario(days, 1e6 / 365)), [&](CapacityEvents&& events, double) {
        events.operations.clear();
        for (WindowRecord& record : events.windows)
            record.breakdown.clear();
        batches.push_back(std::move(events));
    });
    Store store(path);
    for (int place = first; place < end; ++place) {
        Transaction transaction(store);
        EventWriter writer(store, path, {});
        for (CapacityEvents events : batches) {
            events.capacity.id = idOfCapacity(place);
            events.capacity.name = "team-" + std::to_string(place);
            events.capacity.simulated = false;
            writer.add(EventBatch(std::move(events)));
        }
        writer.finish();
        transaction.commit();
    }
}

} // namespace headroom::bench
