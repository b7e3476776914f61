#include "app/subcommand.h"
#include "core/import/run_importer.h"
#include "core/output/event_lines.h"
#include "core/platform/files.h"
#include "core/results/store_results.h"

#include <QFileInfo>

namespace headroom {
namespace {

Exit runSimulate(const Invocation& call) {
    const std::array scenarios{loadScenario(call.arguments().front())};
    Store store = call.openStore();
    RunHooks hooks{.progress = progressPrinter()};
    std::unique_ptr<SafeFile> events;
    if (call.has("events")) {
        const QString path = call.required("events");
        store.refuseToOverwrite(path);
        if (isSameFile(path, call.arguments().front()))
            throw UsageError(Text::tr("--events names the scenario file itself."));
        events = std::make_unique<SafeFile>(path);
        hooks.observe = [&](const CapacityEvents& batch) { events->write(eventLines(batch)); };
        hooks.beforeCommit = [&] { events->commit(); };
    }
    const RunCounts run = storeRuns(store, scenarios, hooks).front();
    printRecord(runTable({{.name = scenarios.front().name, .counts = run}}), call.format());
    return Exit::Done;
}

Exit runDemo(const Invocation& call) {
    const std::vector<Scenario> scenarios = demoScenarios();
    Store store = call.openStore();
    const std::vector<RunCounts> runs = storeRuns(store, scenarios, {.progress = progressPrinter()});
    std::vector<NamedRun> named;
    named.reserve(runs.size());
    for (std::size_t i = 0; i < runs.size(); ++i)
        named.push_back({.name = scenarios[i].name, .counts = runs[i]});
    printTable(runTable(named), call.format());
    return Exit::Done;
}

} // namespace

Subcommand simulateCommand() {
    return {"simulate",
            "SCENARIO",
            Text::tr("Run a scenario file and store it as a capacity, in place of an earlier run of its name."),
            {{"events", Text::tr("Also write the run as Fabric events, in JSON Lines."), "FILE"}},
            runSimulate};
}

Subcommand demoCommand() {
    return {"demo", {}, Text::tr("Store the demo: a simulated month of three capacities."), {}, runDemo};
}

} // namespace headroom
