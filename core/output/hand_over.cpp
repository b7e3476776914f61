#include "core/output/hand_over.h"

#include "core/history/consumer_directory.h"
#include "core/history/totals_plan.h"
#include "core/model/text.h"
#include "core/output/event_lines.h"
#include "core/output/gzip_writer.h"

#include <set>

namespace headroom {
namespace {

Activity activityOf(const OperationNames& names, NameNumber itemNumber, NameNumber operation, UsageKind kind) {
    const ItemNames item = names.item(itemNumber);
    return {.workspaceId = std::string(item.workspaceId),
            .workspace = std::string(item.workspace),
            .itemId = std::string(item.itemId),
            .item = std::string(item.item),
            .itemKind = std::string(item.itemKind),
            .operationName = std::string(names.text(NameKind::Operation, operation)),
            .workload = std::string(item.workload),
            .kind = kind,
            .domain = std::string(item.domain),
            .parentDomain = std::string(item.parentDomain)};
}

class HandOverWriter {
public:
    HandOverWriter(const History& history, const HandOver& handOver, const TextSink& sink, std::stop_token stop)
        : history_(history), names_(*history.names()), handOver_(handOver), range_(handOver.range),
          stop_(std::move(stop)), out_(sink) {
        const Capacity& capacity = history.capacity();
        identity_ = {.id = capacity.id.toStdString(),
                     .name = capacity.name != capacity.id ? capacity.name.toStdString() : std::string(),
                     .simulated = capacity.simulated};
        if (handOver.workspace)
            workspace_ = history.directory(Dimension::Workspace).namesOf(*handOver.workspace);
    }

    void write() {
        writeWindows();
        writeOperations();
        writeTotals();
        if (!hasFigures_)
            throw Error(Text::tr("Nothing is stored in this range, so there is nothing to hand over."));
        writeStates();
        writeNames();
        writeNotes();
        out_.finish();
    }

private:
    bool isWanted(NameNumber item) const { return !workspace_ || workspace_->has(item); }
    std::string userOf(NameNumber user) const {
        return std::string(handOver_.withUsers ? names_.text(NameKind::User, user) : std::string_view());
    }

    void writeWindows() {
        const Capacity& capacity = history_.capacity();
        const TimeRange recorded = range_.within(capacity.span);
        for (Day day = dayOf(recorded.start); day < recorded.end; day += std::chrono::days(1)) {
            throwIfStopped(stop_);
            CapacityEvents events{.capacity = identity_, .windows = {}, .states = {}, .operations = {}};
            for (const WindowRecord& record : history_.windows().records(TimeRange::of(day).within(recorded))) {
                events.capacity.sku = capacity.skuAt(record.window.baseCu).toStdString();
                events.windows = {record};
                out_.write(eventLines(events));
                hasFigures_ = true;
            }
        }
    }

    /// They name no SKU, or the colleague's store would derive timepoints around the range from these few.
    void writeOperations() {
        const ShelfTable shelves = history_.shelves();
        for (const Shelf shelf : shelves.shelvesIn(startsReaching(range_))) {
            throwIfStopped(stop_);
            CapacityEvents events{.capacity = identity_, .windows = {}, .states = {}, .operations = {}};
            for (const OperationRow& row : shelves.load(shelf)) {
                if (row.standing == Standing::Counted && row.smoothing.overlaps(range_) && isWanted(row.item))
                    events.operations.push_back(operationOf(row));
            }
            hasFigures_ = hasFigures_ || !events.operations.empty();
            out_.write(eventLines(events));
        }
    }

    Operation operationOf(const OperationRow& row) {
        Operation operation;
        if (row.isCharge())
            usedItems_.insert(row.item);
        else
            operation.onDemandCategory = names_.text(NameKind::Code, row.onDemandCategory);
        operation.activity = activityOf(names_, row.item, row.operation, row.kind);
        operation.source = row.source;
        operation.operationId = row.operationId;
        operation.user = userOf(row.user);
        operation.status = names_.text(NameKind::Code, row.status);
        operation.startedAt = row.startedAt;
        operation.durationMs = row.durationMs;
        operation.delayMs = row.delayMs;
        operation.costCuMs = row.costCuMs;
        operation.smoothing = row.smoothing;
        operation.activationId = names_.text(NameKind::Code, row.activation);
        return operation;
    }

