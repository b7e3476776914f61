#pragma once

#include "core/billing/bill_split.h"

namespace headroom {

enum class ChargeLevel : std::uint8_t { Department, Domain, Workspace, Item, User };
inline constexpr std::array kChargeLevels{ChargeLevel::Department, ChargeLevel::Domain, ChargeLevel::Workspace,
                                          ChargeLevel::Item, ChargeLevel::User};

struct ChargebackTerms {
    ChargeLevel level = ChargeLevel::Workspace;
    Unused unused = Unused::Separate;

    bool operator==(const ChargebackTerms&) const = default;
};

struct ChargeRow {
    /// In the order of the rows.
    enum class Kind : std::uint8_t {
        Named,
        /// Load that has no department, domain or name.
        Unassigned,
        Unexplained,
        Unused,
        IdleReservation,
    };

    Kind kind = Kind::Named;
    /// Of a named row that is no department.
    std::optional<Consumer> consumer{};
    /// Of a department, a workspace or an item.
    QString department{};
    /// Where it stands for several consumers, or for one that is not to be named.
    QString standInName{};
    /// The id of the capacity on which a consumer cost most.
    QString capacityId{};
    /// Nothing for load on capacities whose bill is unknown.
    std::optional<QString> currency{};
    /// Its cost is in whole cents.
    CostShare share{};
};

/// A bill by who owes what. In each currency, the rows add up to it to the cent.
struct Chargeback {
    Bill bill;
    ChargebackTerms terms;
    /// By currency and kind, and then the dearest first.
    std::vector<ChargeRow> rows{};
    bool hasDepartments = false;
    /// The workspaces that the departments name, and that have no cost in this period.
    QStringList unmatchedRules{};
    bool usesTotals = false;
    bool usesPartOfFortnight = false;
};

Chargeback chargebackOf(const Accounts& accounts, const Bill& bill, const ChargebackTerms& terms,
                        const WorkHooks& hooks = {});

/// Of a workspace or an item. Empty if it has none.
QString departmentOf(const Consumer& consumer, const DepartmentMap& departments);

/// A renamed workspace keeps the department of an earlier name, unless its latest has one.
DepartmentMap departmentsWithEarlierNames(const Accounts& accounts);

} // namespace headroom
