#include "core/billing/bill_split.h"

#include "core/billing/overage_split.h"
#include "core/history/consumer_directory.h"

#include <map>
#include <ranges>

namespace headroom {
namespace {

/// The CU-time that was paid for while no timepoint, operation or daily total of the ranking recorded the load.
double unrecordedCuMsOf(const History& history, const CapacityBill& bill, const Ranking& ranking,
                        const Accounts& accounts) {
    if (bill.time.assumed == 0s)
        return 0;
    std::vector<TimeRange> recorded;
    for (const OperationDay& day : history.dailySums().days(bill.period))
        recorded.push_back(day.starts.widenedTo(1h));
    for (const TotalsPeriod& period : history.totals().periods(bill.period)) {
        if (ranking.totals.any() && period.range.within(ranking.range) == period.range)
            recorded.push_back(period.range);
    }
    std::ranges::sort(recorded, {}, &TimeRange::start);

    double cuMs = 0;
    for (const TimeRange part : partsOutside(bill.period, recorded))
        cuMs += RunningTime::of(history, part, accounts).assumedCuMs;
    return cuMs;
}

/// A table of 14 days tells no dates, so its load is taken to be even.
Ranking cutToPeriod(Ranking ranking, TimeRange period) {
    const double share = percentOf(period.length().count(), ranking.range.length().count()) / 100;
    for (Ranking::Entry& entry : ranking.entries)
        entry.cuMs *= share;
    ranking.restCuMs *= share;
    ranking.totalCuMs *= share;
    return ranking;
}

class BillSplitter {
public:
    BillSplitter(const History& history, const CapacityBill& bill, const Ranking& ranking, Dimension by)
        : history_(history), bill_(bill), ranking_(ranking), by_(by), amounts_(bill.amounts()) {
        // A bill that is unknown makes every share unknown.
        const double nothing = isKnown(amounts_.total()) ? 0 : kUnknown;
        split_.currency = bill.prices.currency;
        split_.unexplained = {.cuMs = ranking.restCuMs, .cost = nothing};
        split_.shares.reserve(ranking.entries.size());
        for (const Ranking::Entry& entry : ranking.entries)
            split_.shares.emplace_back(entry.consumer, CostShare{.cuMs = entry.cuMs, .cost = nothing});
    }

    void addSize(Unused unused, double unrecordedCuMs) {
        const double cost = amounts_.capacity + knownOr(amounts_.pauses, 0);
        const double paidCuMs = bill_.paidCuMs();
        const double spareCuMs = paidCuMs > ranking_.totalCuMs ? paidCuMs - ranking_.totalCuMs : 0;
        const auto costOf = [&](double cuMs) { return cuMs > 0 ? cost * cuMs / paidCuMs : 0; };
        unrecordedCuMs = std::min(knownOr(unrecordedCuMs, 0), spareCuMs);
        split_.unexplained.cost += costOf(unrecordedCuMs);
        if (unused == Unused::Separate || ranking_.totalCuMs == 0)
            split_.unused = {.cuMs = spareCuMs - unrecordedCuMs, .cost = costOf(spareCuMs - unrecordedCuMs)};
        addByLoad(cost - costOf(unrecordedCuMs) - split_.unused.cost);
    }

    void addOverage(const std::stop_token& stop) {
        if (!(amounts_.overage > 0))
            return;
        double restCuMs = bill_.overageCuMs;
        if (by_ != Dimension::Workload) {
            const ConsumerDirectory& directory = history_.directory(by_);
            for (const auto [place, cuMs] :
                 overageCuMsByConsumer(history_, bill_.period, by_, stop) | std::views::enumerate) {
                if (cuMs > 0)
                    shareOf(directory.at(place)).cost += amounts_.overage * cuMs / bill_.overageCuMs;
                restCuMs -= cuMs;
            }
        }
        const double rest = amounts_.overage * restCuMs / bill_.overageCuMs;
        // Daily totals tell no hours, and operations no workloads.
        if (ranking_.totals.any() || by_ == Dimension::Workload)
            addByLoad(rest);
        else
            split_.unexplained.cost += rest;
    }

    void addOnDemand() {
        if (bill_.onDemand.cuMs == 0)
            return;
        const ConsumerDirectory& directory = history_.directory(by_);
        const double costOfCuMs = isKnown(amounts_.total()) ? amounts_.onDemand / bill_.onDemand.pricedCuMs : kUnknown;
        CostShare rest{.cuMs = bill_.onDemand.estimatedCuMs, .cost = amounts_.onDemand};
        forEachOnDemandCharge(history_, bill_.period, [&](const Charge& charge, double multiple) {
            const double cost = pricedCuMsOf(charge.costCuMs, multiple) * costOfCuMs;
            shareOf(directory.consumerOf(charge)) += {.cuMs = charge.costCuMs, .cost = cost};
            rest.cost -= cost;
        });
        split_.unexplained += rest;
    }

    BillSplit finish() { return std::move(split_); }

private:
    /// Most bills need no search for a consumer, so the index is made only now.
    CostShare& shareOf(const Consumer& consumer) {
        for (std::size_t place = places_.size(); place < split_.shares.size(); ++place)
            places_.emplace(split_.shares[place].first, place);
        const auto [found, isNew] = places_.try_emplace(consumer, split_.shares.size());
        if (isNew)
            split_.shares.emplace_back(consumer, CostShare());
        return split_.shares[found->second].second;
    }

    void addByLoad(double cost) {
        if (ranking_.totalCuMs == 0) {
            split_.unexplained.cost += cost;
            return;
        }
        for (auto&& [entry, share] : std::views::zip(ranking_.entries, split_.shares | std::views::values))
            share.cost += cost * entry.cuMs / ranking_.totalCuMs;
        split_.unexplained.cost += cost * ranking_.restCuMs / ranking_.totalCuMs;
    }

    const History& history_;
    const CapacityBill& bill_;
    const Ranking& ranking_;
    Dimension by_;
    BillAmounts amounts_;
    BillSplit split_;
    std::map<Consumer, std::size_t> places_;
};

} // namespace

bool outlasts(const Ranking& ranking, TimeRange period) {
    return ranking.totals.fortnights > 0 && ranking.range.length() > period.length();
}

BillSplit BillSplit::of(const History& history, const CapacityBill& bill, const Ranking& ranking, Dimension by,
                        Unused unused, const Accounts& accounts, const std::stop_token& stop) {
    const std::optional<Ranking> cut =
        outlasts(ranking, bill.period) ? std::optional(cutToPeriod(ranking, bill.period)) : std::nullopt;
    BillSplitter splitter(history, bill, cut ? *cut : ranking, by);
    splitter.addSize(unused, unrecordedCuMsOf(history, bill, ranking, accounts));
    splitter.addOverage(stop);
    splitter.addOnDemand();
    return splitter.finish();
}

BillSplit BillSplit::within(const BillSplit& byWorkspace, const Consumer& workspace, const Ranking& ranking) {
    BillSplit split{.currency = byWorkspace.currency};
    const auto whole = std::ranges::find(byWorkspace.shares, workspace, &std::pair<Consumer, CostShare>::first);
    const double cost = whole != byWorkspace.shares.end() ? whole->second.cost : kUnknown;
    split.shares.reserve(ranking.entries.size());
    for (const Ranking::Entry& entry : ranking.entries)
        split.shares.emplace_back(entry.consumer,
                                  CostShare{.cuMs = entry.cuMs, .cost = cost * entry.cuMs / ranking.totalCuMs});
    return split;
}

} // namespace headroom
