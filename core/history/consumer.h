#pragma once

#include <QString> // Qt 6.4's moc fails on <compare> unless a Qt header comes first.

#include <compare>
#include <cstdint>
#include <memory>
#include <string_view>

namespace headroom {

enum class Dimension : std::uint8_t { Workload, Workspace, Item, Operation, User, Domain };

/// Something that uses a capacity. Two are equal when their ids are, whatever their names; names stand in for an id
/// that no source gave. A capacity has tens of thousands, so their text is viewed, and shares one owner.
struct Consumer {
    /// What tells it from others of the same name, in the same workspace if it is an item.
    enum class Distinction : std::uint8_t { NotNeeded, Kind, ShortId, Id };

    Dimension by = Dimension::Workload;
    /// A workload's code, or the latest name; empty where the source gives none.
    std::string_view name{};
    /// Of an item: the latest name of its workspace. Of a domain: the one that it lies in.
    std::string_view workspace{};
    /// A user's is their name in lower case.
    std::string_view id{};
    /// Of an item.
    std::string_view workspaceId{};
    std::string_view kind{};
    Distinction distinction = Distinction::NotNeeded;
    bool hasNamesakeInOtherWorkspace = false;
    std::shared_ptr<const void> textOwner{};

    static Consumer ofWorkload(std::string_view code);
    /// From a name as a source wrote it.
    static Consumer ofUser(std::string_view written);
    /// A copy that does not keep all its capacity's names in memory.
    Consumer detached() const;
    /// An item's.
    Consumer itsWorkspace() const;

    bool isKnownOnlyById() const { return name.empty() && !id.empty(); }
    std::weak_ordering operator<=>(const Consumer& other) const;
    bool operator==(const Consumer& other) const { return std::is_eq(*this <=> other); }
};

/// Whether a text is its name or its id, in any letter case.
bool isNamed(const Consumer& consumer, const QString& nameOrId);

/// As much of an id as people need to tell two apart.
inline constexpr std::size_t kShortIdLength = 8;

} // namespace headroom
