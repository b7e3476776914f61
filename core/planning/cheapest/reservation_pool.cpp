#include "core/planning/cheapest/reservation_pool.h"

#include "core/billing/running_time.h"

#include <cmath>
#include <numeric>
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

ReservationPool::Claim claimInWeekBefore(Timepoint end, const History& history, const Accounts& accounts) {
    const RunningTime time = RunningTime::of(history, {end - std::chrono::weeks(1), end}, accounts);
    const Timepoints priced = time.length() + time.paused;
    ReservationPool::Claim claim{.capacityIds = {history.capacity().id}};
    if (priced > 0s)
        claim.meanCu = knownOr(time.cuMs(), 0) / budgetCuMsOf(1) / priced.count();
    for (const RunningSpan& span : time.spans)
        raiseTo(claim.topCu, span.baseCu);
    return claim;
}

void addTo(PaidCu& paid, const Reservation& part) {
    if (part.sizeCu == 0)
        return;
    const Day lastDay = part.end - std::chrono::days(1);
    paid.lastDay = paid.cu == 0 ? lastDay : std::min(paid.lastDay, lastDay);
    paid.cu += part.sizeCu;
    paid.monthlyCost += part.monthlyCost();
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

    std::vector<Claim> claims;
    for (const Capacity& capacity : accounts.capacities) {
        if (std::ranges::any_of(pool.entries_, [&](const Entry& entry) { return entry.coversAny({capacity.id}); }))
            claims.push_back(claimInWeekBefore(lastRecorded, accounts.historyOf(capacity), accounts));
    }
    const std::vector<std::vector<double>> sharesCu = pool.sharesCuOf(claims);
    for (auto&& [entry, shares] : std::views::zip(pool.entries_, sharesCu)) {
        for (const auto& [claim, cu] : std::views::zip(claims, shares)) {
            if (!capacityIds.contains(claim.capacityIds.front()))
                entry.left.sizeCu -= cu;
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
        if (entry.covers(capacityIds))
            addTo(paid, entry.left);
    }
    return paid;
}

std::vector<std::vector<double>> ReservationPool::sharesCuOf(std::span<const Claim> claims) const {
    std::vector sharesCu(entries_.size(), std::vector<double>(claims.size()));
    std::vector<double> givenCu(claims.size());
    std::vector<Reservation> left = reservations();
    const auto giveOut = [&](const auto& wantedCuOf) {
        for (auto&& [entry, reservation, shares] : std::views::zip(entries_, left, sharesCu)) {
            std::vector<double> wantedCu(claims.size());
            for (auto&& [claim, given, wanted] : std::views::zip(claims, givenCu, wantedCu))
                wanted = entry.covers(claim.capacityIds) ? std::max(0.0, wantedCuOf(claim, given)) : 0;
            const double share = reservation.shareCoveredOf(std::reduce(wantedCu.begin(), wantedCu.end()));
            for (auto&& [cu, given, wanted] : std::views::zip(shares, givenCu, wantedCu)) {
                cu += share * wanted;
                given += share * wanted;
                reservation.sizeCu = std::max(0.0, reservation.sizeCu - share * wanted);
            }
        }
    };
    giveOut([](const Claim& claim, double given) { return claim.meanCu - given; });
    giveOut([](const Claim& claim, double given) { return claim.topCu - given; });
    giveOut([](const Claim& claim, double) { return kLargestReservationCu * claim.topCu; });
    return sharesCu;
}

std::vector<PaidCu> ReservationPool::splitAmong(std::span<const Claim> claims) const {
    std::vector<PaidCu> paid(claims.size());
    const std::vector<std::vector<double>> sharesCu = sharesCuOf(claims);
    for (const auto& [entry, shares] : std::views::zip(entries_, sharesCu)) {
        for (auto&& [each, cu] : std::views::zip(paid, shares)) {
            constexpr double kThousandths = 1000;
            Reservation part = entry.left;
            part.sizeCu = std::round(kThousandths * cu) / kThousandths;
            addTo(each, part);
        }
    }
    return paid;
}

std::vector<Reservation> ReservationPool::reservations() const {
    return {std::from_range, entries_ | std::views::transform(&Entry::left)};
}

} // namespace headroom
