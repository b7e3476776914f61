#include "core/model/departments.h"

#include <algorithm>
#include <ranges>

namespace headroom {

DepartmentMap::DepartmentMap(std::span<const DepartmentRule> rules) {
    QHash<QString, const DepartmentRule*> latest;
    QHash<QString, QString> spellings;
    for (const DepartmentRule& rule : rules) {
        latest[keyOf(rule.workspace)] = &rule;
        if (QString& first = spellings[keyOf(rule.department)]; first.isEmpty())
            first = rule.department.simplified();
    }

    for (const DepartmentRule& rule : rules) {
        const QString key = keyOf(rule.workspace);
        if (latest[key] != &rule || key.isEmpty() || keyOf(rule.department).isEmpty())
            continue;
        const QString department = spellings[keyOf(rule.department)];
        ruleByKey_[key] = rules_.size();
        if (key.contains('*'))
            patterns_.push_back({.parts = key.split('*'), .rule = rules_.size()});
        rules_.push_back({.workspace = rule.workspace.trimmed(), .department = department, .name = rule.name});
    }
    for (std::size_t place = 0; place < rules_.size(); ++place) {
        if (const QString key = keyOf(rules_[place].name); !key.isEmpty() && !ruleByKey_.contains(key))
            ruleByKey_[key] = place;
    }
    std::ranges::stable_sort(patterns_, std::greater(),
                             [](const Pattern& pattern) { return pattern.parts.join(QString()).size(); });
}

QString DepartmentMap::keyOf(const QString& text) {
    return text.normalized(QString::NormalizationForm_KC).simplified().toCaseFolded();
}

bool DepartmentMap::Pattern::fits(QStringView key) const {
    if (!key.startsWith(parts.front()))
        return false;
    key = key.sliced(parts.front().size());
    for (const QString& part : std::span(parts).subspan(1, static_cast<std::size_t>(parts.size() - 2))) {
        const qsizetype place = key.indexOf(part);
        if (place < 0)
            return false;
        key = key.sliced(place + part.size());
    }
    return key.endsWith(parts.back());
}

const DepartmentRule* DepartmentMap::ruleFor(const QString& id, const QString& name) const {
    const QString nameKey = keyOf(name);
    for (const QString& key : {keyOf(id), nameKey}) {
        if (const auto found = ruleByKey_.find(key); found != ruleByKey_.end())
            return &rules_[*found];
    }
    const QString shownKey = nameKey.isEmpty() ? keyOf(id) : nameKey;
    const auto pattern = std::ranges::find_if(patterns_, [&](const Pattern& each) { return each.fits(shownKey); });
    return pattern != patterns_.end() && !shownKey.isEmpty() ? &rules_[pattern->rule] : nullptr;
}

} // namespace headroom
