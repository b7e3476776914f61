#include "core/storage/operations/versions.h"

#include "core/model/text.h"
#include "core/model/tolerance.h"
#include "core/storage/operations/sameness.h"

#include <bit>
#include <set>

namespace headroom {
namespace {

using VersionRun = std::span<OperationRow* const>;

/// Visits each run of neighbours that belong with the run's first.
template <class Belongs, class Visit>
void forEachRun(VersionRun versions, Belongs belongs, Visit visit) {
    while (!versions.empty()) {
        std::size_t count = 1;
        while (count < versions.size() && belongs(*versions.front(), *versions[count]))
            ++count;
        visit(versions.first(count));
        versions = versions.subspan(count);
    }
}

bool startTogether(const OperationRow& a, const OperationRow& b) {
    return a.smoothing.start == b.smoothing.start;
}

bool haveSameImport(const OperationRow& a, const OperationRow& b) {
    return a.import == b.import;
}

/// Visits the versions of each event of a timepoint, and then all its rows without an event id.
template <class VisitEvent, class VisitRest>
void forEachEvent(VersionRun versions, VisitEvent visitEvent, VisitRest visitRest) {
    forEachRun(versions, startTogether, [&](VersionRun timepoint) {
        const auto withId = static_cast<std::size_t>(std::ranges::count(timepoint, true, &OperationRow::hasEventId));
        const auto haveSameId = [](const OperationRow& a, const OperationRow& b) { return a.digest == b.digest; };
        forEachRun(timepoint.first(withId), haveSameId, visitEvent);
        visitRest(timepoint.subspan(withId));
    });
}

/// A file that was handed over may leave users out.
bool hasUser(const OperationRow& row, const OperationNames& names) {
    return !names.text(NameKind::User, row.user).empty();
}

/// Whether a later version of an operation is to be taken for an earlier one. Releases before format 4 stored none of
/// these fields, and an export may lack their columns.
bool saysMore(const OperationRow& later, const OperationRow& earlier, const OperationNames& names) {
    const auto optionalFieldsIn = [&](const OperationRow& row) {
        const ItemNames item = names.item(row.item);
        const std::array known{row.onDemandCategory != kNoName, row.activation != kNoName, !item.domain.empty(),
                               !item.parentDomain.empty(), hasUser(row, names)};
        return std::ranges::count(known, true);
    };
    return !later.isCopyOf(earlier) && optionalFieldsIn(later) > optionalFieldsIn(earlier) &&
           !kDoubleCuMsTolerance.isExceeded(later.costCuMs, earlier.costCuMs);
}

OperationRow* bestOf(VersionRun versionsOfEvent, const OperationNames& names) {
    OperationRow* best = versionsOfEvent.front();
    for (OperationRow* version : versionsOfEvent.subspan(1)) {
        if (saysMore(*version, *best, names))
            best = version;
    }
    return best;
}

bool isNew(const OperationRow* row) {
    return row->standing == Standing::New;
}

/// Takes the rows of one timepoint that have no event id. A source that keeps growing is one import in several parts,
/// which may overlap.
void keepUnmatched(VersionRun rows, const OperationNames& names, OperationVersions& kept) {
    const auto firstNew = std::ranges::find_if(rows, isNew);
    MatchPool ofImport(names);
    for (OperationRow* row : rows) {
        if (firstNew != rows.end() && !isNew(row) && haveSameImport(*row, **firstNew))
            ofImport.add(row);
    }
    for (OperationRow* row : rows) {
        if (isNew(row) && (row->isAnonymous() ? ofImport.take(*row) : ofImport.find(*row)) != nullptr)
            continue;
        if (isNew(row) && !row->isAnonymous())
            ofImport.add(row);
        kept.push_back(row);
    }
}

/// `chosen` has the timepoint's events so far, and gains the rows that are none of them.
void chooseAmongRowsWithoutId(VersionRun rows, OperationVersions& chosen, const OperationNames& names) {
    OperationVersions byImport(rows.begin(), rows.end());
    std::ranges::stable_sort(byImport, {}, &OperationRow::import);
    forEachRun(byImport, haveSameImport, [&](VersionRun ofImport) {
        MatchPool earlier(names);
        for (OperationRow* row : chosen) {
            if (row->isChosen())
                earlier.add(row);
        }
        for (OperationRow* row : ofImport) {
            OperationRow* const match = earlier.take(*row);
            const bool isChosen = match == nullptr || (!match->hasEventId && saysMore(*row, *match, names));
            row->standing = isChosen ? Standing::Counted : Standing::Superseded;
            if (isChosen)
                chosen.push_back(row);
            if (isChosen && match != nullptr)
                match->standing = Standing::Superseded;
        }
    });
}

bool isInProgress(const OperationRow& row, const OperationNames& names) {
    return meansInProgress(names.text(NameKind::Code, row.status));
}

/// Tells which of the Metrics app's rows with the same SharedFields are versions of one operation. It takes them
/// largest total first.
class AppOperations {
public:
    /// Returns false for a further version of an operation that it has had.
    bool add(const OperationRow& row, bool inProgress) {
        if (!seen_.insert(figuresOf(row)).second)
            return false;
        const bool hasId = !row.isAnonymous();
        const auto includesIt = [&](const Known& operation) {
            // Without an id, two rows of one export are two operations.
            return hasId ? inProgress || row.smoothing.start == operation.start
                         : !operation.imports.contains(row.import);
        };
        const auto known = hasId || inProgress ? std::ranges::find_if(known_, includesIt) : known_.end();
        if (known != known_.end()) {
            known->imports.insert(row.import);
            return false;
        }
        known_.push_back({.start = row.smoothing.start, .imports = {row.import}});
        return true;
    }

private:
    struct Known {
        Timepoint start;
        std::set<ImportId> imports;
    };
    /// Whole seconds of duration and of cost, as every export spells them, and the place among equal rows.
    using Figures = std::tuple<double, double, std::int64_t>;

