#include "core/planning/cheapest/reservation_pool.h"

#include "core/billing/running_time.h"

#include <cmath>
#include <map>
#include <ranges>

namespace headroom {
namespace {

/// A reservation that was just bought has to count, though the data may not reach its start yet.
Timepoint timeToPlanFrom(Timepoint lastRecorded, std::span<const Reservation> reservations) {
    constexpr std::chrono::days kSoon{31};
    Timepoint from = lastRecorded;
    for (const Reservation& reservation : reservations) {
        if (reservation.term().start <= lastRecorded + kSoon)
            from = std::max(from, reservation.term().start);
    }
    return from;
}

double meanCuInWeekBefore(Timepoint end, const History& history, const Accounts& accounts) {
    const RunningTime time = RunningTime::of(history, {end - std::chrono::weeks(1), end}, accounts);
    const Timepoints priced = time.length() + time.paused;
    return priced > 0s ? knownOr(time.cuMs(), 0) / budgetCuMsOf(1) / priced.count() : 0;
}

} // namespace

bool ReservationPool::Entry::coversAny(const QStringList& capacityIds) const {
    return std::ranges::any_of(capacityIds, [this](const QString& id) { return coveredIds.contains(id); });
}

ReservationPool::Entry ReservationPool::entryOf(const Reservation& reservation, const Accounts& accounts) {
    Entry entry{.left = reservation, .coveredIds = {}, .reachableIds = {}};
    const std::vector<Capacity> covered = accounts.capacitiesUnder(reservation);
    for (const Capacity& capacity : covered)
        entry.coveredIds << capacity.id;
    const QString region = regionKeyOf(regionsOf(covered).value(0));
    for (const Capacity& capacity : accounts.capacities) {
        const bool isNear = region.isEmpty() || capacity.region.isEmpty() || regionKeyOf(capacity.region) == region;
        const bool isAlike = isSameCurrency(accounts.listPricesOf(capacity).currency, reservation.currency);
        if (entry.coveredIds.contains(capacity.id) || (isAlike && isNear))
            entry.reachableIds << capacity.id;
    }
    return entry;
}

ReservationPool ReservationPool::leftFor(const QStringList& capacityIds, const Accounts& accounts) {
    Timepoint lastRecorded;
    for (const QString& id : capacityIds)
        lastRecorded = std::max(lastRecorded, accounts.capacityWithId(id).span.last());
    const Timepoint from = timeToPlanFrom(lastRecorded, accounts.reservations);
    ReservationPool pool;
    for (const Reservation& reservation : accounts.reservations) {
        if (reservation.term().contains(from))
            pool.entries_.push_back(entryOf(reservation, accounts));
    }

    std::map<QString, double> uncoveredCu;
    for (Entry& entry : pool.entries_) {
        double wantedCu = 0;
        for (const QString& id : entry.coveredIds) {
            if (!uncoveredCu.contains(id))
                uncoveredCu[id] =
                    meanCuInWeekBefore(lastRecorded, accounts.historyOf(accounts.capacityWithId(id)), accounts);
            wantedCu += uncoveredCu[id];
        }
        const double share = entry.left.shareCoveredOf(wantedCu);
        for (const QString& id : entry.coveredIds) {
            if (!capacityIds.contains(id))
                entry.left.sizeCu -= share * uncoveredCu[id];
            uncoveredCu[id] *= 1 - share;
        }
        entry.left.sizeCu = std::max(0.0, std::round(entry.left.sizeCu));
    }
    std::erase_if(pool.entries_, [&](const Entry& entry) { return !entry.coversAny(capacityIds); });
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
