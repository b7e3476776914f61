#include "core/simulation/simulator.h"

#include "core/simulation/arrivals.h"
#include "core/simulation/protections.h"

namespace headroom {
namespace {

constexpr Milliseconds kInteractiveDelay = 20s;
constexpr std::size_t kEventsPerBatch = 4096;
constexpr std::string_view kNotOverloaded = "NotOverloaded";

/// The reason that Fabric's State event gives.
std::string reasonFor(Stage stage, bool surging) {
    const std::string andSurge = surging ? "AndSurgeProtectionActive" : "";
    switch (stage) {
    case Stage::BackgroundRejection: return "AllRejected";
    case Stage::InteractiveRejection: return "InteractiveRejected" + andSurge;
    case Stage::InteractiveDelay: return "InteractiveDelay" + andSurge;
    default: return std::string(surging ? "SurgeProtectionActive" : kNotOverloaded);
    }
}

class Run {
public:
    Run(const Scenario& scenario, const RunSink& sink)
        : scenario_(scenario), sink_(sink), period_{timepointOf(scenario.start),
                                                    std::chrono::ceil<Timepoints>(scenario.start + scenario.duration)},
          arrivals_(scenario), ledger_(period_.start, scenario.baseCu), protections_(scenario),
          capacity_(simulatedCapacity(scenario)) {
        for (const OperationTemplate* operation : arrivals_.templates())
            lanes_.push_back(ledger_.lane(operation->activity.workload, operation->activity.kind));
    }

    RunCounts play() {
        while (ledger_.now() < period_.end)
            playWindow();
        // What still runs at the end is charged after it, and is listed all the same.
        for (; !running_.empty(); running_.pop()) {
            const Running& last = running_.top();
            report(last, "Success", {timepointOf(last.endsAt), timepointOf(last.endsAt) + spanOf(last)});
        }
        flush();
        return counts_;
    }

private:
    struct Running {
        Instant endsAt;
        std::int64_t number = 0;
        Arrival arrival;
        Milliseconds delay{};

        bool operator>(const Running& other) const {
            return std::tie(endsAt, number) > std::tie(other.endsAt, other.number);
        }
    };

    void playWindow() {
        const Instant end = ledger_.now() + kOneTimepoint;
        while (const auto arrival = arrivals_.takeBefore(end)) {
            admit(*arrival);
            chargeEndingBefore(end);
        }
        chargeEndingBefore(end);
        const bool pausedNow = applyActionsBefore(end);

        WindowRecord record = pausedNow ? ledger_.closeWithPause() : ledger_.close();
        if (pausedNow) {
            protections_.pause();
            stage_ = Stage::None;
            reason_ = kNotOverloaded;
        } else if (!paused_) {
            protections_.apply(record.window, ledger_);
            noteStage(record.window);
        }
        if (!record.breakdown.empty() || record.window.debtCuMs > 0) {
            ++counts_.windows;
            events_.windows.push_back(std::move(record));
            flushIfFull();
        }
    }

    /// Decides by the stage of the window before the current one.
    void admit(const Arrival& arrival) {
        const bool interactive = isInteractive(arrival.operation->activity.kind);
        const Stage stage = scenario_.throttling ? stage_ : Stage::None;
        const bool surging = scenario_.throttling && protections_.surging();
        Running operation{arrival.at, ++counts_.operations, arrival};
        if (paused_ || stage == Stage::BackgroundRejection ||
            (interactive ? stage == Stage::InteractiveRejection : surging)) {
            ++counts_.rejected;
            operation.arrival.costCuMs = 0;
            report(operation, "Rejected", TimeRange::of(ledger_.now()));
            return;
        }
        if (interactive && stage == Stage::InteractiveDelay) {
            ++counts_.delayed;
            operation.delay = kInteractiveDelay;
        }
        operation.endsAt += operation.delay + arrival.operation->runs;
        running_.push(operation);
    }

    Timepoints spanOf(const Running& operation) const {
        const OperationTemplate& kind = *operation.arrival.operation;
        return kind.smoothing.value_or(ledger_.smoothingSpan(kind.activity.kind, operation.arrival.costCuMs));
    }

