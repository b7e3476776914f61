#pragma once

#include "core/model/capacity.h"
#include "core/model/state.h"
#include "core/storage/operation_rows.h"

#include <optional>
#include <span>

namespace headroom {

class Database;

/// A row that an import had too, but that was stored already.
struct Repeat {
    enum class Kind : std::uint8_t { Window, State, Operation, AppOperation };

    Timepoint at;
    Kind kind = Kind::Window;
    /// A window's source, a State event's second, or an operation's identity.
    std::int64_t identity = 0;
    ImportId import{};

    static Repeat of(const WindowRecord& record);
    static Repeat of(const StateChange& change, ImportId import);
    static Repeat of(const OperationRow& row);
};

/// One capacity's repeats. When the import that stored a row is taken back, the earliest that repeated it inherits it.
class RepeatTable {
public:
    RepeatTable(Database& database, CapacityKey capacity) : database_(database), capacity_(capacity) {}

    void add(std::span<const Repeat> repeats) const;
    /// Those of one import, or of all.
    void remove(TimeRange range, std::optional<ImportId> import) const;

    /// The imports that repeated the same row, the earliest first.
    std::vector<ImportId> importsRepeating(const Repeat& repeat) const;
    std::optional<ImportId> firstImportRepeating(const WindowRecord& record) const;
    /// Gives an import's State events and operations to the earliest imports that repeated them.
    void reassignRepeatedEvents(TimeRange range, ImportId import) const;
    /// Removes the repeats of an operation, and returns their imports.
    std::vector<ImportId> takeImportsRepeating(const OperationRow& row) const;

private:
    Database& database_;
    CapacityKey capacity_;
};

} // namespace headroom
