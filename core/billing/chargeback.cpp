#include "core/billing/chargeback.h"

#include "core/billing/cents.h"
#include "core/history/consumer_directory.h"
#include "core/history/spellings.h"
#include "core/model/text.h"

#include <QSet>

#include <map>
#include <ranges>
#include <set>

namespace headroom {
namespace {

using RowKind = ChargeRow::Kind;

Dimension dimensionOfLevel(ChargeLevel level) {
    switch (level) {
    case ChargeLevel::Domain: return Dimension::Domain;
    case ChargeLevel::Item: return Dimension::Item;
    case ChargeLevel::User: return Dimension::User;
    case ChargeLevel::Department:
    case ChargeLevel::Workspace: break;
    }
    return Dimension::Workspace;
}

/// The rows of one currency, gathered from its capacities.
class CurrencyRows {
public:
    /// Capacities come in the order of their latest data, so that a consumer gets its latest name.
    void add(const BillSplit& split, const QString& capacityId) {
        for (const auto& [consumer, share] : split.shares) {
            if (consumer.name.empty() && consumer.id.empty() && consumer.workspace.empty()) {
                others_[RowKind::Unassigned] += share;
                continue;
            }
            const Consumer own = consumer.detached();
            Named& named = named_[own];
            if (!named.consumer || !consumer.name.empty())
                named.consumer = own;
            named.share += share;
            if (share.cuMs >= named.largestCuMs) {
                named.largestCuMs = share.cuMs;
                named.capacityId = capacityId;
            }
        }
        others_[RowKind::Unexplained] += split.unexplained;
        others_[RowKind::Unused] += split.unused;
    }

    void add(const IdleReservation& idle) {
        others_[RowKind::IdleReservation] += {.cuMs = idle.cuMs, .cost = idle.cost};
    }

    /// `total` is null where the bill is unknown.
    std::vector<ChargeRow> rows(const CurrencyTotal* total) const {
        std::vector<ChargeRow> rows;
        rows.reserve(named_.size() + others_.size());
        for (const Named& named : named_ | std::views::values)
            rows.push_back({.consumer = named.consumer, .capacityId = named.capacityId, .share = named.share});
        for (const auto& [kind, share] : others_)
            rows.push_back({.kind = kind, .share = share});

        const std::vector<double> exact(
            std::from_range, rows | std::views::transform([](const ChargeRow& row) { return row.share.cost; }));
        const std::vector<double> rounded =
            total != nullptr ? roundedToAddUp(exact, total->amount) : std::vector(rows.size(), kUnknown);
        for (auto&& [row, cost] : std::views::zip(rows, rounded)) {
            row.share.cost = cost;
            if (total != nullptr)
                row.currency = total->currency;
        }
        return rows;
    }

private:
    struct Named {
        std::optional<Consumer> consumer;
        CostShare share;
        QString capacityId;
        double largestCuMs = 0;
    };

