#include "core/history/spellings.h"

#include "core/history/consumer_directory.h"
#include "core/model/user_name.h"

#include <QSet>

#include <ranges>

namespace headroom {
namespace {

/// The spellings whose last use is looked for, going back in time until each id has been seen with a name.
class LastUses {
public:
    LastUses(std::span<const Spelling> spellings, NameNumber endOfNumbers)
        : byNumber_(endOfNumbers), lastUsed_(endOfNumbers) {
        for (const Spelling& spelling : spellings)
            byNumber_[spelling.number] = &spelling;
    }

    void beginSearch() {
        for (const Spelling* spelling : byNumber_) {
            if (spelling != nullptr && !spelling->name.empty())
                unseenIds_.insert(spelling->id);
        }
    }
    bool isDone() const { return unseenIds_.isEmpty(); }
    void note(NameNumber number, Timepoint used) {
        const Spelling* const spelling = byNumber_.at(number);
        if (spelling == nullptr)
            return;
        lastUsed_[number] = std::max(lastUsed_[number], used);
        if (!spelling->name.empty())
            unseenIds_.remove(spelling->id);
    }
    Timepoint of(const Spelling& spelling) const { return lastUsed_[spelling.number]; }

private:
    std::vector<const Spelling*> byNumber_;
    std::vector<Timepoint> lastUsed_;
    QSet<QByteArrayView> unseenIds_;
};

} // namespace

Spelling Spellings::ofItem(NameNumber number, ItemNames names, Dimension by) {
    if (by == Dimension::Workload)
        return {.number = number, .name = names.workload};
    if (by == Dimension::Domain)
        return ofDomain(number, names);
    if (by == Dimension::Workspace) {
        names = completer_.withWorkspace(names);
        return {.number = number, .id = names.workspaceId, .name = names.workspace};
    }
    names = completer_.withName(names);
    return {.number = number,
            .id = names.itemId,
            .name = names.item,
            .workspaceId = names.workspaceId,
            .workspace = names.workspace,
            .kind = names.itemKind};
}

Spellings::Spellings(const History& history, Dimension by, SpelledText& text)
    : text_(text), completer_(history, text.listed) {
    text.stored = history.names();
    const OperationNames& names = *history.names();
    const NameKind kind = nameKindOf(by);
    all_.reserve(names.endOf(kind));
    if (by == Dimension::Domain)
        findDomains(names);
    for (NameNumber number = kNoName + 1; number < names.endOf(kind); ++number) {
        if (!names.isCharged(kind, number))
            continue;
        if (kind == NameKind::Item)
            all_.push_back(ofItem(number, names.item(number), by));
        else if (kind == NameKind::User)
            all_.push_back(ofUser(number, names.text(kind, number)));
        else
            all_.push_back({.number = number, .name = names.text(kind, number)});
    }
}

void Spellings::findDomains(const OperationNames& names) {
    for (NameNumber number = kNoName + 1; number < names.endOf(NameKind::Item); ++number) {
        if (!names.isCharged(NameKind::Item, number))
            continue;
        if (const ItemNames item = names.item(number); !item.domain.empty()) {
            withDomainByWorkspace_[item.workspaceId] = item;
            withDomainByWorkspace_[item.workspace] = item;
        }
    }
    withDomainByWorkspace_.erase(std::string_view());
}

Spelling Spellings::ofDomain(NameNumber number, ItemNames names) {
    if (names.domain.empty()) {
        names = completer_.withWorkspace(names);
        const auto known = withDomainByWorkspace_.find(names.workspaceId.empty() ? names.workspace : names.workspaceId);
        if (known == withDomainByWorkspace_.end())
            return {.number = number};
        names = known->second;
    }
    return {.number = number, .name = names.domain, .workspace = names.parentDomain};
}

Spelling Spellings::ofUser(NameNumber number, std::string_view written) {
    return {.number = number,
            .id = text_.ofUsers.emplace_back(userIdOf(written)),
            .name = text_.ofUsers.emplace_back(userNameOf(written).toStdString())};
}

void sortOldestFirst(const History& history, NameKind kind, std::vector<Spelling>& spellings) {
    if (spellings.empty())
        return;
    LastUses uses(spellings, history.names()->endOf(kind));
    uses.beginSearch();
    for (const OperationDay& day : history.dailySums().days(kPlausibleTime) | std::views::reverse) {
        if (uses.isDone())
            break;
        for (const CostSum& sum : history.dailySums().sums(kind, day.day))
            uses.note(sum.name, sum.lastStart);
    }
    uses.beginSearch();
    for (const TotalsPeriod& period : history.totals().periods(kPlausibleTime) | std::views::reverse) {
        if (uses.isDone())
            break;
        history.totals().forEach(period.shelf,
                                 [&](const PackedTotal& row) { uses.note(row.nameOf(kind), period.range.start); });
    }
    std::ranges::sort(spellings, {}, [&](const Spelling& spelling) {
        return std::tuple(uses.of(spelling), spelling.name, spelling.workspaceId, spelling.kind);
    });
}

} // namespace headroom
