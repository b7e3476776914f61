#include "core/import/rows/json_keys.h"

namespace headroom {

Field KeyMatcher::learn(std::string_view key) {
    const Field field = names_->fieldNamed(key);
    if (count_ == known_.size())
        return field;
    known_[count_] = {std::string(key), field};
    ++count_;
    next_ = 0;
    if (spellings_ != nullptr) {
        spellings_->fields.push_back(field);
        spellings_->headings.emplace_back(key);
    }
    return field;
}

const Header& RowHeaders::of(std::span<const std::string_view> keys) {
    constexpr std::size_t kMostKept = 64;
    for (const Header& header : known_) {
        if (std::ranges::equal(header.headings, keys, isSameKey))
            return header;
    }
    if (known_.size() == kMostKept)
        known_.pop_front();
    std::optional<Header> header = headerOf(keys);
    if (!header)
        header = {.headings = {keys.begin(), keys.end()}};
    return known_.emplace_back(std::move(*header));
}

} // namespace headroom
