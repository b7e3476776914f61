#pragma once

#include "core/storage/operations/names.h"

namespace headroom {

/// What an operation costs and whose it is, which is light enough to read by the million.
struct Charge {
    TimeRange smoothing;
    double costCuMs = 0;
    NameNumber item = kNoName;
    NameNumber user = kNoName;
    NameNumber operation = kNoName;
    UsageKind kind = UsageKind::Background;

    NameNumber nameOf(NameKind nameKind) const { return nameOfKind(*this, nameKind); }
};

/// A charge, and how its operation ran.
struct FullCharge : Charge {
    std::optional<Instant> startedAt;
    double durationMs = kUnknown;
    double delayMs = kUnknown;
    double baseCu = kUnknown;
    NameNumber status = kNoName;
};

/// Where an operation has several versions, one is chosen.
enum class Standing : std::uint8_t {
    Counted,
    /// The chosen one of the Metrics app's versions, in a time that Operation events cover.
    Covered,
    /// It takes over when the chosen one is taken back.
    Superseded,
    /// Not stored yet.
    New,
};

/// All of an OperationRow that has a fixed size.
struct OperationFigures : FullCharge {
    NameNumber activation = kNoName;
    /// Work that is billed on demand has one, though its text may be empty.
    NameNumber onDemandCategory = kNoName;
    ImportId import{};
    Source source = Source::Events;
    Standing standing = Standing::New;
    bool hasEventId = false;
    /// Of the event's id.
    std::int64_t digest = 0;
};

/// What one import said of an operation.
struct OperationRow : OperationFigures {
    std::string operationId;

    bool isChosen() const { return standing == Standing::Counted || standing == Standing::Covered; }
    /// Whether it loads the capacity.
    bool isCharge() const { return standing == Standing::Counted && onDemandCategory == kNoName; }
    /// Whether only its contents tell it from others. Equal rows of one file are then separate operations.
    bool isAnonymous() const;
    /// Whether they differ in nothing but their import and standing.
    bool isCopyOf(const OperationRow& other) const;
    /// The Metrics app's versions of one operation share this, but not always their smoothing.
    std::chrono::sys_seconds secondBegun() const;
};

/// Digests are stored, so how they are made is part of the store's format. Only operations of one capacity and
/// timepoint are compared, so 64 bits are plenty.
std::int64_t digestOf(std::string_view text);

bool meansInProgress(std::string_view status);

/// Whether an operation id names one operation, and is not blank or all zeros.
inline bool isRealOperationId(std::string_view id) {
    return id.find_first_not_of("0-") != std::string_view::npos;
}

} // namespace headroom