    void chargeEndingBefore(Instant end) {
        for (; !running_.empty() && running_.top().endsAt < end; running_.pop()) {
            const Running& operation = running_.top();
            const Timepoints span = spanOf(operation);
            ledger_.book(lanes_[operation.arrival.stream], operation.arrival.costCuMs, span);
            report(operation, "Success", {ledger_.now(), ledger_.now() + span});
        }
    }

    /// Returns whether the capacity was paused in this window.
    bool applyActionsBefore(Instant end) {
        bool pausedNow = false;
        for (; nextAction_ < scenario_.actions.size(); ++nextAction_) {
            const Action& action = scenario_.actions[nextAction_];
            const Instant at = scenario_.start + action.at;
            if (at >= end)
                break;
            if (action.kind == Action::Kind::Resize) {
                flush(); // A batch has one SKU.
                ledger_.resize(action.baseCu);
                capacity_.sku = action.sku.toStdString();
            } else if (action.kind == Action::Kind::Pause && !paused_) {
                chargeEndingBefore(Instant::max());
                events_.states.push_back({at, "Suspended", "ManuallyPaused"});
                paused_ = pausedNow = true;
            } else if (action.kind == Action::Kind::Resume && paused_) {
                events_.states.push_back({at, "Active", "ManuallyResumed"});
                paused_ = false;
            }
        }
        return pausedNow;
    }

    void noteStage(const Window& window) {
        stage_ = stageOf(window, Condition{});
        std::string reason = reasonFor(stage_, protections_.surging());
        if (reason != reason_) {
            const Instant at =
                events_.states.empty() ? window.start : std::max<Instant>(window.start, events_.states.back().at);
            events_.states.push_back({at, reason == kNotOverloaded ? "Active" : "Overloaded", reason});
            reason_ = std::move(reason);
        }
    }

    void report(const Running& ran, const char* status, TimeRange smoothing) {
        Operation& operation = events_.operations.emplace_back();
        operation.activity = ran.arrival.operation->activity;
        operation.identity = operation.operationId = "sim-" + std::to_string(ran.number);
        operation.user = *ran.arrival.user;
        operation.status = status;
        operation.startedAt = ran.arrival.at;
        operation.durationMs = static_cast<double>((ran.endsAt - ran.arrival.at).count());
        operation.delayMs = static_cast<double>(ran.delay.count());
        operation.costCuMs = ran.arrival.costCuMs;
        operation.baseCu = ledger_.budgetCuMs() / budgetCuMsOf(1);
        operation.smoothing = smoothing;
        flushIfFull();
    }

    void flushIfFull() {
        if (events_.windows.size() + events_.operations.size() >= kEventsPerBatch)
            flush();
    }

    void flush() {
        if (!events_.windows.empty())
            capacity_.sizedAt = events_.windows.back().window.start;
        events_.capacity = capacity_;
        sink_(std::exchange(events_, {}), 1.0 * (ledger_.now() - period_.start) / period_.length());
    }

    const Scenario& scenario_;
    const RunSink& sink_;
    TimeRange period_;
    Arrivals arrivals_;
    Ledger ledger_;
    Protections protections_;
    CapacityIdentity capacity_;
    std::vector<Ledger::Lane> lanes_;
    std::priority_queue<Running, std::vector<Running>, std::greater<>> running_;
    std::size_t nextAction_ = 0;
    bool paused_ = false;
    Stage stage_ = Stage::None;
    std::string reason_{kNotOverloaded};
    CapacityEvents events_;
    RunCounts counts_;
};

} // namespace

CapacityIdentity simulatedCapacity(const Scenario& scenario) {
    return {capacityIdFor("simulated", scenario.name),
            scenario.name.toStdString(),
            scenario.sku.toStdString(),
            scenario.start,
            {},
            true};
}

RunCounts simulate(const Scenario& scenario, const RunSink& sink) {
    return Run(scenario, sink).play();
}

} // namespace headroom
