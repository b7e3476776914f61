#pragma once

#include "core/model/capacity.h"
#include "core/model/window.h"

#include <functional>
#include <optional>
#include <span>
#include <vector>

namespace headroom {

class Database;

/// One capacity's rows in a table of windows.
class WindowTable {
public:
    enum class Kind : std::uint8_t {
        /// The merged windows, which everything reads.
        Windows,
        /// What each import said, where a window has several sources or only part of its figures.
        Versions,
    };

    /// Reading costs by the column.
    enum class Figures : std::uint8_t {
        All,
        /// The four types of usage, and the limit on paid overage, are left unknown.
        WithoutTypes,
    };

    WindowTable(Database& database, CapacityKey capacity, Kind kind = Kind::Windows);

    /// In time order; the versions of one window in the order they were written.
    std::vector<WindowRecord> records(TimeRange range) const;
    void forEachWindow(TimeRange range, const std::function<void(const Window&)>& visit,
                       Figures figures = Figures::All) const;
    std::optional<Window> firstIn(TimeRange range) const;
    std::optional<Window> lastIn(TimeRange range) const;

    /// Replaces windows of the same start; adds to versions.
    void write(std::span<const WindowRecord* const> records) const;
    /// Returns the number of rows removed.
    int remove(TimeRange range) const;

private:
    std::int64_t keyOf(Timepoint timepoint) const;
    void select(const std::string& order, TimeRange range, const std::function<void(const Window&)>& visit) const;

    Database& database_;
    CapacityKey capacity_;
    std::string table_;
};

} // namespace headroom
