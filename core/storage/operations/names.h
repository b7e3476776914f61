#pragma once

#include "core/model/capacity.h"
#include "core/model/operation.h"

#include <array>
#include <memory>
#include <memory_resource>
#include <vector>

namespace headroom {

class Database;

enum class NameKind : std::uint8_t {
    /// An item with its workspace and domain, packed by ItemNames.
    Item,
    User,
    Operation,
    /// A status, an activation's id or a billing category.
    Code,
};
inline constexpr std::array kNameKinds{NameKind::Item, NameKind::User, NameKind::Operation, NameKind::Code};
/// Those that tell whose a cost is.
inline constexpr std::array kConsumerNameKinds{NameKind::Item, NameKind::User, NameKind::Operation};

/// Stands for a name in stored operations. Each capacity numbers the names of each kind from 1.
using NameNumber = std::uint32_t;
inline constexpr NameNumber kNoName = 0;

/// `kind` is one of kConsumerNameKinds.
template <class Costed>
NameNumber nameOfKind(const Costed& row, NameKind kind) {
    if (kind == NameKind::Item)
        return row.item;
    return kind == NameKind::User ? row.user : row.operation;
}

/// One way in which an item is named. The text is viewed, not owned.
struct ItemNames {
    std::string_view workspaceId{};
    std::string_view workspace{};
    std::string_view itemId{};
    std::string_view item{};
    std::string_view itemKind{};
    std::string_view workload{};
    std::string_view domain{};
    std::string_view parentDomain{};

    /// Packed, each of these is followed by a marker of its own: a byte that UTF-8 never has.
    static constexpr std::array kFields{&ItemNames::workspaceId, &ItemNames::workspace,   &ItemNames::itemId,
                                        &ItemNames::item,        &ItemNames::itemKind,    &ItemNames::workload,
                                        &ItemNames::domain,      &ItemNames::parentDomain};
    static constexpr char markerAfter(std::size_t field) {
        constexpr std::size_t kFirstMarker = 0xF8;
        return static_cast<char>(kFirstMarker + field);
    }

    static ItemNames of(const Activity& activity);
    static ItemNames unpacked(std::string_view packed);
    void appendPackedTo(std::string& out) const;
};

/// How many stored rows have a name.
struct NameUses {
    std::uint32_t all = 0;
    /// Of those, the versions of operations that count, and daily totals.
    std::uint32_t charges = 0;

    bool operator==(const NameUses&) const = default;
};

/// The names of one kind, by their number. A number that no row uses has no text.
struct NameList {
    std::vector<std::string_view> texts;
    std::vector<NameUses> uses;

    static NameList load(Database& database, CapacityKey capacity, NameKind kind);
    /// A copy that lasts as long as the list.
    std::string_view keep(std::string_view text);

private:
    std::unique_ptr<std::pmr::monotonic_buffer_resource> memory_ =
        std::make_unique<std::pmr::monotonic_buffer_resource>();
};

/// The key of the table `name` is capacity << 34 | kind << 32 | number.
inline constexpr int kNameCapacityShift = 34;
inline constexpr int kNameKindShift = 32;

constexpr std::int64_t nameKeyOf(CapacityKey capacity, NameKind kind, NameNumber number) {
    return (static_cast<std::int64_t>(capacity) << kNameCapacityShift) +
           (static_cast<std::int64_t>(kind) << kNameKindShift) + number;
}

/// One name, without loading the others.
std::string storedName(Database& database, CapacityKey capacity, NameKind kind, NameNumber number);

/// What the numbers in one capacity's operations stand for.
class OperationNames {
public:
    OperationNames(Database& database, CapacityKey capacity);

    /// One more than the highest number.
    NameNumber endOf(NameKind kind) const { return static_cast<NameNumber>(listOf(kind).texts.size()); }
    bool isCharged(NameKind kind, NameNumber number) const { return listOf(kind).uses.at(number).charges > 0; }
    std::string_view text(NameKind kind, NameNumber number) const { return listOf(kind).texts.at(number); }
    ItemNames item(NameNumber number) const { return ItemNames::unpacked(text(NameKind::Item, number)); }
    bool isRejection(NameNumber status) const { return rejections_.at(status); }

protected:
    const NameList& listOf(NameKind kind) const { return lists_[static_cast<std::size_t>(kind)]; }
    NameList& listOf(NameKind kind) { return lists_[static_cast<std::size_t>(kind)]; }

private:
    std::array<NameList, kNameKinds.size()> lists_;
    std::vector<bool> rejections_;
};

} // namespace headroom
