#pragma once

#include "core/storage/operations/operation_row.h"

/// How operations are stored: packed into blocks, which are filed by capacity, hour and source. A block holds rows that
/// agree in all the plain columns of `charge_block`. What rankings read is apart from the rest, in `detail_block`.
/// Rows are in the order of their items, so that one item's lie in few blocks.
namespace headroom {

struct PackedCharge {
    double costCuMs = 0;
    NameNumber item = kNoName;
    NameNumber user = kNoName;
    NameNumber operation = kNoName;
    std::uint16_t smoothingTimepoints = 0;
    std::uint8_t timepointOfHour = 0;
    UsageKind kind = UsageKind::Background;

    Charge unpacked(Hour hour) const {
        const Timepoint start = timepointOf(hour) + Timepoints(timepointOfHour);
        return {.smoothing = {start, start + Timepoints(smoothingTimepoints)},
                .costCuMs = costCuMs,
                .item = item,
                .user = user,
                .operation = operation,
                .kind = kind};
    }
};

struct PackedDetail {
    std::int64_t digest = 0;
    /// 0 where it is not known.
    std::int64_t startedMs = 0;
    double durationMs = kUnknown;
    double delayMs = kUnknown;
    NameNumber status = kNoName;
    /// Where its operation id lies in the block's `operation_ids`.
    std::uint16_t idOffset = 0;
    std::uint16_t idBytes = 0;

    void unpackInto(FullCharge& charge) const {
        charge.startedAt = startedMs == 0 ? std::nullopt : std::optional(instantAt(startedMs));
        charge.durationMs = durationMs;
        charge.delayMs = delayMs;
        charge.status = status;
    }
};

/// The rows of one source whose smoothing starts in one hour. They are read and written together.
struct Shelf {
    Hour hour;
    Source source = Source::Events;

    auto operator<=>(const Shelf&) const = default;
};

/// A block's key is capacity << 44 | hour << 23 | is of the Metrics app << 22 | its place on the shelf.
struct BlockKeys {
    static constexpr int kCapacityShift = 44;
    static constexpr int kHourShift = 23;
    static constexpr std::int64_t kHourMask = (std::int64_t{1} << (kCapacityShift - kHourShift)) - 1;
    static constexpr std::int64_t kBlocksPerShelf = std::int64_t{1} << 22;

    CapacityKey capacity{};

    std::int64_t firstOf(Hour hour) const {
        const std::int64_t hours = std::clamp<std::int64_t>(hour.time_since_epoch().count(), 0, kHourMask);
        return (static_cast<std::int64_t>(capacity) << kCapacityShift) + (hours << kHourShift);
    }
    std::int64_t firstOf(Shelf shelf) const {
        return firstOf(shelf.hour) + (shelf.source == Source::MetricsApp ? kBlocksPerShelf : 0);
    }
    /// The blocks with smoothing starts in a range lie from the first of these up to the second.
    std::int64_t firstOf(TimeRange starts) const { return firstOf(hourOf(starts.start)); }
    std::int64_t endOf(TimeRange starts) const { return firstOf(hourOf(starts.last()) + 1h); }

    static Shelf shelfOf(std::int64_t key) {
        return {.hour = Hour(std::chrono::hours((key >> kHourShift) & kHourMask)),
                .source = (key & kBlocksPerShelf) != 0 ? Source::MetricsApp : Source::Events};
    }
};

} // namespace headroom
