#pragma once

#include "core/history/history.h"

#include <QHash>

#include <deque>

namespace headroom {

/// Fills in what a source leaves out of an item that it gives by id: from the lists of names, and else from the
/// capacity's other rows.
class ItemCompleter {
public:
    /// The text that it adds is kept in `found`.
    ItemCompleter(const History& history, std::deque<ListedName>& found);

    ItemNames withWorkspace(ItemNames item);
    ItemNames withName(ItemNames item);

private:
    /// Its fields are empty if no list has the id.
    const ListedName& listed(ListedName::Of of, std::string_view id);
    ItemNames spellingWithWorkspace(std::string_view itemId);

    const OperationNames& names_;
    ListedNames lists_;
    bool hasLists_;
    std::deque<ListedName>& found_;
    std::map<ListedName::Of, QHash<QByteArrayView, const ListedName*>> foundById_;
    std::optional<QHash<QByteArrayView, NameNumber>> withWorkspaceById_;
};

} // namespace headroom
