#pragma once

#include "core/model/operation.h"
#include "core/model/stage.h"
#include "core/simulation/debt_account.h"
#include "core/simulation/ledger.h"
#include "core/simulation/protections.h"
#include "core/simulation/timetable.h"

#include <functional>

namespace headroom {

inline constexpr Milliseconds kInteractiveDelay = 20s;

/// An operation that asks to start.
struct Work {
    Instant at;
    Milliseconds runs{};
    double costCuMs = 0;
    /// Without one, as Fabric smooths its cost.
    std::optional<Timepoints> smoothing;
    Ledger::Lane lane{};
    UsageKind kind = UsageKind::Background;
    /// It may stand for several that fare alike, with their whole cost.
    std::int32_t count = 1;
    /// For the listener.
    const Activity* activity = nullptr;
    const std::string* user = nullptr;
};

struct RunCounts {
    std::int64_t windows = 0;
    /// Every operation that fell due, the delayed and rejected ones included.
    std::int64_t operations = 0;
    std::int64_t delayed = 0;
    std::int64_t rejected = 0;
};

/// A simulated capacity, a window at a time: it admits, delays or rejects work by its stage, and books it in the
/// ledger.
class Engine {
public:
    /// What became of an operation.
    struct OperationOutcome {
        Work work;
        std::int64_t number = 0;
        Instant endsAt;
        Milliseconds delay{};
        bool rejected = false;
        TimeRange smoothing{};
    };
    using Listener = std::function<void(const OperationOutcome&)>;

    struct Closed {
        WindowRecord record;
        Stage stage = Stage::None;
        bool billsPause = false;

        /// Fabric sends none for a window in which nothing is used or owed.
        bool hasSummaryEvent() const {
            return record.window.usedCuMs + record.window.previewCuMs() + record.window.debtCuMs > 0;
        }
        SeriesRow row() const { return {record.window, stage, billsPause ? Spike::Pause : Spike::None}; }
    };

    /// `listener`, if there is one, hears of each operation when it is rejected or charged.
    Engine(Timepoint start, double baseCu, const Rules& rules, Listener listener = {});

    Ledger& ledger() { return ledger_; }
    const RunCounts& counts() const { return counts_; }
    void restartCounts() { counts_ = {}; }
    bool isPaused() const { return paused_; }
    bool isSurging() const { return protections_.surging(); }

    /// Takes work of the current window, in time order. The stage of the window before decides.
    void admit(const Work& work);
    /// Charges running operations too. The current window bills the pause.
    void pause();
    void resume() { paused_ = false; }
    /// Ends the current window. `other` is load from operations that did not come through here.
    Closed close(const Load& other = {});
    /// Books what ends in the current window. Call it before a resize, which must not change how that is smoothed.
    void chargeEnded();
    /// Tells of the operations that still run, and would be charged after the end.
    void finish();

private:
    bool rejects(bool interactive) const;
    Timepoints spanOf(const Work& work) const;
    std::vector<OperationOutcome> inOrderOfEnds(std::vector<OperationOutcome> ending) const;
    void charge(const OperationOutcome& outcome);
    void notifyListener(const OperationOutcome& outcome, Timepoint start, Timepoints span) const;

    Ledger ledger_;
    bool throttling_;
    Protections protections_;
    Listener listener_;
    /// By the timepoint in which they end.
    Timetable<OperationOutcome> running_;
    bool paused_ = false;
    bool pausesNow_ = false;
    Stage stage_ = Stage::None;
    std::int64_t numbered_ = 0;
    RunCounts counts_;
};

} // namespace headroom
