#include "core/planning/cheapest/reservation_pool.h"

#include "core/billing/running_time.h"

#include <ranges>

namespace headroom {

bool ReservationPool::Entry::covers(const QStringList& capacityIds) const {
    return std::ranges::any_of(capacityIds, [this](const QString& id) { return coveredIds.contains(id); });
}

ReservationPool ReservationPool::leftFor(const QStringList& capacityIds, const Accounts& accounts, Timepoint present) {
    ReservationPool pool;
    QStringList otherIds;
    for (const Reservation& reservation : accounts.reservations) {
        Entry entry{.left = reservation, .coveredIds = {}};
        for (const Capacity& capacity : accounts.capacitiesUnder(reservation))
            entry.coveredIds << capacity.id;
        if (!reservation.term().contains(present))
            continue;
        otherIds += entry.coveredIds;
        pool.entries_.push_back(entry);
    }
    const auto isOfOthersOnly = [&](const Entry& entry) { return !entry.covers(capacityIds); };
    if (std::ranges::all_of(pool.entries_, isOfOthersOnly))
        return {};

    otherIds.removeDuplicates();
    const TimeRange week{present - std::chrono::weeks(1), present};
    for (const QString& id : otherIds) {
        if (capacityIds.contains(id))
            continue;
        const RunningTime time = RunningTime::of(accounts.historyOf(accounts.capacityWithId(id)), week, accounts);
        const Timepoints priced = time.length() + time.paused;
        if (priced > 0s)
            pool.take({id}, knownOr(time.cuMs(), 0) / budgetCuMsOf(1) / priced.count());
    }
    std::erase_if(pool.entries_, isOfOthersOnly);
    return pool;
}

double ReservationPool::take(const QStringList& capacityIds, double cu) {
    for (Entry& entry : entries_) {
        const double takenCu = entry.covers(capacityIds) ? std::min(cu, entry.left.sizeCu) : 0;
        entry.left.sizeCu -= takenCu;
        cu -= takenCu;
    }
    return cu;
}

PaidCu ReservationPool::paidFor(const QStringList& capacityIds) const {
    PaidCu paid;
    for (const Entry& entry : entries_) {
        if (!entry.covers(capacityIds) || entry.left.sizeCu == 0)
            continue;
        const Day lastDay = entry.left.end - std::chrono::days(1);
        paid.lastDay = paid.cu == 0 ? lastDay : std::min(paid.lastDay, lastDay);
        paid.cu += entry.left.sizeCu;
        paid.monthlyCost += entry.left.monthlyCost();
    }
    return paid;
}

std::vector<Reservation> ReservationPool::reservations() const {
    return {std::from_range, entries_ | std::views::transform(&Entry::left)};
}

} // namespace headroom
