#pragma once

#include <QHash>
#include <QString>

#include <QStringList>
#include <span>
#include <vector>

namespace headroom {

/// Gives workspaces a department.
struct DepartmentRule {
    /// A workspace's name or id, or a pattern in which * stands for any text.
    QString workspace;
    QString department;
    /// The name beside an id, for sources that give no ids.
    QString name{};

    bool operator==(const DepartmentRule&) const = default;
};

/// Finds a workspace's department, without regard to letter case. An id decides before a name, and a name before a
/// pattern. Of several patterns, the one with the most fixed text decides.
class DepartmentMap {
public:
    /// Of two rules for one text, the later counts. One without a department takes the earlier away.
    explicit DepartmentMap(std::span<const DepartmentRule> rules = {});

    /// Each department has the first of its spellings.
    const std::vector<DepartmentRule>& rules() const { return rules_; }
    /// Null for a workspace that none applies to.
    const DepartmentRule* ruleFor(const QString& id, const QString& name) const;

    /// Texts with the same key mean the same.
    static QString keyOf(const QString& text);

private:
    struct Pattern {
        /// The fixed texts between the stars, as keys.
        QStringList parts;
        std::size_t rule = 0;

        bool fits(QStringView key) const;
    };

    std::vector<DepartmentRule> rules_;
    QHash<QString, std::size_t> ruleByKey_;
    std::vector<Pattern> patterns_;
};

} // namespace headroom
