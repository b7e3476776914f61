#include "core/storage/derived_windows.h"

#include "core/simulation/ledger.h"
#include "core/storage/day_writer.h"
#include "core/storage/restart_spans.h"

#include <set>

namespace headroom {
namespace {

constexpr std::chrono::days kOneDay{1};

/// Where only a new activation tells of a restart, its time is unknown. The windows then stop after the last operation
/// of the old activation.
std::set<Timepoint> restartsWithoutEvent(const ChargeTable& charges, const StateLog& states) {
    std::set<Timepoint> restarts;
    for (const TimeRange span : restartSpans(charges.activations())) {
        if (std::ranges::none_of(states.within({span.start - kOneTimepoint, span.end}), &Condition::paused))
            restarts.insert(span.start);
    }
    return restarts;
}

/// Plays stored operations through the ledger, a day at a time.
class WindowDeriver {
public:
    WindowDeriver(Database& database, CapacityKey capacity, Day first)
        : charges_(database, capacity), states_(StateTable(database, capacity).log()),
          restarts_(restartsWithoutEvent(charges_, states_)), ledger_(timepointOf(first), kUnknown) {}

    /// With `endsHistory`, it stops at the day's last operation: what is booked after that is a projection.
    std::vector<WindowRecord> playDay(Day day, bool endsHistory) {
        std::vector<Charge> due;
        charges_.forEachInFull(TimeRange::of(day), [&](const Charge& charge) { due.push_back(charge); });
        std::ranges::stable_sort(due, {}, [](const Charge& charge) { return charge.smoothing.start; });
        std::vector<WindowRecord> records;
        auto next = due.begin();
        while (dayOf(ledger_.now()) == day && !(endsHistory && next == due.end())) {
            if (restarts_.contains(ledger_.now()))
                ledger_ = Ledger(ledger_.now(), ledger_.baseCu());
            for (; next != due.end() && next->smoothing.start == ledger_.now(); ++next)
                book(*next);
            if (const std::optional<Window> window = closeWindow())
                records.push_back({.window = *window, .breakdown = {}}); // Operations do not name their workload.
        }
        return records;
    }

private:
    void book(const Charge& charge) {
        if (isKnown(charge.baseCu))
            ledger_.resize(charge.baseCu);
        ledger_.book(ledger_.lane({}, charge.kind), charge.costCuMs, charge.smoothing.length());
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
    Ledger ledger_;
};

/// The days that operations reach into, less those that have recorded windows or follow such a day.
std::set<Day> daysToDerive(const std::vector<Day>& operationDays, const std::vector<Day>& recordedDays) {
    const auto isRecorded = [&](Day day) { return std::ranges::binary_search(recordedDays, day); };
    std::set<Day> days;
    for (const Day started : operationDays) {
        for (const Day day : {started, started + kOneDay}) {
            if (!isRecorded(day) && !isRecorded(day - kOneDay) && day <= operationDays.back())
                days.insert(day);
        }
    }
    return days;
}

/// The time whose derived windows a change can alter. The operations before it may have been the last ones, or have
/// become that, or now be followed by a restart.
TimeRange reachOf(TimeRange changed, const std::vector<Day>& operationDays) {
    const auto sameOrLater = std::ranges::lower_bound(operationDays, dayOf(changed.start));
    const Day first = sameOrLater == operationDays.begin() ? dayOf(changed.start) : *std::prev(sameOrLater);
    return {timepointOf(first), changed.end + 2 * kTimepointsPerDay};
}

} // namespace

void deriveWindows(Database& database, CapacityKey capacity, TimeRange changed, const std::stop_token& stop) {
    const SummaryTable summaries(database, capacity);
    const std::vector<Day> operationDays = ChargeTable(database, capacity).days(kPlausibleTime);
    const std::set<Day> wanted = daysToDerive(operationDays, summaries.days(/*derived=*/false));

    DayWriter writer(database, capacity);
    for (const Day day : summaries.days(/*derived=*/true)) {
        if (!wanted.contains(day))
            writer.replaceDay(day, {});
    }
    const TimeRange reach = reachOf(changed, operationDays);
    for (auto first = wanted.begin(); first != wanted.end();) {
        Day last = *first;
        while (wanted.contains(last + kOneDay))
            last += kOneDay;
        // Debt carries on, so a run of days is played from its start, with the bookings of the day before.
        if (TimeRange::of(*first).joined(TimeRange::of(last)).overlaps(reach)) {
            WindowDeriver deriver(database, capacity, *first - kOneDay);
            for (Day day = *first - kOneDay; day <= last; day += kOneDay) {
                throwIfStopped(stop);
                const std::vector<WindowRecord> records = deriver.playDay(day, day == operationDays.back());
                if (day >= *first && TimeRange::of(day).end > reach.start)
                    writer.replaceDay(day, records);
            }
        }
        first = wanted.upper_bound(last);
    }
}

} // namespace headroom
