#include "core/history/consumers.h"

#include "core/history/consumer_directory.h"
#include "core/history/drill_down.h"
#include "core/history/incurred_cost.h"
#include "core/history/range_summary.h"
#include "core/history/totals_plan.h"

#include <map>
#include <numeric>
#include <ranges>

namespace headroom {
namespace {

/// Operation events may run this far ahead of the Summary events of the same capture.
constexpr Timepoints kMostLeadOfOperations{120};

/// What was still booked of an operation when a pause in the range billed it.
double billedByPauseCuMs(const History& history, const Charge& charge, TimeRange range) {
    const Timepoint pause = history.lifecycle().pauseFrom(charge.smoothing.start);
    if (!isBillable(charge.kind) || !range.contains(pause))
        return 0;
    return charge.costCuMs * TimeRange{pause, charge.smoothing.end}.length().count() /
           charge.smoothing.length().count();
}

double rankedLoadCuMs(const History& history, const Charge& charge, TimeRange range) {
    return loadCuMsIn(history, charge, range) + billedByPauseCuMs(history, charge, range);
}

/// As the charts show it: with its part in a pause spike only while those are shown.
double shownLoadCuMs(const History& history, const Charge& charge, TimeRange range) {
    const double cuMs = loadCuMsIn(history, charge, range);
    if (history.policy().hide)
        return cuMs;
    const Timepoint pause = history.lifecycle().pauseFrom(charge.smoothing.start);
    const bool hasSpike = !history.spikesIn(TimeRange::of(pause)).empty();
    return hasSpike ? cuMs + billedByPauseCuMs(history, charge, range) : cuMs;
}

/// Of the operations whose smoothing starts in `starts`, into `loadsCuMs` by the consumer's place in its directory.
void addOperationLoads(const History& history, TimeRange starts, TimeRange range, Dimension by,
                       std::vector<double>& loadsCuMs, const std::stop_token& stop) {
    const ConsumerDirectory& directory = history.directory(by);
    loadsCuMs.resize(directory.size());
    for (const OperationDay& day : history.dailySums().days(starts)) {
        throwIfStopped(stop);
        const bool isWhole = day.starts.within(starts) == day.starts;
        if (isWhole && range.start <= day.starts.start && day.smoothedUntil <= range.end) {
            for (const CostSum& sum : history.dailySums().sums(nameKindOf(by), day.day))
                loadsCuMs.at(directory.placeOf(sum.name)) += sum.billableCuMs;
            continue;
        }
        history.charges().forEach(day.starts.within(starts), [&](const Charge& charge) {
            loadsCuMs.at(directory.placeOf(charge)) += rankedLoadCuMs(history, charge, range);
        });
    }
}

double sumOfLoads(const std::vector<double>& loadsCuMs) {
    return std::reduce(loadsCuMs.begin(), loadsCuMs.end());
}

std::vector<Ranking::Entry> largestLoadsFirst(const History& history, Dimension by,
                                              const std::vector<double>& loadsCuMs) {
    const ConsumerDirectory& directory = history.directory(by);
    std::vector<std::pair<double, const Consumer*>> loads;
    for (std::size_t place = 0; place < loadsCuMs.size(); ++place) {
        if (loadsCuMs[place] > 0)
            loads.emplace_back(loadsCuMs[place], &directory.at(place));
    }
    std::ranges::sort(loads, [](const auto& a, const auto& b) {
        return a.first == b.first ? *a.second < *b.second : a.first > b.first;
    });
    std::vector<Ranking::Entry> entries;
    entries.reserve(loads.size());
    for (const auto& [cuMs, consumer] : loads)
        entries.push_back({.consumer = *consumer, .cuMs = cuMs});
    return entries;
}

/// What the timepoints show that a day's totals lack, as those of an export at noon do.
double lackingCuMs(const History& history, TimeRange day, double totalCuMs) {
    // The line that this goes by moves in steps, so a small difference says nothing.
    constexpr double kLeastPlausibleShare = 0.8;
    const double shownCuMs = incurredCuMs(history, day);
    return totalCuMs < kLeastPlausibleShare * shownCuMs ? shownCuMs - totalCuMs : 0;
}

/// By the consumer's place in its directory. What they leave unexplained is added to the ranking's rest.
std::vector<double> totalsCuMs(const History& history, const TotalsPlan& plan, Dimension by, Ranking& ranking,
                               const std::stop_token& stop) {
    std::vector<double> loadsCuMs;
    for (const ChosenTotals& period : plan.periods) {
        throwIfStopped(stop);
        const double totalCuMs = addTotals(history, period, by, loadsCuMs) + period.unexplainedCuMs;
        ranking.restCuMs += period.unexplainedCuMs + lackingCuMs(history, period.range, totalCuMs);
    }
    return loadsCuMs;
}

/// The load of a part without totals that neither its own operations explain, nor the totals before it.
double restOfPartCuMs(const History& history, const TotalsPlan& plan, TimeRange part, double explainedCuMs) {
    if (part.start != plan.range.start) {
        const double firstDayCuMs = history.loadCuMs(part.within({part.start, part.start + kTimepointsPerDay}));
        explainedCuMs += std::clamp(knownOr(bookedCuMsAt(history, part.start), firstDayCuMs), 0.0, firstDayCuMs);
    }
    return unexplainedCuMs(history.loadCuMs(part), explainedCuMs);
}

/// An operation that starts on a day with totals is in those.
TimeRange startsCountedIn(const TotalsPlan& plan, TimeRange uncovered) {
    return uncovered.start == plan.range.start ? startsReaching(uncovered) : uncovered;
}

void rankByOperations(const History& history, const TotalsPlan& plan, Dimension by, Ranking& ranking,
                      const std::stop_token& stop) {
    std::vector<double> loadsCuMs = totalsCuMs(history, plan, by, ranking, stop);
    for (const TimeRange part : plan.uncovered()) {
        const TimeRange starts = startsCountedIn(plan, part);
        addOperationLoads(history, starts, plan.range, by, loadsCuMs, stop);
        std::vector<double> inPartCuMs;
        if (part != plan.range)
            addOperationLoads(history, starts, part, by, inPartCuMs, stop);
        ranking.restCuMs +=
            restOfPartCuMs(history, plan, part, sumOfLoads(part != plan.range ? inPartCuMs : loadsCuMs));
    }
    ranking.entries = largestLoadsFirst(history, by, loadsCuMs);
}

std::map<Consumer, double> loadsByWorkload(const Breakdown& breakdown) {
    std::map<Consumer, double> loads;
    breakdown.forEach(
        [&](const Breakdown::Entry& entry) { loads[Consumer::ofWorkload(entry.code)] += entry.usage.billable(); });
    return loads;
}

void rankWorkloads(const History& history, const TotalsPlan& plan, Ranking& ranking, const std::stop_token& stop) {
    std::map<Consumer, double> loadsCuMs;
    for (std::size_t place = 0; const double cuMs : totalsCuMs(history, plan, Dimension::Workload, ranking, stop)) {
        loadsCuMs[history.directory(Dimension::Workload).at(place)] += cuMs;
        ++place;
    }
    for (const TimeRange part : plan.uncovered()) {
        const Breakdown workloads = history.workloadLoads(part);
        for (const auto& [consumer, cuMs] : loadsByWorkload(workloads))
            loadsCuMs[consumer] += cuMs;
        ranking.restCuMs += restOfPartCuMs(history, plan, part, workloads.total().billable());
    }
    for (const auto& [consumer, cuMs] : loadsCuMs) {
        if (cuMs > 0)
            ranking.entries.push_back({.consumer = consumer, .cuMs = cuMs});
    }
    std::ranges::stable_sort(ranking.entries, std::greater(), &Ranking::Entry::cuMs);
}

void addUp(Ranking& ranking) {
    for (const Ranking::Entry& entry : ranking.entries)
        ranking.totalCuMs += entry.cuMs;
    ranking.totalCuMs += ranking.restCuMs;
}

Ranking::TotalsUse totalsUseOf(const History& history, const TotalsPlan& plan) {
    Ranking::TotalsUse use{.leavesOutFortnight = plan.leavesOutFortnight};
    for (const ChosenTotals& period : plan.periods)
        ++(period.shelf.isFortnight() ? use.fortnights : use.days);
    for (const TimeRange part : plan.uncovered()) {
        const Timepoints recorded = part.within(history.capacity().span).length();
        use.smoothed += recorded;
        use.withoutData += part.length() - recorded;
    }
    return use;
}

Ranking rankBy(const History& history, const TotalsPlan& plan, Dimension by, const std::stop_token& stop) {
    Ranking ranking;
    ranking.range = plan.range;
    ranking.totals = totalsUseOf(history, plan);
    if (by == Dimension::Workload)
        rankWorkloads(history, plan, ranking, stop);
    else
        rankByOperations(history, plan, by, ranking, stop);
    ranking.restCuMs += plan.untoldCuMs;
    addUp(ranking);
    return ranking;
}

bool isCoveredEnough(const History& history, const TotalsPlan& plan) {
    constexpr double kMostMissingShare = 0.05;
    double missingTimepoints = 0;
    for (const TimeRange part : plan.uncovered()) {
        const bool isRecorded = part.within(history.capacity().span) == part;
        const double coveredShare = isRecorded ? summarize(history, part).coveragePct() / 100 : 0;
        missingTimepoints += (1 - coveredShare) * part.length().count();
    }
    return missingTimepoints <= kMostMissingShare * plan.range.length().count();
}

void forgetWhereOnlyTotalsTell(const History& history, Dimension by, std::span<const TimeRange> parts,
                               std::span<std::vector<double>> loadsCuMs) {
    for (const ChosenTotals& period : planTotals(history, {parts.front().start, parts.back().end}, by).periods) {
        auto part = std::ranges::upper_bound(parts, period.range.start, {}, &TimeRange::end);
        for (; part != parts.end() && part->start < period.range.end; ++part) {
            for (std::vector<double>& ofConsumer : loadsCuMs)
                ofConsumer[static_cast<std::size_t>(part - parts.begin())] = kUnknown;
        }
    }
}

} // namespace

double loadCuMsIn(const History& history, const Charge& charge, TimeRange range) {
    if (!isBillable(charge.kind))
        return 0;
    const Timepoint end = std::min(charge.smoothing.end, history.lifecycle().pauseFrom(charge.smoothing.start));
    const Timepoints windows = TimeRange{charge.smoothing.start, end}.within(range).length();
    return charge.costCuMs * windows.count() / charge.smoothing.length().count();
}

Ranking rankConsumers(const History& history, TimeRange range, Dimension by, const std::stop_token& stop) {
    return rankBy(history, {.range = range}, by, stop);
}

Ranking rankWithTotals(const History& history, TimeRange range, Dimension by, const std::stop_token& stop) {
    Ranking ranking = rankBy(history, planTotals(history, range, by), by, stop);
    ranking.mayUseTotals = true;
    return ranking;
}

Ranking rankWithin(const History& history, TimeRange range, Dimension by, const Consumer& workspace) {
    const TotalsPlan plan = planTotals(history, range, by);
    const WantedNames items = history.directory(Dimension::Workspace).namesOf(workspace);
    const ConsumerDirectory& directory = history.directory(by);
    std::vector<double> loadsCuMs(directory.size());
    for (const ChosenTotals& period : plan.periods) {
        forEachTotal(history, period, [&](const PackedTotal& row) {
            if (items.has(row.item))
                loadsCuMs.at(directory.placeOf(row.nameOf(nameKindOf(by)))) += row.billableCuMs();
        });
    }
    for (const TimeRange part : plan.uncovered()) {
        history.charges().forEachOf(items, startsCountedIn(plan, part), [&](const Charge& charge) {
            loadsCuMs.at(directory.placeOf(charge)) += rankedLoadCuMs(history, charge, plan.range);
        });
    }
    Ranking ranking{.range = plan.range,
                    .mayUseTotals = true,
                    .totals = totalsUseOf(history, plan),
                    .entries = largestLoadsFirst(history, by, loadsCuMs)};
    addUp(ranking);
    return ranking;
}

std::optional<Ranking> rankingBefore(const History& history, const Ranking& ranking, Dimension by,
                                     const std::stop_token& stop) {
    const TimeRange before{ranking.range.start - ranking.range.length(), ranking.range.start};
    const TotalsPlan plan = ranking.mayUseTotals ? planTotals(history, before, by) : TotalsPlan{.range = before};
    if (plan.range != before || before.empty() || !isCoveredEnough(history, plan))
        return std::nullopt;
    Ranking earlier = rankBy(history, plan, by, stop);
    const bool isMostlyExplained = earlier.restCuMs <= earlier.totalCuMs / 2;
    return isMostlyExplained ? std::optional(std::move(earlier)) : std::nullopt;
}

TimeRange spanOfAllLoad(const History& history) {
    const TimeRange windows = history.capacity().span;
    TimeRange starts;
    TimeRange smoothed;
    for (const OperationDay& day : history.dailySums().days(kPlausibleTime)) {
        starts = starts.joined(day.starts);
        smoothed = smoothed.joined({day.starts.start, day.smoothedUntil});
    }
    const auto lastWindow = history.windows().lastIn(windows);
    const bool windowsKeepUp =
        lastWindow && lastWindow->source != Source::Derived && starts.end <= windows.end + kMostLeadOfOperations;
    return windows.joined(windowsKeepUp ? starts : smoothed).joined(history.capacity().totalsSpan);
}

std::vector<double> loadCuMsOf(const History& history, const Consumer& consumer, std::span<const TimeRange> parts,
                               const std::stop_token& stop) {
    if (consumer.by != Dimension::Workload)
        return loadsCuMsOf(history, std::span(&consumer, 1), parts, stop).front();
    std::vector<double> loads(parts.size());
    std::ranges::transform(parts, loads.begin(),
                           [&](TimeRange part) { return loadsByWorkload(history.workloads(part))[consumer]; });
    if (!parts.empty())
        forgetWhereOnlyTotalsTell(history, consumer.by, parts, std::span(&loads, 1));
    return loads;
}

std::vector<std::vector<double>> loadsCuMsOf(const History& history, std::span<const Consumer> consumers,
                                             std::span<const TimeRange> parts, const std::stop_token& stop) {
    std::vector<std::vector<double>> loads(consumers.size(), std::vector<double>(parts.size()));
    if (parts.empty() || consumers.empty())
        return loads;
    const Dimension by = consumers.front().by;
    WantedNames names{.kind = nameKindOf(by)};
    std::vector<std::vector<double>*> loadsByName(history.names()->endOf(names.kind));
    for (auto&& [consumer, itsLoads] : std::views::zip(consumers, loads)) {
        for (const NameNumber number : history.directory(by).namesOf(consumer).numbers) {
            names.numbers.push_back(number);
            loadsByName[number] = &itsLoads;
        }
    }
    std::ranges::sort(names.numbers);
    const auto add = [&](const Charge& charge) {
        std::vector<double>& itsLoads = *loadsByName[charge.nameOf(names.kind)];
        auto part = std::ranges::upper_bound(parts, charge.smoothing.start, {}, &TimeRange::end);
        for (; part != parts.end() && part->start < charge.smoothing.end; ++part)
            itsLoads[static_cast<std::size_t>(part - parts.begin())] += shownLoadCuMs(history, charge, *part);
    };
    const TimeRange starts = startsReaching({parts.front().start, parts.back().end});
    for (const OperationDay& day : history.dailySums().days(starts)) {
        throwIfStopped(stop);
        history.charges().forEachOf(names, day.starts.within(starts), add);
    }
    forgetWhereOnlyTotalsTell(history, by, parts, loads);
    return loads;
}

} // namespace headroom
