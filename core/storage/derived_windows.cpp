#include "core/storage/derived_windows.h"

#include "core/model/tolerance.h"
#include "core/simulation/ledger.h"
#include "core/simulation/timetable.h"
#include "core/storage/day_writer.h"
#include "core/storage/operations/charge_table.h"
#include "core/storage/restart_spans.h"

#include <set>

namespace headroom {
namespace {

constexpr std::chrono::days kOneDay{1};

/// Where only a new activation tells of a restart, its time is unknown. The windows then stop after the last operation
/// of the old activation.
std::set<Timepoint> restartsWithoutEvent(const DailySums& sums, const StateLog& states) {
    std::set<Timepoint> restarts;
    for (const TimeRange span : restartSpans(sums.activations())) {
        if (std::ranges::none_of(states.within({span.start - kOneTimepoint, span.end}), &Condition::paused))
            restarts.insert(span.start);
    }
    return restarts;
}

/// What a day takes over from the days before, besides the bookings of the last one.
struct Opening {
    double debtCuMs = 0;
    double baseCu = kUnknown;

    /// Going by the window before the day. Without one, nothing was owed.
    static Opening of(Day day, const WindowTable& windows) {
        const Timepoint midnight = timepointOf(day);
        const std::optional<Window> last = windows.lastIn({kPlausibleTime.start, midnight});
        if (!last || last->source != Source::Derived)
            return {};
        const bool isJustBefore = last->start + kOneTimepoint == midnight;
        return {.debtCuMs = isJustBefore ? last->debtCuMs + last->addCuMs - last->burndownCuMs : 0,
                .baseCu = last->baseCu};
    }
    bool isSameAs(const Opening& other) const {
        return debtCuMs == other.debtCuMs && isSameFigure(baseCu, other.baseCu);
    }
};

/// Plays stored operations through the ledger, a day at a time.
class WindowDeriver {
public:
    WindowDeriver(Database& database, CapacityKey capacity)
        : charges_(database, capacity), states_(StateTable(database, capacity).log()),
          restarts_(restartsWithoutEvent(DailySums(database, capacity), states_)) {}

    /// `opening` is missing where the day before has no derived windows. What is booked after `end`, the end of the
    /// last operation's timepoint, is a projection and is left out.
    std::vector<WindowRecord> windowsOf(Day day, std::optional<Opening> opening, Timepoint end) {
        if (!opening || ledger_.now() != timepointOf(day)) {
            ledger_ = Ledger(timepointOf(day - kOneDay), kUnknown);
            play(TimeRange::of(day - kOneDay));
        }
        if (opening) {
            ledger_.takeOverDebt(opening->debtCuMs);
            ledger_.resize(knownOr(ledger_.baseCu(), opening->baseCu));
        }
        return play(TimeRange::of(day).within({timepointOf(day), end}));
    }

private:
    struct Due {
        Timepoints smoothing{};
        UsageKind kind = UsageKind::Background;
        double costCuMs = 0;
        double baseCu = kUnknown;
    };

    std::vector<WindowRecord> play(TimeRange range) {
        std::vector<WindowRecord> records;
        Timetable<Due> due(ledger_.now());
        while (ledger_.now() < range.end) {
            const TimeRange hour = TimeRange::of(hourOf(ledger_.now())).within(range);
            charges_.forEachInFull(hour, [&](const FullCharge& charge) {
                due.add(charge.smoothing.start, {.smoothing = charge.smoothing.length(),
                                                 .kind = charge.kind,
                                                 .costCuMs = charge.costCuMs,
                                                 .baseCu = charge.baseCu});
            });
            while (ledger_.now() < hour.end) {
                book(due.takeNext());
                if (const std::optional<Window> window = closeWindow())
                    records.push_back({.window = *window, .breakdown = {}}); // Operations do not name their workload.
            }
        }
        return records;
    }

