#pragma once

#include "core/model/timepoint.h"

#include <algorithm>
#include <functional>
#include <span>

/// Finds the items of a range in a list that is in time order.
namespace headroom {

template <class Item, class TimeOf>
std::span<const Item> itemsAt(std::span<const Item> items, TimeRange range, TimeOf timeOf) {
    const auto first = std::ranges::lower_bound(items, range.start, {}, timeOf);
    return {first, std::ranges::lower_bound(first, items.end(), range.end, {}, timeOf)};
}

/// The items' own ranges must not overlap.
template <class Item, class RangeOf>
std::span<const Item> itemsReaching(std::span<const Item> items, TimeRange range, RangeOf rangeOf) {
    const auto endsBefore = [&](const Item& item) { return std::invoke(rangeOf, item).end <= range.start; };
    const auto startsBeforeEnd = [&](const Item& item) { return std::invoke(rangeOf, item).start < range.end; };
    const auto first = std::ranges::partition_point(items, endsBefore);
    return {first, std::partition_point(first, items.end(), startsBeforeEnd)};
}

} // namespace headroom