    void writeTotals() {
        const Dimension by = workspace_ ? Dimension::Workspace : Dimension::Item;
        for (const ChosenTotals& day : daysWithTotals(history_, range_, by)) {
            throwIfStopped(stop_);
            if (day.range.within(range_) != day.range)
                continue;
            for (const auto& [key, total] : totalsOf(day)) {
                out_.write(totalLine(identity_, total));
                hasFigures_ = true;
            }
        }
    }

    /// Rows that differ only in what is left out are added up, or they would be read as doubles.
    std::map<std::pair<Activity, std::string>, DailyTotal> totalsOf(const ChosenTotals& day) {
        std::map<std::pair<Activity, std::string>, DailyTotal> totals;
        history_.totals().forEach(day.shelf, [&](const PackedTotal& row) {
            if (!isWanted(row.item))
                return;
            usedItems_.insert(row.item);
            const DailyTotal none{
                .date = day.shelf.date,
                .utcOffset = std::chrono::floor<std::chrono::minutes>(day.shelf.date - day.range.start),
                .hasBillingType = day.shelf.shape.testFlag(TotalsPart::BillingType),
                .activity = activityOf(names_, row.item, row.operation, usageKind(false, row.isBillable != 0)),
                .user = userOf(row.user),
                .durationMs = 0,
                .delayMs = 0,
                .operations = 0};
            DailyTotal& total = totals.try_emplace({none.activity, none.user}, none).first->second;
            total.costCuMs += row.costCuMs;
            total.durationMs += row.durationMs;
            total.delayMs += row.delayMs;
            total.operations += row.operations;
        });
        return totals;
    }

    /// With the event before the range, if the overload or pause that it tells of lasts into it.
    void writeStates() {
        const Condition atStart = history_.lifecycle().states.at(range_.start);
        const Timepoint from = atStart.overloaded() || atStart.paused ? atStart.since : range_.start;
        CapacityEvents events{
            .capacity = identity_, .windows = {}, .states = history_.stateChanges(), .operations = {}};
        std::erase_if(events.states, [&](const StateChange& change) {
            return !TimeRange{from, range_.end}.contains(timepointOf(change.at));
        });
        out_.write(eventLines(events));
    }

    /// For the items that are stored by their id alone.
    void writeNames() {
        const ConsumerDirectory& items = history_.directory(Dimension::Item);
        for (const NameNumber number : usedItems_) {
            const ItemNames stored = names_.item(number);
            const Consumer& item = items.at(items.placeOf(number));
            if ((stored.item.empty() && !item.name.empty()) || (stored.workspace.empty() && !item.workspace.empty()))
                out_.write(namesLine(item));
        }
    }

    void writeNotes() {
        std::vector<Note> notes = history_.notesIn(range_);
        notes.append_range(handOver_.moreNotes);
        if (history_.lifecycle().isDerivedIn(range_))
            notes.push_back(
                {.at = range_.start,
                 .to = range_.end,
                 .text = Text::tr("The sender's timepoints here were derived from operations, not recorded.")});
        if (handOver_.workspace)
            notes.push_back({.at = range_.start,
                             .to = range_.end,
                             .text = Text::tr("The sender handed over the operations of one workspace only.")});
        for (const Note& note : notes)
            out_.write(noteLine(identity_, note));
    }

    const History& history_;
    const OperationNames& names_;
    const HandOver& handOver_;
    TimeRange range_;
    std::stop_token stop_;
    GzipWriter out_;
    CapacityIdentity identity_;
    std::optional<WantedNames> workspace_;
    std::set<NameNumber> usedItems_;
    bool hasFigures_ = false;
};

} // namespace

void writeHandOver(const History& history, const HandOver& handOver, const TextSink& sink,
                   const std::stop_token& stop) {
    HandOverWriter(history, handOver, sink, stop).write();
}

} // namespace headroom