    Figures figuresOf(const OperationRow& row) {
        const double durationS = std::round(knownOr(row.durationMs, 0) / kMsPerSecond);
        // The total grows while an operation is in progress.
        if (!row.isAnonymous())
            return {durationS, 0, 0};
        // The nth of several equal rows is the same operation as the nth in another export.
        const double costCuS = std::round(toCuS(row.costCuMs));
        std::int64_t& equalRows = equalRows_[{durationS, costCuS, row.import}];
        ++equalRows;
        return {durationS, costCuS, equalRows};
    }

    std::vector<Known> known_;
    std::set<Figures> seen_;
    std::map<std::tuple<double, double, ImportId>, std::int64_t> equalRows_;
};

/// Takes the counted and superseded rows of one second. A row without an id or a user, as a hand-over has it, yields to
/// an equal row of another import that names its user.
void supersedeCopiesWithoutUser(VersionRun together, const OperationNames& names) {
    const auto mayBeCopied = [](const OperationRow* row) {
        return row->isAnonymous() && row->standing == Standing::Counted;
    };
    const auto keyOf = [&](const OperationRow& row) {
        SharedFields fields = SharedFields::of(row, names);
        fields.user = kNoName;
        return std::pair(fields, std::round(toCuS(row.costCuMs)));
    };
    std::multimap<std::pair<SharedFields, double>, OperationRow*> withoutUser;
    for (OperationRow* row : together) {
        if (!hasUser(*row, names) && mayBeCopied(row))
            withoutUser.emplace(keyOf(*row), row);
    }
    if (withoutUser.empty())
        return;
    for (const OperationRow* row : together) {
        const auto copy = hasUser(*row, names) && mayBeCopied(row) ? withoutUser.find(keyOf(*row)) : withoutUser.end();
        if (copy != withoutUser.end() && copy->second->import != row->import)
            withoutUser.extract(copy).mapped()->standing = Standing::Superseded;
    }
}

} // namespace

OperationVersions sortedVersions(std::span<OperationRow> rows) {
    struct Key {
        Timepoint start;
        bool lacksEventId = false;
        /// Of the event's id, or else of what equal rows share.
        std::int64_t digest = 0;
        OperationRow* row = nullptr;
    };
    std::vector<Key> keys;
    keys.reserve(rows.size());
    for (OperationRow& row : rows) {
        const std::int64_t figures =
            std::bit_cast<std::int64_t>(row.costCuMs) ^ epochMs(row.startedAt.value_or(Instant()));
        keys.push_back({.start = row.smoothing.start,
                        .lacksEventId = !row.hasEventId,
                        .digest = row.hasEventId ? row.digest : figures,
                        .row = &row});
    }
    std::ranges::sort(keys, [](const Key& a, const Key& b) {
        if (a.start != b.start)
            return a.start < b.start;
        return std::tie(a.lacksEventId, a.digest, a.row->import, a.row) <
               std::tie(b.lacksEventId, b.digest, b.row->import, b.row);
    });
    OperationVersions versions(keys.size());
    std::ranges::transform(keys, versions.begin(), &Key::row);
    return versions;
}

std::int64_t dropDoublesOfNewRows(OperationVersions& versions, const OperationNames& names) {
    OperationVersions kept;
    kept.reserve(versions.size());
    std::int64_t conflicts = 0;
    const auto keepOnePerImport = [&](VersionRun ofEvent) {
        const auto chosen = std::ranges::find_if(ofEvent, &OperationRow::isChosen);
        const double costCuMs = (chosen == ofEvent.end() ? ofEvent.front() : *chosen)->costCuMs;
        conflicts += std::ranges::count_if(ofEvent, [&](const OperationRow* row) {
            return isNew(row) && kDoubleCuMsTolerance.isExceeded(row->costCuMs, costCuMs);
        });
        forEachRun(ofEvent, haveSameImport, [&](VersionRun ofImport) { kept.push_back(bestOf(ofImport, names)); });
    };
    forEachEvent(versions, keepOnePerImport, [&](VersionRun withoutId) { keepUnmatched(withoutId, names, kept); });
    versions = std::move(kept);
    return conflicts;
}

void chooseAmongEvents(const OperationVersions& versions, const OperationNames& names) {
    OperationVersions chosen;
    const auto chooseBest = [&](VersionRun ofEvent) {
        for (OperationRow* version : ofEvent)
            version->standing = Standing::Superseded;
        chosen.push_back(bestOf(ofEvent, names));
        chosen.back()->standing = Standing::Counted;
    };
    forEachEvent(versions, chooseBest, [&](VersionRun withoutId) {
        chooseAmongRowsWithoutId(withoutId, chosen, names);
        chosen.clear();
    });
}

void chooseAmongAppRows(OperationVersions versions, const OperationNames& names) {
    const auto beganTogether = [](const OperationRow& a, const OperationRow& b) {
        return a.secondBegun() == b.secondBegun();
    };
    std::ranges::stable_sort(versions, {}, &OperationRow::secondBegun);
    forEachRun(versions, beganTogether, [&](VersionRun together) {
        OperationVersions largestFirst(together.begin(), together.end());
        std::ranges::stable_sort(largestFirst, [&](const OperationRow* a, const OperationRow* b) {
            if (a->costCuMs != b->costCuMs)
                return a->costCuMs > b->costCuMs;
            return std::tuple(isInProgress(*a, names), !hasUser(*a, names), a->import, a->smoothing.start) <
                   std::tuple(isInProgress(*b, names), !hasUser(*b, names), b->import, b->smoothing.start);
        });
        std::map<SharedFields, AppOperations> operations;
        for (OperationRow* row : largestFirst) {
            const bool isFirst = operations[SharedFields::of(*row, names)].add(*row, isInProgress(*row, names));
            row->standing = isFirst ? Standing::Counted : Standing::Superseded;
        }
        supersedeCopiesWithoutUser(together, names);
    });
}

} // namespace headroom
