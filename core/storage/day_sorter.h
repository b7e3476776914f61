#pragma once

#include "core/model/capacity.h"
#include "core/model/window.h"
#include "core/storage/scratch_folder.h"

#include <functional>
#include <map>

namespace headroom {

/// Gathers windows that come in any order into whole days, in bounded memory, since SQLite is several times faster on
/// sorted rows and a day is summarized at once.
///
/// A day is handed on when the input has clearly moved past it, so input in time order streams. Shuffled input waits,
/// in a temporary file once it outgrows memory, until the end.
class DaySorter {
public:
    /// Gets a day's windows in the order they were added. A day may come more than once.
    using Sink = std::function<void(CapacityKey, Day, std::vector<WindowRecord>)>;

    static constexpr std::size_t kDefaultHeldWindows = 150'000;

    explicit DaySorter(Sink sink, std::size_t mostHeld = kDefaultHeldWindows)
        : sink_(std::move(sink)), mostHeld_(mostHeld) {}

    void add(CapacityKey capacity, std::vector<WindowRecord> records);
    /// Hands on everything, calling `onDay` with the share done after each day.
    void finish(const std::function<void(double)>& onDay);

private:
    struct Spilled {
        qint64 offset = 0;
        qint64 bytes = 0;
    };
    struct Pending {
        std::vector<Spilled> spilled;
        std::vector<WindowRecord> held;
        std::size_t count = 0;
        /// The value of `added_` when this day last got a window.
        std::size_t lastAdded = 0;
    };
    using Days = std::map<std::pair<CapacityKey, Day>, Pending>;

    void releaseFinishedDays();
    Days::iterator release(Days::iterator day);
    void spill();

    Sink sink_;
    std::size_t mostHeld_;
    Days days_;
    std::size_t added_ = 0;
    std::size_t held_ = 0;
    std::size_t nextReview_ = 0;
    std::optional<ScratchFile> spillFile_;
};

} // namespace headroom
