#pragma once

#include "core/import/tables/header.h"

#include <array>
#include <cstring>
#include <deque>

namespace headroom {

/// Inline and by words, since a call of memcmp for each of an event's 70 keys is a tenth of an import.
inline bool isSameKey(std::string_view a, std::string_view b) {
    constexpr std::size_t kWord = sizeof(std::uint64_t);
    if (a.size() != b.size() || a.size() < kWord)
        return a == b;
    bool same = std::memcmp(&a[a.size() - kWord], &b[a.size() - kWord], kWord) == 0;
    for (std::size_t at = 0; at + kWord < a.size(); at += kWord)
        same &= std::memcmp(&a[at], &b[at], kWord) == 0;
    return same;
}

/// Learns the keys of one kind of object. They come in the same order every time, so the first guess is nearly always
/// right, and the table of names is seldom asked.
class KeyMatcher {
public:
    /// The keys that it learns are added to `spellings`, for messages.
    explicit KeyMatcher(const ColumnNames& names, Header* spellings = nullptr)
        : names_(&names), spellings_(spellings) {}

    Field fieldOf(std::string_view key) {
        for (std::size_t tries = count_; tries > 0; --tries) {
            const auto& [name, field] = known_[next_];
            next_ = next_ + 1 == count_ ? 0 : next_ + 1;
            if (isSameKey(name, key))
                return field;
        }
        return learn(key);
    }

private:
    Field learn(std::string_view key);

    const ColumnNames* names_;
    Header* spellings_;
    std::array<std::pair<std::string, Field>, 64> known_;
    std::size_t count_ = 0;
    std::size_t next_ = 0;
};

/// Tells the table of JSON rows by their keys, once for each list of keys. Rows that leave out nulls have several.
class RowHeaders {
public:
    /// Keys that tell no table are taken for an event's. The header is valid until the next call.
    const Header& of(std::span<const std::string_view> keys);

private:
    std::deque<Header> known_;
};

} // namespace headroom
