#include "core/storage/event_writer.h"

#include "core/storage/database.h"
#include "core/storage/listed_names.h"
#include "core/storage/naming_table.h"
#include "core/storage/note_table.h"
#include "core/storage/on_demand_table.h"

namespace headroom {
namespace {

ImportId beginImport(Database& database, const QString& name, bool continues) {
    if (continues) {
        if (const auto earlier = database.integer("SELECT max(id) FROM import WHERE name = ?", name))
            return static_cast<ImportId>(*earlier);
    }
    return static_cast<ImportId>(
        database
            .integer("INSERT INTO import VALUES (NULL, ?, ?, 0, 0, 0, 0, 0, 0) RETURNING id", name, currentInstant())
            .value());
}

} // namespace

EventWriter::EventWriter(const WriteGroup::Member& member, const QString& importName, std::stop_token stop,
                         bool continues)
    : group_(member.group()), database_(group_.store().database()), stop_(std::move(stop)),
      import_(beginImport(database_, importName, continues)),
      sorter_(
          [this](CapacityKey capacity, Day day, std::vector<WindowRecord> records) {
              throwIfStopped(stop_);
              counts_ += targets_.at(capacity).days.merge(day, std::move(records));
          },
          EarlyRelease::Always),
      operations_(database_, group_.names(), import_, stop_) {}

CapacityKey EventWriter::noteCapacity(const CapacityIdentity& identity) {
    auto key = database_.integer("SELECT key FROM capacity WHERE id = ?", identity.id);
    if (!key)
        key = database_.integer("INSERT INTO capacity (id, simulated) VALUES (?, ?) RETURNING key", identity.id,
                                identity.simulated);
    const auto capacity = static_cast<CapacityKey>(key.value());
    NamingTable(database_, capacity).add(identity, import_);
    return capacity;
}

void EventWriter::add(EventBatch events) {
    throwIfStopped(stop_);
    if (events.empty())
        return;
    const CapacityKey key = noteCapacity(events.capacity);
    auto found = targets_.find(key);
    if (found == targets_.end())
        found = targets_.emplace(key, Target{.days = DayWriter(database_, key)}).first;
    Target& target = found->second;
    const auto touch = [&](TimeRange range) { target.touched = target.touched.joined(range); };

    for (const StateChange& change : events.states) {
        if (target.days.addState(change, import_))
            ++counts_.states;
        else
            ++counts_.duplicates;
        touch(TimeRange::of(timepointOf(change.at)));
    }
    for (const OnDemandSnapshot& snapshot : events.onDemand) {
        if (OnDemandTable(database_, key).add(snapshot, import_))
            ++counts_.onDemandSummaries;
        else
            ++counts_.duplicates;
        touch(TimeRange::of(timepointOf(snapshot.at)));
    }
    touch(events.operations.starts());
    operations_.add(key, std::move(events.operations));
    for (WindowRecord& record : events.windows) {
        record.import = import_;
        touch(TimeRange::of(record.window.start));
    }
    sorter_.add(key, events.windows);
    target.totals.add(std::move(events.totals));
}

void EventWriter::add(std::span<const Note> notes) {
    const NoteTable table(database_);
    for (const Note& note : notes) {
        if (table.idOfSame(note)) {
            ++counts_.duplicates;
        } else {
            table.save(note);
            ++counts_.notes;
        }
    }
}

void EventWriter::rememberUtcOffset(const std::string& capacityId, std::chrono::minutes offset) {
    database_.run("UPDATE capacity SET utc_offset_min = ?, utc_offset_import = ? WHERE id = ?", offset, import_,
                  capacityId);
}

WriteCounts EventWriter::finish(const std::function<void(double)>& onProgress) {
    const auto announce = [&](double done) {
        if (onProgress)
            onProgress(done);
    };
    sorter_.finish(announce);
    operations_.flush(announce);
    for (auto& [key, target] : targets_) {
        target.days.finish(stop_);
        const OperationWriter::Outcome operations = operations_.finish(key);
        counts_ += operations.counts;
        counts_ += target.totals.write(database_, key, group_.names(), import_, stop_);
        if (!target.touched.empty()) {
            database_.run("INSERT INTO import_span VALUES (?1, ?2, ?3, ?4) ON CONFLICT DO UPDATE"
                          " SET start_timepoint = min(start_timepoint, ?3), end_timepoint = max(end_timepoint, ?4)",
                          import_, key, target.touched.start, target.touched.end);
        }
        group_.noteChanged(key, target.touched.joined(operations.changedStarts), operations.changedDays);
    }
    const ListedNames lists(database_);
    counts_ += lists.add(names_, import_);
    lists.nameCapacities();
    database_.run("UPDATE import SET windows = windows + ?, states = states + ?, operations = operations + ?,"
                  " updated = updated + ?, daily_rows = daily_rows + ?, names = names + ? WHERE id = ?",
                  counts_.windows, counts_.states, counts_.operations, counts_.updated, counts_.dailyRows,
                  counts_.names, import_);
    throwIfStopped(stop_);
    return counts_;
}

} // namespace headroom
