#pragma once

#include "core/history/history.h"

namespace headroom {

/// How well a name fits what was typed, the best first.
enum class SearchFit : std::uint8_t { Whole, Start, StartOfWord, Within };

struct SearchHit {
    /// In the order in which equally good hits are listed.
    enum class What : std::uint8_t { Capacity, Item, Workspace, User, Note };

    What what = What::Capacity;
    SearchFit fit = SearchFit::Whole;
    Capacity capacity{};
    Consumer consumer{};
    Note note{};
};

struct SearchRequest {
    QString text;
    std::span<const Capacity> capacities;
    /// Only called for capacities that have a hit.
    HistorySource historyOf;
    std::size_t most = SIZE_MAX;
    std::stop_token stop{};
};

/// Finds names that have all the words of a text, in any letter case and with or without accents, and ids by their
/// start. An earlier name finds its item too. The best fit comes first, and among equal ones the most used.
std::vector<SearchHit> search(Store& store, const SearchRequest& request);

} // namespace headroom
