#include "core/history/search.h"

#include "core/history/consumer_directory.h"
#include "core/model/text.h"
#include "core/model/user_name.h"
#include "core/storage/note_table.h"

#include <QHash>

#include <set>

namespace headroom {
namespace {

using What = SearchHit::What;

std::string withoutCaseOrAccents(const QString& text) {
    QString plain = text.normalized(QString::NormalizationForm_KD).toCaseFolded();
    return plain.removeIf([](QChar c) { return c.category() == QChar::Mark_NonSpacing; }).toStdString();
}

class SearchText {
public:
    explicit SearchText(const QString& text) : whole_(withoutCaseOrAccents(text.simplified())) {
        for (const QString& word : qstr(whole_).split(' ', Qt::SkipEmptyParts))
            words_.push_back(word.toStdString());
    }

    bool isEmpty() const { return words_.empty(); }

    std::optional<SearchFit> fitOfName(std::string_view name) {
        makePlain(name);
        if (!std::ranges::all_of(words_, [this](const std::string& word) { return plain_.contains(word); }))
            return std::nullopt;
        if (plain_.starts_with(whole_))
            return plain_.size() == whole_.size() ? SearchFit::Whole : SearchFit::Start;
        const bool startWords =
            std::ranges::all_of(words_, [this](const std::string& word) { return startsAWord(word); });
        return startWords ? SearchFit::StartOfWord : SearchFit::Within;
    }

    std::optional<SearchFit> fitOf(std::string_view name, std::string_view id) {
        if (whole_.size() < kShortIdLength || !id.starts_with(whole_))
            return fitOfName(name);
        return id.size() == whole_.size() ? SearchFit::Whole : SearchFit::Start;
    }

private:
    /// Most names are ASCII, and are spared Qt's tables.
    void makePlain(std::string_view name) {
        plain_ = name;
        char allBits = 0;
        for (char& c : plain_) {
            allBits |= c;
            c = asciiLower(c);
        }
        if (static_cast<signed char>(allBits) < 0)
            plain_ = withoutCaseOrAccents(qstr(name));
    }

    bool startsAWord(const std::string& word) const {
        for (std::size_t at = plain_.find(word); at != std::string::npos; at = plain_.find(word, at + 1)) {
            if (at == 0 || std::string_view(" -_./@([").contains(plain_[at - 1]))
                return true;
        }
        return false;
    }

    std::string whole_;
    std::vector<std::string> words_;
    std::string plain_;
};

/// A stored name that fits. Who it stands for is worked out only for the best.
struct Candidate {
    SearchFit fit = SearchFit::Whole;
    What what = What::Capacity;
    std::int64_t uses = 0;
    const Capacity* capacity = nullptr;
    /// Of a name, or the place of a note.
    NameNumber number = kNoName;

    bool isBetterThan(const Candidate& other) const {
        return std::tie(fit, what, other.uses) < std::tie(other.fit, other.what, uses);
    }
};

std::optional<SearchFit> betterOf(std::optional<SearchFit> one, std::optional<SearchFit> other) {
    if (one && other)
        return std::min(*one, *other);
    return one ? one : other;
}

class Searcher {
public:
    Searcher(Store& store, const SearchRequest& request) : store_(store), request_(request), text_(request.text) {}

    std::vector<SearchHit> run() {
        if (text_.isEmpty())
            return {};
        findListedIds();
        for (const Capacity& capacity : request_.capacities) {
            throwIfStopped(request_.stop);
            consider(text_.fitOf(capacity.name.toStdString(), capacity.id.toStdString()), {.capacity = &capacity});
            findItemsAndWorkspaces(capacity);
            findUsers(capacity);
            findNotes(capacity);
        }
        std::ranges::stable_sort(candidates_, &Candidate::isBetterThan);
        return bestHits();
    }

private:
    void consider(std::optional<SearchFit> fit, Candidate candidate) {
        if (!fit)
            return;
        candidate.fit = *fit;
        candidates_.push_back(candidate);
    }

    void findListedIds() {
        ListedNames(store_.database()).forEachName([this](std::string_view id, std::string_view name) {
            if (const auto fit = text_.fitOfName(name))
                listedFits_.emplace(id, *fit);
        });
    }

