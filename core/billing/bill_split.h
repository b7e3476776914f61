#pragma once

#include "core/billing/bill.h"
#include "core/history/consumers.h"

namespace headroom {

/// What becomes of the capacity that was paid for and not used.
enum class Unused : std::uint8_t { Separate, Spread };

struct CostShare {
    double cuMs = 0;
    /// Unknown where the bill is.
    double cost = 0;

    CostShare& operator+=(const CostShare& other) {
        cuMs += other.cuMs;
        cost += other.cost;
        return *this;
    }
};

/// One capacity's bill by consumer. The costs add up to it.
struct BillSplit {
    QString currency{};
    /// The ranking's consumers in its order, then those that only overage or on-demand usage is charged to.
    std::vector<std::pair<Consumer, CostShare>> shares{};
    /// Load that no consumer explains, and time that no data covers.
    CostShare unexplained{};
    CostShare unused{};

    /// `ranking` is of the bill's period.
    static BillSplit of(const History& history, const CapacityBill& bill, const Ranking& ranking, Dimension by,
                        Unused unused, const Accounts& accounts, const std::stop_token& stop = {});
    /// The same for a ranking within one workspace, whose share of the bill is split by load.
    static BillSplit within(const BillSplit& byWorkspace, const Consumer& workspace, const Ranking& ranking);
};

/// Whether a table of 14 days reaches beyond a period, so that only a part of its load is charged.
bool outlasts(const Ranking& ranking, TimeRange period);

} // namespace headroom
