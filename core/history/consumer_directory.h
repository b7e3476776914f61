#pragma once

#include "core/history/history.h"

namespace headroom {

struct SpelledText;

/// The kind of stored name that tells whose an operation is.
constexpr NameKind nameKindOf(Dimension by) {
    if (by == Dimension::User)
        return NameKind::User;
    return by == Dimension::Operation ? NameKind::Operation : NameKind::Item;
}

/// Who is who among a capacity's operations and daily totals: the one place that decides which of them belong to one
/// consumer, and what that is called.
class ConsumerDirectory {
public:
    /// `workspaces` is needed for items only.
    ConsumerDirectory(const History& history, Dimension by, const ConsumerDirectory* workspaces);
    ConsumerDirectory(const ConsumerDirectory&) = delete;
    ConsumerDirectory& operator=(const ConsumerDirectory&) = delete;

    std::size_t size() const { return consumers_.size(); }
    const Consumer& at(std::size_t place) const { return consumers_.at(place); }
    /// `name` is of the directory's kind of name.
    std::size_t placeOf(NameNumber name) const { return placeByName_.at(name); }
    std::size_t placeOf(const Charge& charge) const { return placeOf(charge.nameOf(nameKindOf(by_))); }
    const Consumer& consumerOf(const Charge& charge) const { return at(placeOf(charge)); }

    /// A consumer that was chosen earlier may have been renamed since, or have got its id.
    std::optional<std::size_t> find(const Consumer& chosen) const;
    Consumer current(const Consumer& chosen) const;
    /// Which stored names are the consumer's.
    WantedNames namesOf(const Consumer& chosen) const;

private:
    class Builder;

    Dimension by_;
    std::shared_ptr<SpelledText> text_;
    std::vector<Consumer> consumers_;
    std::vector<std::uint32_t> placeByName_;
    /// Of those that some source gives no id, however they are spelled there.
    std::map<Consumer, std::size_t> placeWithoutId_;
};

} // namespace headroom
