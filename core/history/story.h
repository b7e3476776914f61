#pragma once

#include "core/analysis/lasting_change.h"
#include "core/history/history.h"

namespace headroom {

/// One operation from its start to its end, though Fabric reports a long one in parts.
struct Run {
    enum class Outcome : std::uint8_t { Unknown, Running, Done, Cancelled, Failed, Rejected };

    Instant start;
    /// Billable.
    double cuMs = 0;
    double durationMs = kUnknown;
    double delayMs = kUnknown;
    /// Places in the story's lists.
    std::uint32_t item = 0;
    std::uint32_t user = 0;
    std::uint32_t operation = 0;
    Outcome outcome = Outcome::Unknown;

    bool wasThrottled() const { return outcome == Outcome::Rejected || delayMs > 0; }
};

/// What some runs and daily totals come to. A figure that none of them gives is unknown.
struct RunSums {
    /// Unknown as soon as one total has no count.
    double runs = 0;
    double cuMs = 0;
    double failed = kUnknown;
    double rejected = kUnknown;
    double delayed = kUnknown;
    double delayMs = kUnknown;
    /// Of the runs that started and whose duration is known.
    double durationMs = 0;
    double timedRuns = 0;

    void add(const Run& run);
    void add(const PackedTotal& total);
    /// Rejected runs cost nothing, and are left out.
    double cuMsPerRun() const;
    double meanDurationMs() const { return timedRuns > 0 ? durationMs / timedRuns : kUnknown; }
};

/// What an item, a workspace or a user did in a range. A run counts whole on the day that it started.
struct Story {
    template <class Name>
    struct Part {
        Name name;
        RunSums sums{};
    };
    struct Change : LastingChange {
        QString operation;
    };

    Consumer subject;
    RunSums total{};
    /// By the date in the chosen zone; daily totals keep the Metrics app's date.
    std::map<Day, RunSums> days{};
    /// Some may have nothing in the range.
    std::vector<Part<QString>> operations{};
    std::vector<Part<Consumer>> items{};
    std::vector<Part<Consumer>> users{};
    /// The latest first.
    std::vector<Run> runs{};
    /// Of an item, by the operation's place: what the changes are found in.
    std::vector<std::vector<DailyRuns>> finishedByOperation{};
    /// Of an item, the latest first. They are looked for in the range and in kChangeLookBack before its end.
    std::vector<Change> changes{};
    /// How many of its days come from totals, which tell no failures and no single runs.
    std::int64_t daysFromTotals = 0;
    /// Whether some of its cost is in no day, since it comes from 14-day totals.
    bool hasFortnights = false;
};

inline constexpr std::chrono::days kChangeLookBack{90};

/// An item that was moved has a history on several capacities.
Story storyOf(std::span<const History* const> histories, const Consumer& subject, TimeRange range,
              const QTimeZone& zone, const std::stop_token& stop = {});

} // namespace headroom
