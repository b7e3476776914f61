#include "core/storage/derived_windows.h"

#include "core/simulation/ledger.h"
#include "core/storage/charge_table.h"
#include "core/storage/day_writer.h"

#include <set>

namespace headroom {
namespace {

constexpr std::chrono::days kOneDay{1};

/// Plays stored operations through the ledger, a day at a time.
class Rebuild {
public:
    Rebuild(Database& database, CapacityKey capacity, Day first)
        : charges_(database, capacity), states_(StateTable(database, capacity).log()),
          ledger_(timepointOf(first), kUnknown) {}

    std::vector<WindowRecord> playDay(Day day) {
        std::vector<Charge> due;
        charges_.forEachInFull(TimeRange::of(day), [&](const Charge& charge) { due.push_back(charge); });
        std::ranges::stable_sort(due, {}, [](const Charge& charge) { return charge.smoothing.start; });
        std::vector<WindowRecord> records;
        for (auto next = due.begin(); dayOf(ledger_.now()) == day;) {
            for (; next != due.end() && next->smoothing.start == ledger_.now(); ++next) {
                if (isKnown(next->baseCu))
                    ledger_.resize(next->baseCu);
                ledger_.book(ledger_.lane({}, next->kind), next->costCuMs, next->smoothing.length());
            }
            const bool pauses = std::ranges::any_of(states_.within(TimeRange::of(ledger_.now())), &Condition::paused);
            WindowRecord record = pauses ? ledger_.closeWithPause() : ledger_.close();
            // Without a size, which the Metrics app's operations do not give, there is no window.
            if (isKnown(record.window.baseCu) && (!record.breakdown.empty() || record.window.debtCuMs > 0)) {
                record.window.source = Source::Derived;
                record.window.billedCuMs = record.window.billingLimitCuMs = kUnknown;
                records.push_back({record.window, {}, {}}); // Operations do not name their workload.
            }
        }
        return records;
    }

private:
    ChargeTable charges_;
    StateLog states_;
    Ledger ledger_;
};

} // namespace

void deriveWindows(Database& database, CapacityKey capacity, TimeRange changed, const std::stop_token& stop) {
    const SummaryTable summaries(database, capacity);
    const std::vector<Day> recorded = summaries.days(false);
    const auto isRecorded = [&](Day day) { return std::ranges::binary_search(recorded, day); };
    std::set<Day> wanted;
    for (const Day started : ChargeTable(database, capacity).days(kPlausibleTime)) {
        for (const Day day : {started, started + kOneDay}) {
            if (!isRecorded(day) && !isRecorded(day - kOneDay) && day < kPlausibleTime.end)
                wanted.insert(day);
        }
    }
    DayWriter writer(database, capacity);
    for (const Day day : summaries.days(true)) {
        if (!wanted.contains(day))
            writer.replaceDay(day, {});
    }
    const TimeRange reach{changed.start - kTimepointsPerDay, changed.end + 2 * kTimepointsPerDay};
    for (auto first = wanted.begin(); first != wanted.end();) {
        Day last = *first;
        while (wanted.contains(last + kOneDay))
            last += kOneDay;
        // Debt carries on, so a run of days is played from its start, with the bookings of the day before.
        if (TimeRange::of(*first).joined(TimeRange::of(last)).overlaps(reach)) {
            Rebuild rebuild(database, capacity, *first - kOneDay);
            for (Day day = *first - kOneDay; day <= last; day += kOneDay) {
                throwIfStopped(stop);
                const std::vector<WindowRecord> records = rebuild.playDay(day);
                if (day >= *first && TimeRange::of(day).end > reach.start)
                    writer.replaceDay(day, records);
            }
        }
        first = wanted.upper_bound(last);
    }
}

} // namespace headroom
