#pragma once

#include "core/storage/operations/name_writer.h"
#include "core/storage/operations/shelf_table.h"
#include "core/storage/operations/versions.h"

#include <stop_token>

namespace headroom {

/// Adds and removes one capacity's operations, so that each counts once. Use it inside a Transaction.
class OperationEditor {
public:
    struct Outcome {
        /// By how many the chosen rows have grown.
        std::int64_t gained = 0;
        /// New events that have the id of an earlier one, and another cost.
        std::int64_t conflicts = 0;
        /// Rows that gave way to those of a later import, which have other figures.
        std::int64_t replaced = 0;
        /// The smoothing starts at which the charges may have changed.
        TimeRange starts;
        /// Those whose DailySums are out of date.
        std::set<Day> days;
    };

    OperationEditor(Database& database, CapacityKey capacity, NameWriter& names, std::stop_token stop);

    /// Takes rows whose smoothing starts in one hour. Those that are new must be of one import, and all of its rows of
    /// that hour without an event id must come at once.
    void add(Hour hour, std::vector<OperationRow> rows);
    /// Those of one import, or of all, whose smoothing starts in a range.
    void remove(TimeRange starts, std::optional<ImportId> import);
    /// Saves the names. Call it once, last.
    Outcome finish();

private:
    /// A shelf's rows, taken out of the counts until they are put back.
    struct OpenShelf {
        Shelf shelf;
        std::vector<OperationRow> rows;
        /// As the first rows were stored.
        std::vector<Standing> storedStandings;
    };

    OpenShelf open(Shelf shelf);
    void addToShelf(Shelf shelf, std::vector<OperationRow> rows);
    /// `kept` are those of its rows that stay. It is written only if that changes anything.
    void close(const OpenShelf& shelf, const OperationVersions& kept);
    void noteChange(const OperationRow& row);
    /// The Metrics app's versions of one operation may lie on several shelves, so they are chosen among at the end.
    void settleAppRowsBegunOn(Day day);

    std::stop_token stop_;
    ShelfTable shelves_;
    NameWriter& names_;
    std::set<Day> unsettledDaysBegun_;
    std::set<Hour> changedHours_;
    std::optional<ImportId> addedImport_;
    Outcome outcome_;
};

} // namespace headroom
