#include "core/storage/operations/names.h"

#include "core/model/text.h"
#include "core/storage/database.h"

namespace headroom {

ItemNames ItemNames::of(const Activity& activity) {
    return {.workspaceId = activity.workspaceId,
            .workspace = activity.workspace,
            .itemId = activity.itemId,
            .item = activity.item,
            .itemKind = activity.itemKind,
            .workload = activity.workload,
            .domain = activity.domain,
            .parentDomain = activity.parentDomain};
}

ItemNames ItemNames::unpacked(std::string_view packed) {
    ItemNames names;
    for (std::size_t field = 0; field < kFields.size(); ++field) {
        const std::size_t end = packed.find(markerAfter(field));
        names.*kFields[field] = packed.substr(0, end);
        packed.remove_prefix(end + 1);
    }
    return names;
}

void ItemNames::appendPackedTo(std::string& out) const {
    for (std::size_t field = 0; field < kFields.size(); ++field)
        out.append(this->*kFields[field]).push_back(markerAfter(field));
}

NameList NameList::load(Database& database, CapacityKey capacity, NameKind kind) {
    NameList list;
    const std::int64_t firstKey = nameKeyOf(capacity, kind, kNoName);
    database.forEachRow(
        "SELECT uses FROM name_use WHERE key = ?", [&](Row& row) { row.appendBlobTo(list.uses); }, firstKey);
    if (list.uses.empty())
        list.uses.emplace_back(); // That of kNoName.
    list.texts.resize(list.uses.size());
    database.forEachRow(
        "SELECT key, text FROM name WHERE key > ? AND key < ?",
        [&](Row& row) {
            const auto number = static_cast<std::size_t>(row.integer() - firstKey);
            list.texts[number] = list.keep(row.bytes());
        },
        firstKey, firstKey + std::ssize(list.uses));
    return list;
}

std::string_view NameList::keep(std::string_view text) {
    if (text.empty())
        return {};
    auto* const copy = static_cast<char*>(memory_->allocate(text.size(), alignof(char)));
    std::ranges::copy(text, copy);
    return {copy, text.size()};
}

std::string storedName(Database& database, CapacityKey capacity, NameKind kind, NameNumber number) {
    std::string text;
    database.forEachRow(
        "SELECT text FROM name WHERE key = ?", [&](Row& row) { text = row.bytes(); },
        nameKeyOf(capacity, kind, number));
    return text;
}

OperationNames::OperationNames(Database& database, CapacityKey capacity) {
    for (const NameKind kind : kNameKinds)
        listOf(kind) = NameList::load(database, capacity, kind);
    for (const std::string_view code : listOf(NameKind::Code).texts)
        rejections_.push_back(containsIgnoringCase(code, "reject"));
}

} // namespace headroom
