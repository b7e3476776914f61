#pragma once

#include "core/history/item_completer.h"
#include <map>

namespace headroom {

/// One way in which stored operations name a consumer. A renamed item has several. The text is viewed, not owned.
struct Spelling {
    NameNumber number = kNoName;
    std::string_view id{};
    std::string_view name{};
    /// Of an item.
    std::string_view workspaceId{};
    std::string_view workspace{};
    std::string_view kind{};

    bool readsLike(const Spelling& other) const {
        return name == other.name && workspaceId == other.workspaceId && workspace == other.workspace &&
               kind == other.kind;
    }
};

/// All the text that some spellings view.
struct SpelledText {
    std::shared_ptr<const OperationNames> stored;
    std::deque<ListedName> listed{};
    std::deque<std::string> ofUsers{};
    /// Items take the names of their workspaces from another's.
    std::shared_ptr<const SpelledText> ofWorkspaces{};
};

/// The spellings that one capacity's charges and daily totals have in a dimension.
class Spellings {
public:
    /// `text` must outlive them.
    Spellings(const History& history, Dimension by, SpelledText& text);

    const std::vector<Spelling>& all() const { return all_; }

private:
    Spelling ofItem(NameNumber number, ItemNames names, Dimension by);
    void findDomains(const OperationNames& names);
    /// Only Operation events name a domain. Other rows get that of their workspace.
    Spelling ofDomain(NameNumber number, ItemNames names);
    Spelling ofUser(NameNumber number, std::string_view written);

    SpelledText& text_;
    ItemCompleter completer_;
    /// By the workspace's id, and by its name.
    std::map<std::string_view, ItemNames> withDomainByWorkspace_;
    std::vector<Spelling> all_;
};

/// Orders the spellings of each id by their last use, as far as it takes to know its latest name.
void sortOldestFirst(const History& history, NameKind kind, std::vector<Spelling>& spellings);

} // namespace headroom
