#include "core/billing/reservation_cover.h"

#include <map>
#include <ranges>
#include <set>

namespace headroom {
namespace {

/// One capacity's size, asked for in time order.
class SizeCursor {
public:
    explicit SizeCursor(std::vector<RunningSpan> spans) : spans_(std::move(spans)) {}

    const std::vector<RunningSpan>& spans() const { return spans_; }

    /// 0 while it does not run, or where its size is unknown.
    double cuAt(Timepoint at) {
        while (next_ < spans_.size() && spans_[next_].range.end <= at)
            ++next_;
        return next_ < spans_.size() && spans_[next_].range.contains(at) ? knownOr(spans_[next_].baseCu, 0) : 0;
    }

private:
    std::vector<RunningSpan> spans_;
    std::size_t next_ = 0;
};

/// Covers what is left of each capacity's size in a time in which nothing changes.
void coverWith(ReservationCover::Use& use, TimeRange time, std::map<QString, double>& uncoveredCu) {
    double wantedCu = 0;
    for (const QString& id : use.coveredCuMs | std::views::keys)
        wantedCu += uncoveredCu.at(id);
    const double share = use.reservation.shareCoveredOf(wantedCu);
    for (auto& [id, coveredCuMs] : use.coveredCuMs) {
        double& leftCu = uncoveredCu.at(id);
        coveredCuMs += budgetCuMsOf(share * leftCu) * time.length().count();
        leftCu -= share * leftCu;
    }
}

} // namespace

double ReservationCover::Use::idleCuMs() const {
    double leftCuMs = paidCuMs;
    for (const double cuMs : coveredCuMs | std::views::values)
        leftCuMs -= cuMs;
    return std::max(0.0, leftCuMs);
}

ReservationCover ReservationCover::of(const Accounts& accounts, TimeRange period) {
    ReservationCover cover;
    std::map<QString, SizeCursor> sizes;
    std::set<Timepoint> changes;
    const Timepoint present = std::max(timepointOf(accounts.now), extentOf(accounts.capacities).end);
    period.end = std::min(period.end, present);
    for (const Reservation& reservation : accounts.reservations) {
        const TimeRange paid = reservation.term().within(period);
        if (paid.empty())
            continue;
        Use use{.reservation = reservation, .paidCuMs = RunningSpan{paid, reservation.sizeCu}.cuMs()};
        changes.insert({paid.start, paid.end});
        for (const Capacity& capacity : accounts.capacitiesUnder(reservation)) {
            use.coveredCuMs[capacity.id] = 0;
            if (!sizes.contains(capacity.id))
                sizes.emplace(capacity.id, RunningTime::of(accounts.historyOf(capacity), period, accounts).spans);
        }
        cover.uses.push_back(std::move(use));
    }
    for (const SizeCursor& size : sizes | std::views::values) {
        for (const RunningSpan& span : size.spans())
            changes.insert({span.range.start, span.range.end});
    }

    std::map<QString, double> uncoveredCu;
    for (const auto& [start, end] : changes | std::views::pairwise) {
        for (auto& [id, size] : sizes)
            uncoveredCu[id] = size.cuAt(start);
        for (Use& use : cover.uses) {
            if (use.reservation.term().contains(start))
                coverWith(use, {start, end}, uncoveredCu);
        }
    }
    return cover;
}

} // namespace headroom
