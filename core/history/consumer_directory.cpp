#include "core/history/consumer_directory.h"

#include "core/history/spellings.h"
#include "core/model/text.h"

#include <QHash>
#include <QSet>

#include <set>

namespace headroom {
namespace {

/// Of a name that no charge has.
constexpr std::uint32_t kNoPlace = UINT32_MAX;

/// Sources spell a kind differently: "Dataset" and "Semantic model", or "Notebook" and "SynapseNotebook".
bool mayBeSameKind(std::string_view one, std::string_view other) {
    const auto plain = [](std::string_view kind) {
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
using Bearers = std::multimap<std::string_view, Consumer>;

/// The id of a consumer that its source only names. Empty unless exactly one fits.
std::string_view onlyIdFitting(const Consumer& named, const Bearers& bearers) {
    std::set<std::string_view> ids;
    const auto [first, last] = bearers.equal_range(named.name);
    for (const auto& [name, bearer] : std::ranges::subrange(first, last)) {
        if (mayShareWorkspace(named, bearer) && mayBeSameKind(named.kind, bearer.kind))
            ids.insert(bearer.id);
    }
    return ids.size() == 1 ? *ids.begin() : std::string_view();
}

/// A later spelling replaces an earlier one, except where it says nothing.
void takeNames(Consumer& consumer, const Consumer& later) {
    for (const auto field : {&Consumer::name, &Consumer::workspace, &Consumer::workspaceId, &Consumer::kind}) {
        if (!(later.*field).empty())
            consumer.*field = later.*field;
    }
}

Consumer::Distinction distinctionAmong(const std::vector<Consumer*>& namesakes) {
    std::set<std::string_view> kinds;
    std::set<std::string_view> shortIds;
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

void tellNamesakesApart(std::vector<Consumer>& consumers) {
    QHash<QByteArrayView, Consumer*> firstByName;
    firstByName.reserve(std::ssize(consumers));
    std::map<Consumer*, std::vector<Consumer*>> othersByFirst;
    for (Consumer& consumer : consumers) {
        if (consumer.isKnownOnlyById())
            continue;
        Consumer*& first = firstByName[consumer.name];
        if (first == nullptr)
            first = &consumer;
        else
            othersByFirst[first].push_back(&consumer);
    }
    for (auto& [first, namesakes] : othersByFirst) {
        namesakes.push_back(first);
        std::map<std::string_view, std::vector<Consumer*>> byWorkspace;
        for (Consumer* consumer : namesakes)
            byWorkspace[consumer->workspace].push_back(consumer);
        for (const auto& [workspace, together] : byWorkspace) {
            const Consumer::Distinction distinction = distinctionAmong(together);
            for (Consumer* consumer : together) {
                consumer->distinction = distinction;
                consumer->hasNamesakeInOtherWorkspace = byWorkspace.size() > 1;
            }
        }
    }
}

} // namespace

class ConsumerDirectory::Builder {
public:
    Builder(const History& history, const ConsumerDirectory* workspaces, ConsumerDirectory& directory)
        : history_(history), workspaces_(workspaces), directory_(directory),
          spellings_(history, directory.by_, *directory.text_) {}

    void build() {
        directory_.placeByName_.resize(history_.names()->endOf(nameKindOf(directory_.by_)), kNoPlace);
        addThoseWithId();
        takeLatestNames();
        addThoseWithoutId();
        tellNamesakesApart(directory_.consumers_);
    }

private:
    Consumer asWritten(const Spelling& spelling) const {
        return {.by = directory_.by_,
                .name = spelling.name,
                .workspace = spelling.workspace,
                .id = spelling.id,
                .workspaceId = spelling.workspaceId,
                .kind = spelling.kind,
                .textOwner = directory_.text_};
    }

    /// An item's workspace goes by its latest name.
    Consumer asSpelled(Spelling spelling) const {
        if (workspaces_ != nullptr) {
            const Consumer& workspace = workspaces_->at(workspaces_->placeOf(spelling.number));
            spelling.workspaceId = workspace.id;
            spelling.workspace = workspace.name;
        }
        return asWritten(spelling);
    }

    void addThoseWithId() {
        std::vector<const Spelling*> firstSpellings;
        placeById_.reserve(std::ssize(spellings_.all()));
        directory_.consumers_.reserve(workspaces_ != nullptr ? spellings_.all().size() : 0);
        for (const Spelling& spelling : spellings_.all()) {
            if (spelling.id.empty())
                continue;
            std::optional<std::uint32_t>& place = placeById_[spelling.id];
            if (!place) {
                place = static_cast<std::uint32_t>(directory_.size());
                directory_.consumers_.push_back(asSpelled(spelling));
                firstSpellings.push_back(&spelling);
            } else if (const Spelling& first = *firstSpellings[*place]; !first.readsLike(spelling)) {
                renamed_.insert(*place);
            }
            directory_.placeByName_[spelling.number] = *place;
        }
    }

    void takeLatestNames() {
        if (renamed_.empty())
            return;
        std::vector<Spelling> rivals;
        std::ranges::copy_if(spellings_.all(), std::back_inserter(rivals), [this](const Spelling& spelling) {
            return !spelling.id.empty() && renamed_.contains(directory_.placeOf(spelling.number));
        });
        sortOldestFirst(history_, nameKindOf(directory_.by_), rivals);
        for (const Spelling& spelling : rivals)
            takeNames(directory_.consumers_[directory_.placeOf(spelling.number)], asSpelled(spelling));
    }

    Bearers bearersOfNamesWithoutId() const {
        QSet<QByteArrayView> names;
        for (const Spelling& spelling : spellings_.all()) {
            if (spelling.id.empty() && !spelling.name.empty())
                names.insert(spelling.name);
        }
        Bearers bearers;
        for (const Spelling& spelling : spellings_.all()) {
            if (!spelling.id.empty() && names.contains(spelling.name))
                bearers.emplace(spelling.name, asSpelled(spelling));
        }
        return bearers;
    }

    void addThoseWithoutId() {
        const Bearers bearers = bearersOfNamesWithoutId();
        for (const Spelling& spelling : spellings_.all()) {
            if (!spelling.id.empty())
                continue;
            const Consumer named = asSpelled(spelling);
            const auto [entry, isNew] = directory_.placeWithoutId_.try_emplace(named, directory_.size());
            if (const auto id = isNew ? onlyIdFitting(named, bearers) : std::string_view(); !id.empty())
                entry->second = placeById_.value(id).value();
            else if (isNew)
                directory_.consumers_.push_back(named);
            directory_.placeByName_[spelling.number] = static_cast<std::uint32_t>(entry->second);
            directory_.placeWithoutId_.try_emplace(asWritten(spelling), entry->second);
        }
    }

    const History& history_;
    const ConsumerDirectory* workspaces_;
    ConsumerDirectory& directory_;
    Spellings spellings_;
    QHash<QByteArrayView, std::optional<std::uint32_t>> placeById_;
    /// The places of those that are spelled in several ways.
    std::set<std::size_t> renamed_;
};

ConsumerDirectory::ConsumerDirectory(const History& history, Dimension by, const ConsumerDirectory* workspaces)
    : by_(by), text_(std::make_shared<SpelledText>()) {
    if (workspaces != nullptr)
        text_->ofWorkspaces = workspaces->text_;
    Builder(history, workspaces, *this).build();
}

std::optional<std::size_t> ConsumerDirectory::find(const Consumer& chosen) const {
    if (const auto named = placeWithoutId_.find(chosen); named != placeWithoutId_.end())
        return named->second;
    const auto same = std::ranges::find(consumers_, chosen);
    if (same == consumers_.end())
        return std::nullopt;
    return same - consumers_.begin();
}

Consumer ConsumerDirectory::current(const Consumer& chosen) const {
    const auto place = find(chosen);
    return place ? at(*place) : chosen;
}

WantedNames ConsumerDirectory::namesOf(const Consumer& chosen) const {
    const auto wanted = find(chosen);
    WantedNames names{.kind = nameKindOf(by_)};
    for (NameNumber number = 0; number < placeByName_.size(); ++number) {
        if (placeByName_[number] == wanted)
            names.numbers.push_back(number);
    }
    return names;
}

} // namespace headroom
