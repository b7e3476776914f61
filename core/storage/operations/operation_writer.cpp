#include "core/storage/operations/operation_writer.h"

namespace headroom {

OperationWriter::OperationWriter(Database& database, NameWriters& names, ImportId import, std::stop_token stop)
    : database_(database), names_(names), import_(import), stop_(std::move(stop)),
      withEventId_([this](CapacityKey capacity, Hour hour,
                          std::vector<OperationRow> rows) { targets_.at(capacity).editor.add(hour, std::move(rows)); },
                   EarlyRelease::Once),
      withoutEventId_(withEventId_.sink(), EarlyRelease::Never) {}

void OperationWriter::add(CapacityKey capacity, OperationBatch batch) {
    if (batch.empty())
        return;
    NameWriter& names = names_.of(capacity);
    Target& target = targets_.try_emplace(capacity, database_, capacity, names, stop_).first->second;
    std::vector<OperationRow> rows = batch.take(names, import_);
    target.offered += std::ssize(rows);
    const auto withoutId = std::ranges::stable_partition(rows, &OperationRow::hasEventId);
    withEventId_.add(capacity, {rows.begin(), withoutId.begin()});
    withoutEventId_.add(capacity, withoutId);
}

void OperationWriter::flush(const std::function<void(double)>& onProgress) {
    withEventId_.finish(onProgress);
    withoutEventId_.finish(onProgress);
}

OperationWriter::Outcome OperationWriter::finish(CapacityKey capacity) {
    const auto target = targets_.extract(capacity);
    if (target.empty())
        return {};
    const OperationEditor::Outcome edited = target.mapped().editor.finish();
    const std::int64_t offered = target.mapped().offered;
    const std::int64_t gained = std::clamp<std::int64_t>(edited.gained, 0, offered);
    return {.counts = {.operations = gained,
                       .duplicates = offered - gained,
                       .conflicts = edited.conflicts,
                       .updated = edited.replaced},
            .changedStarts = edited.starts,
            .changedDays = edited.days};
}

} // namespace headroom
