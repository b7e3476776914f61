#include "core/history/item_completer.h"

namespace headroom {

ItemCompleter::ItemCompleter(const History& history, std::deque<ListedName>& found)
    : names_(*history.names()), lists_(history.listedNames()), hasLists_(!lists_.isEmpty()), found_(found) {}

const ListedName& ItemCompleter::listed(ListedName::Of of, std::string_view id) {
    static const ListedName notListed;
    if (!hasLists_ || id.empty())
        return notListed;
    const ListedName*& known = foundById_[of][id];
    if (known == nullptr)
        known = &found_.emplace_back(lists_.find(of, id).value_or(notListed));
    return *known;
}

ItemNames ItemCompleter::spellingWithWorkspace(std::string_view itemId) {
    if (!withWorkspaceById_) {
        withWorkspaceById_.emplace();
        for (NameNumber number = kNoName + 1; number < names_.endOf(NameKind::Item); ++number) {
            const ItemNames other = names_.item(number);
            if (!other.itemId.empty() && !other.workspaceId.empty())
                withWorkspaceById_->insert(other.itemId, number);
        }
    }
    return names_.item(withWorkspaceById_->value(itemId, kNoName));
}

ItemNames ItemCompleter::withWorkspace(ItemNames item) {
    const auto lacksWorkspace = [&] { return item.workspaceId.empty() && item.workspace.empty(); };
    if (lacksWorkspace())
        item.workspaceId = listed(ListedName::Of::Item, item.itemId).workspaceId;
    if (lacksWorkspace() && !item.itemId.empty())
        item.workspaceId = spellingWithWorkspace(item.itemId).workspaceId;
    if (item.workspace.empty())
        item.workspace = listed(ListedName::Of::Workspace, item.workspaceId).name;
    return item;
}

ItemNames ItemCompleter::withName(ItemNames item) {
    if (!item.item.empty())
        return item;
    const ListedName& name = listed(ListedName::Of::Item, item.itemId);
    item.item = name.name;
    if (item.itemKind.empty())
        item.itemKind = name.kind;
    return item;
}

} // namespace headroom
