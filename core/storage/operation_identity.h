#pragma once

#include "core/model/operation.h"

#include <QCryptographicHash>

namespace headroom {

/// Whether an operation id names one operation, and is not blank or all zeros.
inline bool isRealOperationId(std::string_view id) {
    return id.find_first_not_of("0-") != std::string_view::npos;
}

/// Whether only its contents tell an operation from others. Equal rows of one file are then separate operations.
inline bool isAnonymous(const Operation& operation) {
    return operation.eventId.empty() && !isRealOperationId(operation.operationId);
}

/// Digests are stored, so how they are made is part of the store's format.
class OperationHasher {
public:
    /// Of the event's id, or else of the contents. Only operations of one capacity and timepoint are compared, so 64
    /// bits are plenty.
    std::int64_t digestOf(const Operation& operation);

private:
    QCryptographicHash hash_{QCryptographicHash::Md5};
};

/// The identity of an operation that follows `equalRowsBefore` others of the same digest in its file.
constexpr std::int64_t identityFrom(std::int64_t digest, std::int64_t equalRowsBefore) {
    return digest ^ equalRowsBefore;
}

/// Whether `identityFrom` made an identity from this digest.
constexpr bool isIdentityOf(std::int64_t digest, std::int64_t identity) {
    constexpr std::uint64_t kMostEqualRows = 100'000'000;
    return static_cast<std::uint64_t>(digest ^ identity) < kMostEqualRows;
}

} // namespace headroom
