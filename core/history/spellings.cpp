#include "core/history/spellings.h"

namespace headroom {
namespace {

using UsesByStoredId = std::unordered_map<std::int32_t, SpellingUse*>;

/// Fabric wraps personal data in these tags in some sources and not in others.
QString withoutPrivacyTags(const std::string& user) {
    return qstr(user).remove("<euii>", Qt::CaseInsensitive).remove("</euii>", Qt::CaseInsensitive).trimmed();
}

void noteUse(SpellingUse& use, Timepoint at) {
    use.lastUsed = std::max(at, use.lastUsed.value_or(at));
}

/// The activities whose single operations have to be read, by the time to read, since the daily sums cannot tell which
/// spelling came last.
class OpenQuestions {
public:
    /// `rivals` are the spellings of one id.
    void add(const std::vector<const SpellingUse*>& rivals) {
        const auto lastDay = (*std::ranges::max_element(rivals, {}, &SpellingUse::lastUsed))->lastUsed;
        const bool isTied = std::ranges::count(rivals, lastDay, &SpellingUse::lastUsed) > 1;
        // The sums leave out preview operations, and rejected ones, which cost nothing.
        const auto mayBeUnsummed = [&](const SpellingUse* use) {
            return !use->lastUsed && (lastDay || use->isPreview);
        };
        const bool hasUnsummed = std::ranges::any_of(rivals, mayBeUnsummed);
        for (const SpellingUse* use : rivals) {
            if (mayBeUnsummed(use)) {
                append(unsummed_, *use);
                unsummedFrom_ = std::min(unsummedFrom_, lastDay.value_or(kPlausibleTime.start));
            } else if (lastDay && use->lastUsed == lastDay && (isTied || hasUnsummed)) {
                append(byDay_[dayOf(*lastDay)], *use);
            }
        }
    }

    void settle(const ChargeTable& charges, const UsesByStoredId& uses) const {
        const auto note = [&](const Charge& charge) { noteUse(*uses.at(charge.activity), charge.smoothing.start); };
        for (const auto& [day, activities] : byDay_)
            charges.forEachOf(ChargeTable::Party::Activity, activities, TimeRange::of(day), note);
        if (!unsummed_.empty())
            charges.forEachOf(ChargeTable::Party::Activity, unsummed_, {unsummedFrom_, kPlausibleTime.end}, note);
    }

private:
    static void append(std::vector<std::int32_t>& activities, const SpellingUse& use) {
        activities.insert(activities.end(), use.storedIds.begin(), use.storedIds.end());
    }

    std::map<Day, std::vector<std::int32_t>> byDay_;
    std::vector<std::int32_t> unsummed_;
    Timepoint unsummedFrom_ = kPlausibleTime.end;
};

void orderRenames(const History& history, const Spellings& spellings, const UsesByStoredId& uses) {
    std::map<std::string_view, std::vector<const SpellingUse*>> byId;
    for (const auto& [spelling, use] : spellings) {
        if (!spelling.id.empty())
            byId[spelling.id].push_back(&use);
    }
    OpenQuestions questions;
    for (const auto& [id, rivals] : byId) {
        if (rivals.size() > 1)
            questions.add(rivals);
    }
    questions.settle(history.charges(), uses);
}

} // namespace

Spelling Spelling::of(Dimension by, const Activity& activity, const std::string& user) {
    switch (by) {
    case Dimension::Workspace: return {.id = activity.workspaceId, .name = activity.workspace};
    case Dimension::Item:
        return {.id = activity.itemId,
                .name = activity.item,
                .workspaceId = activity.workspaceId,
                .workspace = activity.workspace,
                .kind = activity.itemKind};
    case Dimension::Operation: return {.name = activity.operationName};
    case Dimension::User: {
        const QString name = withoutPrivacyTags(user);
        return {.id = name.toCaseFolded().toStdString(), .name = name.toStdString()};
    }
    case Dimension::Workload: break;
    }
    return {.name = activity.workload};
}

Spellings spellingsIn(const History& history, Dimension by) {
    Spellings spellings;
    UsesByStoredId uses;
    const auto add = [&](std::int32_t storedId, const Activity& activity, const std::string& user) {
        SpellingUse& use = spellings[Spelling::of(by, activity, user)];
        use.storedIds.push_back(storedId);
        use.isPreview = use.isPreview || !isBillable(activity.kind);
        uses[storedId] = &use;
    };
    if (by == Dimension::User) {
        for (const auto& [storedId, label] : history.names().labels)
            add(storedId, {}, label);
    } else {
        for (const auto& [storedId, activity] : history.names().activities)
            add(storedId, activity, {});
    }
    for (const Day day : history.charges().days(kPlausibleTime)) {
        for (const CostSum& sum : history.charges().sums(partyOf(by), day))
            noteUse(*uses.at(sum.id), timepointOf(day));
    }
    // A user's spellings differ only in case, so the day is exact enough.
    if (by != Dimension::User)
        orderRenames(history, spellings, uses);
    return spellings;
}

} // namespace headroom