    void book(const std::vector<Due>& due) {
        if (restarts_.contains(ledger_.now()))
            ledger_ = Ledger(ledger_.now(), ledger_.baseCu());
        // In the timepoint of a resize, the operations name both sizes. The larger one is taken, whatever their order.
        double baseCu = kUnknown;
        for (const Due& charge : due) {
            baseCu = std::fmax(baseCu, charge.baseCu);
            ledger_.book(ledger_.lane(charge.kind), charge.costCuMs, charge.smoothing);
        }
        ledger_.resize(knownOr(baseCu, ledger_.baseCu()));
    }

    std::optional<Window> closeWindow() {
        const bool pauses = std::ranges::any_of(states_.within(TimeRange::of(ledger_.now())), &Condition::paused);
        const WindowRecord record = pauses ? ledger_.closeWithPause() : ledger_.close();
        // Without a size, which the Metrics app's operations do not give, there is no window.
        if (!isKnown(record.window.baseCu) || (record.breakdown.empty() && record.window.debtCuMs == 0))
            return std::nullopt;
        Window window = record.window;
        window.source = Source::Derived;
        window.billedCuMs = kUnknown;
        window.billingLimitCuMs = kUnknown;
        return window;
    }

    ChargeTable charges_;
    StateLog states_;
    std::set<Timepoint> restarts_;
    Ledger ledger_{Timepoint(), kUnknown};
};

/// The days that operations reach into, less those that have recorded windows or follow such a day.
std::set<Day> daysToDerive(const std::vector<OperationDay>& operationDays, const std::vector<Day>& recordedDays) {
    const auto isRecorded = [&](Day day) { return std::ranges::binary_search(recordedDays, day); };
    std::set<Day> days;
    for (const OperationDay& started : operationDays) {
        for (const Day day : {started.day, started.day + kOneDay}) {
            if (!isRecorded(day) && !isRecorded(day - kOneDay) && day <= operationDays.back().day)
                days.insert(day);
        }
    }
    return days;
}

/// The time whose derived windows a change can alter. The operations before it may have been the last ones, or have
/// become that, or now be followed by a restart.
TimeRange reachOf(TimeRange changed, const std::vector<OperationDay>& operationDays) {
    const auto later = std::ranges::partition_point(
        operationDays, [&](const OperationDay& day) { return day.starts.start < changed.start; });
    const Day first = later == operationDays.begin() ? dayOf(changed.start) : std::prev(later)->day;
    return {timepointOf(first), changed.end + kReachOfAChange};
}

} // namespace

void deriveWindows(Database& database, CapacityKey capacity, TimeRange changed, const std::stop_token& stop) {
    const SummaryTable summaries(database, capacity);
    const WindowTable windows(database, capacity);
    const std::vector<OperationDay> operationDays = DailySums(database, capacity).days(kPlausibleTime);
    const std::set<Day> wanted = daysToDerive(operationDays, summaries.days(/*derived=*/false));

    DayWriter writer(database, capacity);
    for (const Day day : summaries.days(/*derived=*/true)) {
        if (!wanted.contains(day))
            writer.replaceDay(day, {});
    }
    const TimeRange reach = reachOf(changed, operationDays);
    WindowDeriver deriver(database, capacity);
    // Debt carries on, so beyond the reach of the change, days are played until one opens as it did before.
    bool opensAnew = false;
    for (auto day = wanted.lower_bound(dayOf(reach.start)); day != wanted.end(); ++day) {
        if (timepointOf(*day) >= reach.end && !opensAnew)
            break;
        throwIfStopped(stop);
        const Opening nextAsItWas = Opening::of(*day + kOneDay, windows);
        const auto opening = wanted.contains(*day - kOneDay) ? std::optional(Opening::of(*day, windows)) : std::nullopt;
        writer.replaceDay(*day, deriver.windowsOf(*day, opening, operationDays.back().starts.end));
        opensAnew = !Opening::of(*day + kOneDay, windows).isSameAs(nextAsItWas);
    }
}

} // namespace headroom