    std::optional<SearchFit> fitOf(std::string_view name, std::string_view id) {
        const auto listed = listedFits_.find(id);
        return betterOf(text_.fitOf(name, id),
                        listed != listedFits_.end() ? std::optional(listed->second) : std::nullopt);
    }

    /// Visits the names that load the capacity, with how many rows have them.
    void forEachName(const NameList& names, const auto& visit) const {
        for (NameNumber number = kNoName + 1; number < names.texts.size(); ++number) {
            if (const std::int64_t uses = names.uses[number].charges; uses > 0)
                visit(number, names.texts[number], uses);
        }
    }

    void findItemsAndWorkspaces(const Capacity& capacity) {
        const NameList names = NameList::load(store_.database(), capacity.key, NameKind::Item);
        std::map<std::pair<std::string_view, std::string_view>, Candidate> workspaces;
        forEachName(names, [&](NameNumber number, std::string_view packed, std::int64_t uses) {
            const ItemNames item = ItemNames::unpacked(packed);
            consider(fitOf(item.item, item.itemId),
                     {.what = What::Item, .uses = uses, .capacity = &capacity, .number = number});
            const Candidate first{.what = What::Workspace, .capacity = &capacity, .number = number};
            workspaces.try_emplace({item.workspace, item.workspaceId}, first).first->second.uses += uses;
        });
        for (const auto& [spelling, candidate] : workspaces)
            consider(fitOf(spelling.first, spelling.second), candidate);
    }

    void findUsers(const Capacity& capacity) {
        const NameList names = NameList::load(store_.database(), capacity.key, NameKind::User);
        forEachName(names, [&](NameNumber number, std::string_view written, std::int64_t uses) {
            const auto fit =
                written.contains('<') ? text_.fitOfName(userNameOf(written).toStdString()) : text_.fitOfName(written);
            consider(fit, {.what = What::User, .uses = uses, .capacity = &capacity, .number = number});
        });
    }

    void findNotes(const Capacity& capacity) {
        for (const Note& note : NoteTable(store_.database()).of(capacity.id)) {
            consider(text_.fitOfName(note.text.toStdString()),
                     {.what = What::Note, .capacity = &capacity, .number = static_cast<NameNumber>(notes_.size())});
            notes_.push_back(note);
        }
    }

    Consumer consumerOf(const Candidate& candidate) {
        if (candidate.what == What::User)
            return Consumer::ofUser(
                storedName(store_.database(), candidate.capacity->key, NameKind::User, candidate.number));
        const Dimension by = candidate.what == What::Item ? Dimension::Item : Dimension::Workspace;
        std::shared_ptr<const ConsumerDirectory>& directory = directories_[{candidate.capacity->key, by}];
        if (!directory)
            directory = request_.historyOf(*candidate.capacity).sharedDirectory(by);
        return directory->at(directory->placeOf(candidate.number));
    }

    std::vector<SearchHit> bestHits() {
        std::vector<SearchHit> hits;
        std::set<std::pair<CapacityKey, Consumer>> listed;
        for (const Candidate& candidate : candidates_) {
            throwIfStopped(request_.stop);
            if (hits.size() == request_.most)
                break;
            SearchHit hit{.what = candidate.what, .fit = candidate.fit, .capacity = *candidate.capacity};
            if (hit.what == What::Note) {
                hit.note = notes_[candidate.number];
            } else if (hit.what != What::Capacity) {
                hit.consumer = consumerOf(candidate).detached();
                if (!listed.emplace(hit.capacity.key, hit.consumer).second)
                    continue;
            }
            hits.push_back(std::move(hit));
        }
        return hits;
    }

    Store& store_;
    const SearchRequest& request_;
    SearchText text_;
    /// By id.
    std::map<std::string, SearchFit, std::less<>> listedFits_;
    std::vector<Note> notes_;
    std::vector<Candidate> candidates_;
    std::map<std::pair<CapacityKey, Dimension>, std::shared_ptr<const ConsumerDirectory>> directories_;
};

} // namespace

std::vector<SearchHit> search(Store& store, const SearchRequest& request) {
    return Searcher(store, request).run();
}

} // namespace headroom
