#include "tests/support/captured_run.h"

#include "core/import/run_importer.h"
#include "core/output/event_lines.h"
#include "core/planning/replay.h"
#include "core/results/sizing_results.h"
#include "core/simulation/simulator.h"
#include <format>

namespace headroom::test {

Scenario scenarioOn(const QByteArray& sku, const QByteArray& duration, QByteArray rest) {
    return parseScenario(R"({"name": "t", "start": "2026-03-02T00:00:00Z", "sku": ")" + sku + R"(", "duration": ")" +
                         duration + "\"," + rest.replace('\'', '"') + "}");
}

const QByteArray& backfillLoad() {
    static const QByteArray rest =
        R"("jobs": [{"item": "Nightly", "workspace": "A", "cuSeconds": 60000, "at": "1h", "runs": "20m", "every": "1d"},
        {"item": "Backfill", "workspace": "B", "cuSeconds": 200000, "at": "30h", "runs": "1h"}],
        "traffic": [{"item": "Report", "workspace": "A", "cuSeconds": 10, "perHour": 30, "runs": "3s"}])";
    return rest;
}

History storedRun(Fixture& fixture, const Scenario& scenario) {
    storeRuns(fixture.store, std::array{scenario});
    return fixture.history();
}

CapturedRun::CapturedRun(const Scenario& scenario) {
    simulate(scenario, [this](CapacityEvents&& batch, double) {
        capacity = batch.capacity;
        std::ranges::move(batch.windows, std::back_inserter(windows));
        std::ranges::move(batch.states, std::back_inserter(states));
        std::ranges::move(batch.operations, std::back_inserter(operations));
    });
    capacity.simulated = false;
    std::erase_if(operations, [&](const Operation& o) { return o.smoothing.start >= scenario.period().end; });
}

void CapturedRun::loseWindows(TimeRange range) {
    std::erase_if(windows, [&](const WindowRecord& record) { return range.contains(record.window.start); });
}

void CapturedRun::loseAll(TimeRange range) {
    loseWindows(range);
    std::erase_if(states, [&](const StateChange& change) { return range.contains(timepointOf(change.at)); });
    std::erase_if(operations, [&](const Operation& operation) { return range.contains(operation.smoothing.start); });
}

void CapturedRun::loseBilledColumn() {
    for (WindowRecord& record : windows) {
        record.window.billedCuMs = kUnknown;
        record.window.billingLimitCuMs = kUnknown;
    }
}

const Window& CapturedRun::windowAt(Timepoint at) const {
    const auto found = std::ranges::find(windows, at, [](const WindowRecord& record) { return record.window.start; });
    if (found == windows.end())
        throw std::runtime_error("The run has no window at " + isoOf(at).toStdString());
    return found->window;
}

History CapturedRun::importInto(Fixture& fixture) const {
    const FileResult result = fixture.import(QByteArray::fromStdString(eventLines(*this)));
    if (result.outcome != FileResult::Outcome::Imported || result.rejected > 0)
        throw std::runtime_error(result.messages("run").join('\n').toStdString());
    return fixture.history();
}

QString differenceOfRows(const std::vector<SeriesRow>& actual, const std::vector<SeriesRow>& expected) {
    if (actual.size() != expected.size() || expected.empty())
        return QString("%1 rows, not %2").arg(actual.size()).arg(expected.size());
    const auto figures = [](const Window& w) {
        return std::array{w.baseCu,       w.usedCuMs,   w.debtCuMs,   w.addCuMs,
                          w.burndownCuMs, w.linePct[0], w.linePct[1], w.linePct[2]};
    };
    const auto isSame = [](double a, double b) { return isNear(a, b, 1e-3 + 1e-7 * b); };
    for (std::size_t i = 0; i < actual.size(); ++i) {
        const Window& got = actual[i].window;
        const Window& wanted = expected[i].window;
        if (got.start != wanted.start || actual[i].stage != expected[i].stage ||
            !std::ranges::equal(figures(got), figures(wanted), isSame))
            return QString::fromStdString(
                std::format("At {} it is {} ({}), not {} ({})", isoOf(wanted.start).toStdString(), figures(got),
                            QString(stageCode(actual[i].stage)).toStdString(), figures(wanted),
                            QString(stageCode(expected[i].stage)).toStdString()));
    }
    return {};
}

std::vector<SeriesRow> replayedRows(const History& history, double baseCu, TimeRange range) {
    std::vector<SeriesRow> rows;
    replay(history, range, baseCu, [&](const SeriesRow& row) { rows.push_back(row); });
    return rows;
}

SizingAdvice sizingAdviceOf(const History& history, const SizingTerms& terms) {
    return adviseOnSize(surveySizes(history, kPlausibleTime), terms, {});
}

QString recommendedSku(const SizingAdvice& advice) {
    return advice.recommended ? advice.options[*advice.recommended].sku : QString();
}

QString adviceText(const SizingAdvice& advice) {
    return sizingConclusion(advice, {}).fullText();
}

} // namespace headroom::test
