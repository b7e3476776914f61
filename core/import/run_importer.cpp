#include "core/import/run_importer.h"

#include "core/model/ordered_pipeline.h"
#include "core/model/text.h"
#include "core/storage/event_writer.h"
#include "core/storage/store_editor.h"

namespace headroom {
namespace {

struct SimulatedBatch {
    EventBatch events;
    /// The share of the scenario that has been run.
    double done = 0;
};

} // namespace

std::vector<RunCounts> storeRuns(Store& store, std::span<const Scenario> scenarios, const RunHooks& hooks) {
    WriteGroup group(store);
    WriteGroup::Member member(group, hooks.stop);
    std::vector<RunCounts> runs;
    for (const Scenario& scenario : scenarios) {
        for (const Capacity& earlier : store.capacities()) {
            if (earlier.id == qstr(simulatedCapacity(scenario).id))
                StoreEditor(store, hooks.stop).removeCapacity(earlier.key);
        }
        EventWriter writer(member, Text::tr("Simulation of %1").arg(scenario.name), hooks.stop);
        const QString doing = Text::tr("Simulating %1").arg(scenario.name);
        RunCounts counts;
        const auto produce = [&](const auto& submit) {
            counts = simulate(scenario, [&](CapacityEvents&& events, double done) {
                if (hooks.observe)
                    hooks.observe(events);
                submit([made = std::move(events), done]() mutable {
                    return SimulatedBatch{.events = EventBatch(std::move(made)), .done = done};
                });
            });
        };
        runOrderedPipeline<SimulatedBatch>(produce, [&](SimulatedBatch batch) {
            writer.add(std::move(batch.events));
            if (hooks.progress)
                hooks.progress(doing,
                               (static_cast<double>(runs.size()) + batch.done) / static_cast<double>(scenarios.size()));
        });
        if (counts.windows + counts.operations == 0)
            throw Error(Text::tr("Nothing happens in the scenario \"%1\". Give it jobs or traffic within its duration.")
                            .arg(scenario.name));
        writer.finish();
        group.catchUp(hooks.stop);
        runs.push_back(counts);
    }
    if (hooks.beforeCommit)
        hooks.beforeCommit();
    member.keep();
    group.commit();
    return runs;
}

std::vector<Scenario> demoScenarios() {
    return {loadScenario(":/demo/analytics.json"), loadScenario(":/demo/finance.json"),
            loadScenario(":/demo/marketing.json"), loadScenario(":/demo/sandbox.json")};
}

} // namespace headroom