    std::map<Consumer, Named> named_;
    std::map<RowKind, CostShare> others_;
};

/// From rows of workspaces, whose cents then add up to their department's.
std::vector<ChargeRow> byDepartment(std::span<const ChargeRow> workspaces) {
    std::map<std::pair<RowKind, QString>, ChargeRow> merged;
    for (const ChargeRow& row : workspaces) {
        const RowKind kind = row.kind == RowKind::Named && row.department.isEmpty() ? RowKind::Unassigned : row.kind;
        const ChargeRow empty{.kind = kind, .department = row.department, .currency = row.currency};
        CostShare& share = merged.try_emplace({kind, row.department}, empty).first->second.share;
        share += row.share;
        share.cost = roundedToCents(share.cost);
    }
    return {std::from_range, merged | std::views::values};
}

void addRows(Chargeback& chargeback, std::vector<ChargeRow> rows, const DepartmentMap& departments) {
    const bool isOfWorkspaces =
        chargeback.terms.level != ChargeLevel::Domain && chargeback.terms.level != ChargeLevel::User;
    for (ChargeRow& row : rows) {
        if (row.consumer && isOfWorkspaces)
            row.department = departmentOf(*row.consumer, departments);
    }
    if (chargeback.terms.level == ChargeLevel::Department)
        rows = byDepartment(rows);
    std::erase_if(rows, [](const ChargeRow& row) { return !(row.share.cuMs >= 1) && !(row.share.cost > 0); });
    std::ranges::stable_sort(rows, {}, [](const ChargeRow& row) {
        return std::tuple(row.kind, -knownOr(row.share.cost, 0), -row.share.cuMs);
    });
    chargeback.rows.append_range(std::move(rows));
}

/// Those that name one workspace, and none of these.
QStringList rulesWithoutWorkspace(const DepartmentMap& departments, QSet<QString> workspaceKeys) {
    for (const DepartmentRule& rule : departments.rules()) {
        if (workspaceKeys.contains(DepartmentMap::keyOf(rule.workspace)))
            workspaceKeys << DepartmentMap::keyOf(rule.name);
    }
    QStringList unmatched;
    for (const DepartmentRule& rule : departments.rules()) {
        const auto isCharged = [&](const QString& text) {
            return !text.isEmpty() && workspaceKeys.contains(DepartmentMap::keyOf(text));
        };
        if (!rule.workspace.contains('*') && !isCharged(rule.workspace) && !isCharged(rule.name))
            unmatched << (rule.name.isEmpty() ? rule.workspace : rule.name);
    }
    return unmatched;
}

} // namespace

QString departmentOf(const Consumer& consumer, const DepartmentMap& departments) {
    if (departments.rules().empty())
        return {};
    const Consumer workspace = consumer.by == Dimension::Item ? consumer.itsWorkspace() : consumer;
    const DepartmentRule* const rule = departments.ruleFor(qstr(workspace.id), qstr(workspace.name));
    return rule != nullptr ? rule->department : QString();
}

DepartmentMap departmentsWithEarlierNames(const Accounts& accounts) {
    const DepartmentMap& given = accounts.departments;
    if (given.rules().empty())
        return given;
    std::vector<DepartmentRule> rules = given.rules();
    for (const Capacity& capacity : accounts.capacities) {
        const History& history = accounts.historyOf(capacity);
        const ConsumerDirectory& workspaces = history.directory(Dimension::Workspace);
        SpelledText text;
        const Spellings spellings(history, Dimension::Workspace, text);
        std::set<std::string_view> namesSeen;
        for (const Spelling& spelling : spellings.all()) {
            if (spelling.id.empty() || !namesSeen.insert(spelling.name).second)
                continue;
            const Consumer latest =
                workspaces.current({.by = Dimension::Workspace, .name = spelling.name, .id = spelling.id});
            const DepartmentRule* const earlier =
                latest.name != spelling.name ? given.ruleFor({}, qstr(spelling.name)) : nullptr;
            if (earlier != nullptr && departmentOf(latest, given).isEmpty())
                rules.push_back(
                    {.workspace = qstr(latest.id), .department = earlier->department, .name = qstr(spelling.name)});
        }
    }
    return DepartmentMap(rules);
}

Chargeback chargebackOf(const Accounts& accounts, const Bill& bill, const ChargebackTerms& terms,
                        const WorkHooks& hooks) {
    const DepartmentMap departments = departmentsWithEarlierNames(accounts);
    Chargeback chargeback{.bill = bill, .terms = terms, .hasDepartments = !departments.rules().empty()};
    const CurrencyTotals totals = bill.totals();
    const Dimension by = dimensionOfLevel(terms.level);
    std::map<const CurrencyTotal*, CurrencyRows> byCurrency;
    QSet<QString> workspaceKeys;

    std::vector<CapacityBill> parts = bill.capacities;
    std::ranges::stable_sort(parts, {}, [](const CapacityBill& part) { return part.capacity.extent().end; });
    for (std::size_t done = 0; const CapacityBill& part : parts) {
        hooks.announce(Text::tr("Splitting the bill"), shareDone(done++, parts.size()));
        const History& history = accounts.historyOf(part.capacity);
        const Ranking ranking = rankWithTotals(history, bill.period, by, hooks.stop);
        const BillSplit split = BillSplit::of(history, part, ranking, by, terms.unused, accounts, hooks.stop);
        const bool isPriced = isKnown(part.amounts().total());
        byCurrency[isPriced ? totals.find(part.prices.currency) : nullptr].add(split, part.capacity.id);
        chargeback.usesTotals = chargeback.usesTotals || ranking.totals.any();
        chargeback.usesPartOfFortnight = chargeback.usesPartOfFortnight || outlasts(ranking, bill.period);
        for (const Consumer& consumer : split.shares | std::views::keys) {
            if (terms.level == ChargeLevel::Department)
                workspaceKeys << DepartmentMap::keyOf(qstr(consumer.id)) << DepartmentMap::keyOf(qstr(consumer.name));
        }
    }
    for (const IdleReservation& idle : bill.idle)
        byCurrency[totals.find(idle.reservation.currency)].add(idle);

    for (const CurrencyTotal& total : totals.all())
        addRows(chargeback, byCurrency[&total].rows(&total), departments);
    addRows(chargeback, byCurrency[nullptr].rows(nullptr), departments);
    if (terms.level == ChargeLevel::Department)
        chargeback.unmatchedRules = rulesWithoutWorkspace(departments, workspaceKeys);
    return chargeback;
}

} // namespace headroom
