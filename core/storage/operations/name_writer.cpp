#include "core/storage/operations/name_writer.h"

#include "core/storage/bulk_insert.h"

namespace headroom {

NameWriter::NameWriter(Database& database, CapacityKey capacity)
    : OperationNames(database, capacity), database_(database), capacity_(capacity) {
    for (const NameKind kind : kNameKinds) {
        const NameList& list = listOf(kind);
        Index& index = indexOf(kind);
        index.storedUses = list.uses;
        index.numbers.reserve(endOf(kind));
        for (NameNumber number = endOf(kind) - 1; number != kNoName; --number) {
            if (list.uses[number].all > 0)
                index.numbers.insert(HashedName::of(list.texts[number]), number);
            else
                index.free.push_back(number);
        }
    }
}

NameNumber NameWriter::numberOf(NameKind kind, HashedName name) {
    Index& index = indexOf(kind);
    if (const NameNumber known = index.numbers.value(name, kNoName); known != kNoName)
        return known;
    NameList& list = listOf(kind);
    if (index.free.empty()) {
        index.free.push_back(endOf(kind));
        list.texts.emplace_back();
        list.uses.emplace_back();
    }
    const NameNumber number = index.free.back();
    index.free.pop_back();
    list.texts[number] = list.keep(name.text);
    index.numbers.insert({.text = list.texts[number], .hash = name.hash}, number);
    return number;
}

void NameWriter::countUse(NameKind kind, NameNumber number, int change, bool isCounted) {
    NameUses& uses = listOf(kind).uses.at(number);
    uses.all += change;
    uses.charges += isCounted ? change : 0;
}

void NameWriter::countUses(const OperationRow& row, int change) {
    for (const NameKind kind : kConsumerNameKinds)
        countUse(kind, row.nameOf(kind), change, row.standing == Standing::Counted);
    for (const NameNumber code : {row.status, row.activation, row.onDemandCategory}) {
        if (code != kNoName)
            countUse(NameKind::Code, code, change, row.standing == Standing::Counted);
    }
}

void NameWriter::save() {
    for (const NameKind kind : kNameKinds)
        save(kind);
}

void NameWriter::save(NameKind kind) {
    const NameList& list = listOf(kind);
    std::vector<NameUses>& stored = indexOf(kind).storedUses;
    stored.resize(list.uses.size());
    if (stored == list.uses)
        return;
    std::vector<NameNumber> added;
    for (NameNumber number = kNoName + 1; number < endOf(kind); ++number) {
        const bool isUsed = list.uses[number].all > 0;
        const bool wasUsed = stored[number].all > 0;
        if (isUsed && !wasUsed)
            added.push_back(number);
        else if (wasUsed && !isUsed)
            database_.run("DELETE FROM name WHERE key = ?", nameKeyOf(capacity_, kind, number));
    }
    insertRows<NameNumber>(database_, "INSERT OR REPLACE INTO name", added, [&](NameNumber number) {
        return std::tuple(nameKeyOf(capacity_, kind, number), Blob{list.texts[number]});
    });
    stored = list.uses;
    std::span<const NameUses> upToLastUsed = list.uses;
    while (!upToLastUsed.empty() && upToLastUsed.back().all == 0)
        upToLastUsed = upToLastUsed.first(upToLastUsed.size() - 1);
    const std::int64_t key = nameKeyOf(capacity_, kind, kNoName);
    if (upToLastUsed.empty())
        database_.run("DELETE FROM name_use WHERE key = ?", key);
    else
        database_.run("INSERT OR REPLACE INTO name_use VALUES (?, ?)", key, Blob::of(upToLastUsed));
}

} // namespace headroom
