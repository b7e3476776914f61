#pragma once

#include "core/history/consumer.h"
#include "core/history/history.h"

namespace headroom {

/// One way in which stored operations name a consumer. A renamed item has several.
struct Spelling {
    std::string id{};
    std::string name{};
    /// Of an item.
    std::string workspaceId{};
    std::string workspace{};
    std::string kind{};

    static Spelling of(Dimension by, const Activity& activity, const std::string& user);
    auto operator<=>(const Spelling&) const = default;
};

struct SpellingUse {
    /// The activities, or for users the labels, that are spelled so.
    std::vector<std::int32_t> storedIds;
    /// Exact where that decides between the spellings of one id, and otherwise the start of the day. Nothing for a
    /// spelling that is not known to occur on this capacity.
    std::optional<Timepoint> lastUsed;
    bool isPreview = false;
};

using Spellings = std::map<Spelling, SpellingUse>;

/// Every spelling in the store, with its use on this capacity.
Spellings spellingsIn(const History& history, Dimension by);

constexpr ChargeTable::Party partyOf(Dimension by) {
    return by == Dimension::User ? ChargeTable::Party::User : ChargeTable::Party::Activity;
}

} // namespace headroom
