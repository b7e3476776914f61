#include "core/history/consumer_directory.h"

#include <set>

namespace headroom {
namespace {

/// Sources spell a kind differently: "Dataset" and "Semantic model", or "Notebook" and "SynapseNotebook".
bool mayBeSameKind(const std::string& one, const std::string& other) {
    const auto plain = [](const std::string& kind) {
        return qstr(kind).toLower().remove(' ').replace("semanticmodel", "dataset");
    };
    return plain(one).contains(plain(other)) || plain(other).contains(plain(one));
}

bool mayShareWorkspace(const Consumer& one, const Consumer& other) {
    if (!one.workspaceId.empty() && !other.workspaceId.empty())
        return one.workspaceId == other.workspaceId;
    return one.workspace == other.workspace;
}

/// Every name that an id has borne on this capacity, with the consumer as it was spelled then.
using Bearers = std::multimap<std::string, Consumer>;

/// The id of a consumer that its source only names. Empty unless exactly one fits.
std::string onlyIdFitting(const Consumer& named, const Bearers& bearers) {
    std::set<std::string> ids;
    const auto [first, last] = bearers.equal_range(named.name);
    for (const auto& [name, bearer] : std::ranges::subrange(first, last)) {
        if (mayShareWorkspace(named, bearer) && mayBeSameKind(named.kind, bearer.kind))
            ids.insert(bearer.id);
    }
    return ids.size() == 1 ? *ids.begin() : std::string();
}

/// A later spelling replaces an earlier one, except where it says nothing.
void takeNames(Consumer& consumer, const Consumer& later) {
    for (const auto field : {&Consumer::name, &Consumer::workspace, &Consumer::workspaceId, &Consumer::kind}) {
        if (!(later.*field).empty())
            consumer.*field = later.*field;
    }
}

Consumer::Distinction distinctionAmong(const std::vector<Consumer*>& namesakes) {
    std::set<std::string> kinds;
    std::set<std::string> shortIds;
    for (const Consumer* consumer : namesakes) {
        kinds.insert(consumer->kind);
        shortIds.insert(consumer->id.substr(0, kShortIdLength));
    }
    if (namesakes.size() == 1)
        return Consumer::Distinction::NotNeeded;
    if (kinds.size() == namesakes.size() && !kinds.contains({}))
        return Consumer::Distinction::Kind;
    return shortIds.size() == namesakes.size() ? Consumer::Distinction::ShortId : Consumer::Distinction::Id;
}

void tellNamesakesApart(const std::set<Consumer*>& consumers) {
    std::map<std::string, std::map<std::string, std::vector<Consumer*>>> byNameAndWorkspace;
    for (Consumer* consumer : consumers)
        byNameAndWorkspace[consumer->name][consumer->workspace].push_back(consumer);
    for (const auto& [name, byWorkspace] : byNameAndWorkspace) {
        for (const auto& [workspace, namesakes] : byWorkspace) {
            const Consumer::Distinction distinction = distinctionAmong(namesakes);
            for (Consumer* consumer : namesakes) {
                consumer->distinction = distinction;
                consumer->hasNamesakeInOtherWorkspace = byWorkspace.size() > 1;
            }
        }
    }
}

} // namespace

ConsumerDirectory::ConsumerDirectory(const History& history, Dimension by, const ConsumerDirectory* workspaces)
    : by_(by) {
    const Spellings spellings = spellingsIn(history, by);
    std::vector<std::pair<Spelling, SpellingUse>> oldestFirst(spellings.begin(), spellings.end());
    std::ranges::stable_sort(oldestFirst, {}, [](const auto& entry) { return entry.second.lastUsed; });

    Bearers bearers;
    for (const auto& [spelling, use] : oldestFirst) {
        if (spelling.id.empty())
            continue;
        const Consumer spelled = asSpelled(spelling, workspaces);
        const std::size_t place = placeFor(spelled);
        takeNames(consumers_[place], spelled);
        placeBySpelling_[spelling] = place;
        if (use.lastUsed && !spelled.name.empty())
            bearers.emplace(spelled.name, spelled);
    }
    for (const auto& [spelling, use] : oldestFirst) {
        if (!spelling.id.empty())
            continue;
        Consumer named = asSpelled(spelling, workspaces);
        named.id = onlyIdFitting(named, bearers);
        placeBySpelling_[spelling] = placeFor(named);
    }

    std::set<Consumer*> usedHere;
    for (const auto& [spelling, use] : spellings) {
        const std::size_t place = placeBySpelling_.at(spelling);
        for (const std::int32_t storedId : use.storedIds)
            placeByStoredId_[storedId] = place;
        if (use.lastUsed)
            usedHere.insert(&consumers_[place]);
    }
    tellNamesakesApart(usedHere);
}

Consumer ConsumerDirectory::asSpelled(const Spelling& spelling, const ConsumerDirectory* workspaces) const {
    Consumer consumer{.by = by_, .name = spelling.name, .id = spelling.id, .kind = spelling.kind};
    if (workspaces == nullptr)
        return consumer;
    const Consumer& workspace = workspaces->consumerSpelled({.id = spelling.workspaceId, .name = spelling.workspace});
    consumer.workspaceId = workspace.id;
    consumer.workspace = workspace.name;
    return consumer;
}

std::size_t ConsumerDirectory::placeFor(const Consumer& consumer) {
    const auto [entry, isNew] = placeByConsumer_.try_emplace(consumer, consumers_.size());
    if (isNew)
        consumers_.push_back(consumer);
    return entry->second;
}

const Consumer& ConsumerDirectory::consumerOf(const Operation& operation) const {
    return consumerSpelled(Spelling::of(by_, operation.activity, operation.user));
}

std::optional<std::size_t> ConsumerDirectory::find(const Consumer& chosen) const {
    if (const auto same = placeByConsumer_.find(chosen); same != placeByConsumer_.end())
        return same->second;
    const auto named = placeBySpelling_.find({.id = chosen.id,
                                              .name = chosen.name,
                                              .workspaceId = chosen.workspaceId,
                                              .workspace = chosen.workspace,
                                              .kind = chosen.kind});
    if (named == placeBySpelling_.end())
        return std::nullopt;
    return named->second;
}

Consumer ConsumerDirectory::current(const Consumer& chosen) const {
    const auto place = find(chosen);
    return place ? at(*place) : chosen;
}

std::vector<std::int32_t> ConsumerDirectory::storedIdsOf(const Consumer& chosen) const {
    const auto wanted = find(chosen);
    std::vector<std::int32_t> storedIds;
    for (const auto& [storedId, place] : placeByStoredId_) {
        if (place == wanted)
            storedIds.push_back(storedId);
    }
    std::ranges::sort(storedIds);
    return storedIds;
}

} // namespace headroom
