#include "core/storage/derived_data.h"

#include "core/storage/charge_table.h"
#include "core/storage/database.h"
#include "core/storage/day_writer.h"
#include "core/storage/derived_windows.h"
#include "core/storage/operation_reconciler.h"

namespace headroom {
namespace {

std::vector<Day> daysWithWindows(const WindowTable& windows) {
    std::vector<Day> days;
    TimeRange rest = kPlausibleTime;
    while (const auto window = windows.firstIn(rest)) {
        days.push_back(dayOf(window->start));
        rest.start = TimeRange::of(days.back()).end;
    }
    return days;
}

/// `onProgress` hears the share of the capacity that is done.
void rebuildCapacity(Database& database, CapacityKey capacity, const std::stop_token& stop,
                     const std::function<void(double)>& onProgress) {
    OperationReconciler(database, capacity, kPlausibleTime).run(stop);
    const ChargeTable charges(database, capacity);
    const std::vector<Day> operationDays = charges.daysWithRows(kPlausibleTime);
    const std::vector<Day> windowDays = daysWithWindows(WindowTable(database, capacity));
    const auto steps = static_cast<double>(operationDays.size() + windowDays.size() + 1);
    double done = 0;
    const auto finishStep = [&] {
        ++done;
        onProgress(done / steps);
    };
    for (const Day day : operationDays) {
        charges.writeSums(day);
        finishStep();
    }
    DayWriter writer(database, capacity);
    for (const Day day : windowDays) {
        writer.summarize(day);
        finishStep();
    }
    deriveWindows(database, capacity, kPlausibleTime, stop);
}

} // namespace

void rebuildDerivedData(Database& database, const UpgradeHooks& hooks) {
    database.connection().exec("DELETE FROM day_landmarks; DELETE FROM day_buckets; DELETE FROM operation_day");
    database.run("DELETE FROM window_row WHERE rank = ?", Source::Derived);
    std::vector<CapacityKey> capacities;
    database.forEachRow("SELECT key FROM capacity", [&](Row& row) { capacities.push_back(row.as<CapacityKey>()); });
    const QString doing = Text::tr("Upgrading the store (rebuilding summaries)");
    double finished = 0;
    for (const CapacityKey capacity : capacities) {
        rebuildCapacity(database, capacity, hooks.stop, [&](double done) {
            hooks.announce(doing, (finished + done) / static_cast<double>(capacities.size()));
        });
        ++finished;
    }
}

} // namespace headroom
