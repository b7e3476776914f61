#pragma once

#include "core/history/spellings.h"

namespace headroom {

/// Who is who among a capacity's operations: the one place that decides which of them belong to one consumer, and what
/// that is called.
class ConsumerDirectory {
public:
    /// `workspaces` is needed for items only.
    ConsumerDirectory(const History& history, Dimension by, const ConsumerDirectory* workspaces);

    std::size_t size() const { return consumers_.size(); }
    const Consumer& at(std::size_t place) const { return consumers_.at(place); }
    /// `storedId` is a charge's activity, or its user in the directory of users.
    std::size_t placeOf(std::int32_t storedId) const { return placeByStoredId_.at(storedId); }
    const Consumer& consumerOf(std::int32_t storedId) const { return at(placeOf(storedId)); }
    const Consumer& consumerOf(const Operation& operation) const;

    /// A consumer that was chosen earlier may have been renamed since, or have got its id.
    Consumer current(const Consumer& chosen) const;
    /// In ascending order.
    std::vector<std::int32_t> storedIdsOf(const Consumer& chosen) const;

private:
    const Consumer& consumerSpelled(const Spelling& spelling) const { return at(placeBySpelling_.at(spelling)); }
    Consumer asSpelled(const Spelling& spelling, const ConsumerDirectory* workspaces) const;
    std::optional<std::size_t> find(const Consumer& chosen) const;
    std::size_t placeFor(const Consumer& consumer);

    Dimension by_;
    std::vector<Consumer> consumers_;
    std::map<Consumer, std::size_t> placeByConsumer_;
    std::map<Spelling, std::size_t> placeBySpelling_;
    std::unordered_map<std::int32_t, std::size_t> placeByStoredId_;
};

} // namespace headroom
