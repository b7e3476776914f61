#include "core/storage/operations/operation_editor.h"

#include "core/model/error.h"

#include <deque>

namespace headroom {
namespace {

/// Operation events cover a time when there are some within this long before it and after it. There, the Metrics app's
/// operations are the same ones again.
constexpr Timepoints kReachOfEvents = 1h;

TimeRange withReachOfEvents(Hour hour) {
    const TimeRange range = TimeRange::of(hour);
    return {range.start - kReachOfEvents, range.end + kReachOfEvents};
}

bool isCoveredBy(const std::vector<Timepoint>& eventStarts, Timepoint start) {
    const auto hasEventIn = [&](Timepoint first, Timepoint last) {
        const auto next = std::ranges::lower_bound(eventStarts, first);
        return next != eventStarts.end() && *next <= last;
    };
    return hasEventIn(start - kReachOfEvents, start) && hasEventIn(start, start + kReachOfEvents);
}

Day dayBegunOf(const OperationRow& row) {
    return dayOf(timepointOf(row.secondBegun()));
}

} // namespace

OperationEditor::OperationEditor(Database& database, CapacityKey capacity, NameWriter& names, std::stop_token stop)
    : stop_(std::move(stop)), shelves_(database, capacity), names_(names) {}

OperationEditor::OpenShelf OperationEditor::open(Shelf shelf) {
    throwIfStopped(stop_);
    OpenShelf opened{.shelf = shelf, .rows = shelves_.load(shelf), .storedStandings = {}};
    for (const OperationRow& row : opened.rows) {
        opened.storedStandings.push_back(row.standing);
        names_.countUses(row, -1);
        outcome_.gained -= row.isChosen() ? 1 : 0;
    }
    return opened;
}

void OperationEditor::noteChange(const OperationRow& row) {
    const Timepoint start = row.smoothing.start;
    changedHours_.insert(changedHours_.end(), hourOf(start));
    outcome_.starts = outcome_.starts.joined(TimeRange::of(start));
}

void OperationEditor::close(const OpenShelf& shelf, const OperationVersions& kept) {
    bool hasChanged = kept.size() != shelf.storedStandings.size();
    for (const OperationRow* row : kept) {
        names_.countUses(*row, 1);
        outcome_.gained += row->isChosen() ? 1 : 0;
        const auto place = static_cast<std::size_t>(row - shelf.rows.data());
        const Standing before = place < shelf.storedStandings.size() ? shelf.storedStandings[place] : Standing::New;
        hasChanged = hasChanged || row->standing != before;
        if ((row->standing == Standing::Counted) != (before == Standing::Counted))
            noteChange(*row);
        const bool gaveWay = row->standing == Standing::Superseded && before < Standing::Superseded;
        const bool onlyLacksEventId = row->source == Source::Events && !row->hasEventId;
        if (gaveWay && !onlyLacksEventId && row->import != addedImport_)
            ++outcome_.replaced;
    }
    if (hasChanged)
        shelves_.save(shelf.shelf, kept);
}

void OperationEditor::add(Hour hour, std::vector<OperationRow> rows) {
    std::vector<OperationRow> ofApp;
    const auto isOfApp = [](const OperationRow& row) { return row.source == Source::MetricsApp; };
    if (std::ranges::any_of(rows, isOfApp)) {
        std::ranges::copy_if(rows, std::back_inserter(ofApp), isOfApp);
        std::erase_if(rows, isOfApp);
    }
    addToShelf({.hour = hour, .source = Source::Events}, std::move(rows));
    addToShelf({.hour = hour, .source = Source::MetricsApp}, std::move(ofApp));
}

void OperationEditor::addToShelf(Shelf shelf, std::vector<OperationRow> rows) {
    if (rows.empty())
        return;
    addedImport_ = rows.front().import;
    OpenShelf opened = open(shelf);
    const std::size_t stored = opened.rows.size();
    if (stored == 0)
        opened.rows = std::move(rows);
    else
        opened.rows.insert(opened.rows.end(), std::move_iterator(rows.begin()), std::move_iterator(rows.end()));
    OperationVersions versions = sortedVersions(opened.rows);
    outcome_.conflicts += dropDoublesOfNewRows(versions, names_);
    if (shelf.source == Source::Events) {
        chooseAmongEvents(versions, names_);
    } else {
        for (OperationRow& added : std::span(opened.rows).subspan(stored)) {
            added.standing = Standing::Superseded;
            unsettledDaysBegun_.insert(dayBegunOf(added));
        }
    }
    close(opened, versions);
}

void OperationEditor::remove(TimeRange starts, std::optional<ImportId> import) {
    for (const Shelf shelf : shelves_.shelvesIn(starts)) {
        OpenShelf opened = open(shelf);
        OperationVersions versions = sortedVersions(opened.rows);
        std::erase_if(versions, [&](const OperationRow* row) {
            if (!starts.contains(row->smoothing.start) || row->import != import.value_or(row->import))
                return false;
            if (row->standing == Standing::Counted)
                noteChange(*row);
            if (shelf.source == Source::MetricsApp)
                unsettledDaysBegun_.insert(dayBegunOf(*row));
            return true;
        });
        if (shelf.source == Source::Events)
            chooseAmongEvents(versions, names_);
        close(opened, versions);
    }
}

void OperationEditor::settleAppRowsBegunOn(Day day) {
    const auto beganThen = [day](const OperationRow& row) { return dayBegunOf(row) == day; };
    std::deque<OpenShelf> opened;
    OperationVersions ofDay;
    for (const Shelf shelf : shelves_.appShelvesBegunOn(day)) {
        for (OperationRow* row : sortedVersions(opened.emplace_back(open(shelf)).rows)) {
            if (beganThen(*row))
                ofDay.push_back(row);
        }
    }
    chooseAmongAppRows(std::move(ofDay), names_);
    for (OpenShelf& shelf : opened) {
        const TimeRange reach = withReachOfEvents(shelf.shelf.hour);
        const std::vector<Timepoint> onCapacity = shelves_.eventStarts(reach, /*onDemand=*/false);
        const std::vector<Timepoint> onDemand = shelves_.eventStarts(reach, /*onDemand=*/true);
        for (OperationRow& row : shelf.rows) {
            const std::vector<Timepoint>& events = row.onDemandCategory == kNoName ? onCapacity : onDemand;
            if (beganThen(row) && row.isChosen() && isCoveredBy(events, row.smoothing.start))
                row.standing = Standing::Covered;
        }
        close(shelf, sortedVersions(shelf.rows));
    }
}

OperationEditor::Outcome OperationEditor::finish() {
    for (const Hour hour : changedHours_)
        unsettledDaysBegun_.merge(shelves_.daysBegunOfAppRowsIn(withReachOfEvents(hour)));
    for (const Day day : unsettledDaysBegun_)
        settleAppRowsBegunOn(day);
    names_.save();
    for (const Hour hour : changedHours_)
        outcome_.days.insert(dayOf(timepointOf(hour)));
    return outcome_;
}

} // namespace headroom
