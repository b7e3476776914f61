#pragma once

#include "core/model/window.h"
#include "core/storage/store.h"

#include <map>

/// Finds what the readers of Headroom 0.1 stored wrongly. Nothing in the store marks it, so it is told by comparing it
/// with the same rows, read rightly.
namespace headroom {

struct MisreadImport {
    ImportId id{};
    QString name;
    /// Whether the rows that were compared reach over all that it holds, so that taking it back loses nothing.
    bool isReplaced = false;
};

/// A row of the Metrics app's table CU Detail.
struct CuDetailRow {
    Timepoint start;
    /// Its start by the app's clock.
    Timepoint writtenStart;
    double interactiveCuMs = kUnknown;
    double backgroundCuMs = kUnknown;
};

/// The imports that took these rows for events: their CU-seconds for CU-milliseconds, and their times for UTC.
/// The key is the capacity's id.
std::vector<MisreadImport> importsThatMisread(Store& store,
                                              const std::map<std::string, std::vector<CuDetailRow>>& rows);

/// The imports that took the version of a headerless raw table for the id of its events, and so kept one operation for
/// each timepoint in these ranges.
std::vector<MisreadImport> importsThatMistookIds(Store& store, const std::map<std::string, TimeRange>& ranges);

} // namespace headroom
