#include "core/history/load_reader.h"

#include "core/history/consumers.h"
#include "core/history/drill_down.h"
#include "core/history/range_summary.h"
#include "core/history/totals_plan.h"

#include <numeric>

namespace headroom {
namespace {

/// Interactive work is smoothed over no more than this, so most operations need not be looked for a day back.
constexpr Timepoints kBriefSmoothing = kLongestInteractiveSpan + kOneTimepoint;
/// Incidents at other hours are compared with other days, and then the first ones are needed again.
constexpr int kIncidentsToKeepDaysFor = 6;

} // namespace

double peakDebtCuMsOf(const Aggregate& values) {
    if (isKnown(values.peakDebtCuMs))
        return values.peakDebtCuMs;
    const double meanPct = values.meanPct();
    return meanPct > 100 ? values.usedCuMs * (meanPct - 100) / meanPct : 0;
}

const LoadReader::DayBookings& LoadReader::bookingsOf(Day day) {
    throwIfStopped(stop_);
    if (!days_.contains(day)) {
        const ConsumerDirectory& items = history_.directory(Dimension::Item);
        DayBookings bookings;
        history_.charges().forEach(TimeRange::of(day), [&](const Charge& charge) {
            if (!isBillable(charge.kind) || charge.costCuMs == 0)
                return;
            auto& list = charge.smoothing.length() <= kBriefSmoothing ? bookings.brief : bookings.lasting;
            list.push_back({.smoothing = charge.smoothing,
                            .costCuMs = charge.costCuMs,
                            .item = static_cast<std::int32_t>(items.placeOf(charge)),
                            .storedUser = charge.user});
        });
        const auto startOf = [](const Booking& booking) { return booking.smoothing.start; };
        for (auto* list : {&bookings.brief, &bookings.lasting}) {
            if (!std::ranges::is_sorted(*list, {}, startOf))
                std::ranges::sort(*list, {}, startOf);
        }
        days_[day] = std::move(bookings);
    }
    DayBookings& kept = days_.at(day);
    kept.incidentsUnused = 0;
    return kept;
}

template <class Visitor>
void LoadReader::forEachLoad(TimeRange range, Visitor visit) {
    const auto visitReaching = [&](const std::vector<Booking>& list, Timepoints reach) {
        auto booking = std::ranges::partition_point(
            list, [&](const Booking& each) { return each.smoothing.start < range.start - reach; });
        Charge charge;
        for (; booking != list.end() && booking->smoothing.start < range.end; ++booking) {
            charge.smoothing = booking->smoothing;
            charge.costCuMs = booking->costCuMs;
            visit(*booking, loadCuMsIn(history_, charge, range));
        }
    };
    for (Day day = dayOf(range.start - kTimepointsPerDay); day <= dayOf(range.last()); day += std::chrono::days(1)) {
        const DayBookings& bookings = bookingsOf(day);
        visitReaching(bookings.brief, kBriefSmoothing);
        visitReaching(bookings.lasting, kTimepointsPerDay);
    }
}

std::vector<double> LoadReader::itemsCuMs(TimeRange range) {
    std::vector<double> loads(history_.directory(Dimension::Item).size());
    forEachLoad(range,
                [&](const Booking& booking, double cuMs) { loads[static_cast<std::size_t>(booking.item)] += cuMs; });
    return loads;
}

std::vector<double> LoadReader::workloadsCuMs(TimeRange range, double lostTimeFactor) {
    std::vector<double> loads;
    history_.workloads(range).forEach([&](const Breakdown::Entry& entry) {
        const auto place =
            static_cast<std::size_t>(std::ranges::find(workloadCodes_, entry.code) - workloadCodes_.begin());
        if (place == workloadCodes_.size())
            workloadCodes_.emplace_back(entry.code);
        loads.resize(workloadCodes_.size());
        loads[place] += entry.usage.billable() * lostTimeFactor;
    });
    return loads;
}

double LoadReader::interactiveCuMs(TimeRange range) const {
    double cuMs = 0;
    history_.forEachRow(range,
                        [&](const SeriesRow& row) { cuMs += row.isPauseSpike() ? 0 : row.window.interactiveCuMs; });
    return cuMs;
}

PeriodLoad LoadReader::readTotals(TimeRange days) const {
    PeriodLoad load{.range = days};
    for (const ChosenTotals& day : daysWithTotals(history_, days, Dimension::Item)) {
        if (day.range.within(days).length() <= kTimepointsPerDay / 2)
            continue;
        load.totalCuMs += addTotals(history_, day, Dimension::Item, load.byConsumerCuMs) + day.unexplainedCuMs;
        load.restCuMs += day.unexplainedCuMs;
        load.coverage += 1.0 * kTimepointsPerDay / days.length();
    }
    return load;
}

PeriodLoad LoadReader::read(TimeRange range, LoadBasis basis, double unseenCuMs) {
    throwIfStopped(stop_);
    if (basis == LoadBasis::DailyItems)
        return readTotals(range);
    const RangeSummary summary = summarize(history_, range);
    const double recorded = summary.values.averaged;
    // Lost windows are taken to be like the recorded ones.
    const double lostTimeFactor = recorded > 0 ? (recorded + summary.lost.count()) / recorded : 1;

    PeriodLoad load{.range = range};
    const double recordedCuMs = basis == LoadBasis::Interactive ? interactiveCuMs(range) : summary.values.usedCuMs;
    const double usedCuMs = recordedCuMs * lostTimeFactor + unseenCuMs;
    if (basis == LoadBasis::Whole || basis == LoadBasis::Interactive)
        load.byConsumerCuMs = {usedCuMs};
    else
        load.byConsumerCuMs = basis == LoadBasis::Items ? itemsCuMs(range) : workloadsCuMs(range, lostTimeFactor);
    const double explainedCuMs = std::reduce(load.byConsumerCuMs.begin(), load.byConsumerCuMs.end());
    load.restCuMs = unexplainedCuMs(usedCuMs, explainedCuMs);
    load.totalCuMs = explainedCuMs + load.restCuMs;
    load.peakDebtCuMs = peakDebtCuMsOf(summary.values);
    load.coverage = (recorded + summary.idle.count()) / range.length().count();
    return load;
}

Consumer LoadReader::consumerAt(std::size_t place, Dimension by) const {
    if (by == Dimension::Item)
        return history_.directory(by).at(place);
    return Consumer::ofWorkload(workloadCodes_.at(place));
}

std::vector<double> LoadReader::itemCuMsByWindow(TimeRange range, std::size_t item) {
    const auto placeOf = [&](Timepoint at) { return static_cast<std::size_t>((at - range.start).count()); };
    // First the step from each window to the next, which is two additions for an operation of any length.
    std::vector<double> loads(placeOf(range.end) + 1);
    forEachLoad(range, [&](const Booking& booking, double cuMs) {
        const TimeRange part = booking.smoothing.within(range);
        if (std::cmp_not_equal(booking.item, item) || part.empty())
            return;
        loads[placeOf(part.start)] += cuMs / part.length().count();
        loads[placeOf(part.end)] -= cuMs / part.length().count();
    });
    loads.pop_back();
    std::partial_sum(loads.begin(), loads.end(), loads.begin());
    return loads;
}

std::vector<double> LoadReader::workloadCuMsByWindow(TimeRange range, WorkloadCode code) const {
    std::vector<double> loads;
    for (const WindowRecord& record : history_.windows().records(range)) {
        double cuMs = 0;
        record.breakdown.forEach([&](const Breakdown::Entry& entry) {
            if (entry.code == code)
                cuMs += entry.usage.billable();
        });
        // Lost windows are taken to be like the next one.
        loads.resize(static_cast<std::size_t>((record.window.start - range.start).count()) + 1, cuMs);
    }
    loads.resize(static_cast<std::size_t>(range.length().count()));
    return loads;
}

std::vector<double> LoadReader::cuMsByWindow(TimeRange range, std::size_t place, Dimension by) {
    return by == Dimension::Item ? itemCuMsByWindow(range, place)
                                 : workloadCuMsByWindow(range, workloadCodes_.at(place));
}

const std::map<std::size_t, double>& LoadReader::usersCuMs(TimeRange range, std::size_t item) {
    const std::pair key(range.start, range.end);
    if (!userLoads_.contains(key)) {
        const ConsumerDirectory& users = history_.directory(Dimension::User);
        UserLoads loads;
        forEachLoad(range, [&](const Booking& booking, double cuMs) {
            if (cuMs > 0)
                loads[static_cast<std::size_t>(booking.item)][users.placeOf(booking.storedUser)] += cuMs;
        });
        userLoads_[key] = std::move(loads);
    }
    return userLoads_[key][item];
}

void LoadReader::forgetUnusedDays() {
    for (auto& [day, bookings] : days_)
        ++bookings.incidentsUnused;
    std::erase_if(days_, [](const auto& entry) { return entry.second.incidentsUnused > kIncidentsToKeepDaysFor; });
}

} // namespace headroom
