#include "core/storage/derived_data.h"

#include "core/storage/capacity_changes.h"
#include "core/storage/database.h"
#include "core/storage/day_writer.h"
#include "core/storage/derived_windows.h"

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
    const std::vector<Day> windowDays = daysWithWindows(WindowTable(database, capacity));
    const auto steps = static_cast<double>(windowDays.size() + 1);
    double done = 0;
    DayWriter writer(database, capacity);
    for (const Day day : windowDays) {
        writer.summarize(day);
        ++done;
        onProgress(done / steps);
    }
    deriveWindows(database, capacity, kPlausibleTime, stop);
    noteChange(database, capacity);
}

} // namespace

void rebuildDerivedData(Database& database, const WorkHooks& hooks) {
    database.connection().exec("DELETE FROM day_landmarks; DELETE FROM day_buckets");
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
