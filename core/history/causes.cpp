#include "core/history/causes.h"

#include "core/history/build_up.h"
#include "core/history/cause_judgement.h"

namespace headroom {
namespace {

/// Many users' loads vary by chance, so one is named only with this many times the excess of the next.
constexpr double kUserLeadFactor = 2;

std::optional<Consumer> userBehind(LoadReader& reader, const Judgement& judged, const RankedLoad& item) {
    if (item.excessCuMs() < kNoiseShare * judged.excessCuMsAt(0))
        return std::nullopt;
    std::optional<std::size_t> leader;
    double leadingCuMs = 0;
    double nextCuMs = 0;
    for (const auto& [user, excessCuMs] : judged.comparison.usersExcessCuMs(reader, item.place)) {
        nextCuMs = std::max(nextCuMs, std::min(excessCuMs, leadingCuMs));
        if (excessCuMs > leadingCuMs) {
            leadingCuMs = excessCuMs;
            leader = user;
        }
    }
    if (!leader || leadingCuMs <= item.excessCuMs() / 2 || leadingCuMs < kUserLeadFactor * nextCuMs)
        return std::nullopt;
    const Consumer& user = reader.history().directory(Dimension::User).at(*leader);
    return user.name.empty() ? std::nullopt : std::optional(user);
}

enum class Detail : std::uint8_t { FirstContributor, AllContributors, WithUsers };

Causes causesOf(LoadReader& reader, const Incident& incident, Detail detail) {
    const History& history = reader.history();
    Causes causes{.buildUp = buildUpOf(history, incident)};
    Judgement judged = judgeIncident(reader, incident, causes.buildUp);
    const LoadComparison& comparison = judged.comparison;
    causes.finding = judged.finding;
    causes.hasSecondCause = judged.hasSecondCause;
    causes.by = comparison.by();
    if (comparison.basis() == LoadBasis::DailyItems)
        causes.days = comparison.load().range;
    causes.operationsLack = judged.operationsLack;
    causes.totalCuMs = comparison.load().totalCuMs;
    causes.usualTotalCuMs = comparison.usual(&PeriodLoad::totalCuMs);
    causes.daysCompared = comparison.daysCompared();
    causes.isOnSmallerSku = judged.isOnSmallerSku;

    if (!causes.isRankedByExcess())
        std::ranges::stable_sort(judged.ranked, std::greater(), &RankedLoad::loadCuMs);
    const bool namesUsers =
        detail == Detail::WithUsers && comparison.basis() == LoadBasis::Items && causes.isRankedByExcess();
    for (const RankedLoad& entry : judged.ranked) {
        causes.contributors.push_back({.consumer = reader.consumerAt(entry.place, causes.by),
                                       .loadCuMs = entry.loadCuMs,
                                       .usualCuMs = entry.usualCuMs,
                                       .user = namesUsers ? userBehind(reader, judged, entry) : std::nullopt});
        if (detail == Detail::FirstContributor) {
            causes.contributors.front().consumer = causes.contributors.front().consumer.detached();
            break;
        }
    }
    return causes;
}

struct CauseRun {
    RunTime time;
    double loadCuMs = 0;
};

RunTime runTimeOf(const FullCharge& charge) {
    constexpr double kLongestDurationMs = 1e12;
    const Instant start = charge.startedAt.value_or(charge.smoothing.start);
    const double durationMs = std::min(knownOr(charge.durationMs, 0), kLongestDurationMs);
    return {.start = start, .end = start + Milliseconds(std::llround(durationMs))};
}

void noteRun(Contributor& contributor, RunTime time) {
    ++contributor.operations;
    contributor.firstStart = std::min(time.start, contributor.firstStart.value_or(time.start));
}

/// Of the largest runs that come to an excess, so that an item's small routine runs do not widen it.
std::optional<RunTime> timeOfLargestRuns(std::vector<CauseRun> runs, double excessCuMs) {
    std::ranges::stable_sort(runs, std::greater(), &CauseRun::loadCuMs);
    std::optional<RunTime> all;
    double leftCuMs = excessCuMs;
    for (const auto& [time, loadCuMs] : runs) {
        if (all && leftCuMs < loadCuMs / 2)
            break;
        if (all && leftCuMs < kNoiseShare * excessCuMs && loadCuMs < kNoiseShare * runs.front().loadCuMs)
            break;
        const RunTime before = all.value_or(time);
        all = {.start = std::min(before.start, time.start), .end = std::max(before.end, time.end)};
        leftCuMs -= loadCuMs;
    }
    return all;
}

/// Null for an item that is none. Beside daily totals, the few stored operations would give too few runs.
std::vector<Contributor*> contributorsByPlace(Causes& causes, const ConsumerDirectory& items) {
    std::vector<Contributor*> contributors(items.size());
    if (causes.days)
        return contributors;
    std::map<Consumer, Contributor*> byConsumer;
    for (Contributor& contributor : causes.contributors)
        byConsumer[contributor.consumer] = &contributor;
    for (std::size_t place = 0; place < items.size(); ++place) {
        if (const auto found = byConsumer.find(items.at(place)); found != byConsumer.end())
            contributors[place] = found->second;
    }
    return contributors;
}

} // namespace

Attribution attribute(const History& history, const Incident& incident, bool withUsers, const std::stop_token& stop) {
    LoadReader reader(history, stop);
    Attribution result{.causes = causesOf(reader, incident, withUsers ? Detail::WithUsers : Detail::AllContributors)};
    const TimeRange buildUp = result.causes.buildUp;
    const ConsumerDirectory& items = history.directory(Dimension::Item);
    const std::vector<Contributor*> contributors = contributorsByPlace(result.causes, items);

    // An operation is held back by the stage of the window before it, and a delayed one is charged later still.
    const TimeRange hit{incident.range.start, incident.range.end + kOneTimepoint};
    std::map<std::pair<Consumer, std::optional<Consumer>>, Affected> affected;
    std::vector<CauseRun> causeRuns;
    history.charges().forEachInFull(
        {buildUp.start - kTimepointsPerDay, hit.end + kIncidentBreak}, [&](const FullCharge& charge) {
            throwIfStopped(stop);
            const Consumer& item = items.consumerOf(charge);
            const double loadCuMs = loadCuMsIn(history, charge, buildUp);
            Contributor* const contributor = loadCuMs > 0 ? contributors[items.placeOf(charge)] : nullptr;
            result.hasOperations = result.hasOperations || loadCuMs > 0;
            if (contributor != nullptr)
                noteRun(*contributor, runTimeOf(charge));
            if (contributor != nullptr && contributor == result.causes.cause())
                causeRuns.push_back({.time = runTimeOf(charge), .loadCuMs = loadCuMs});
            if (!hit.contains(charge.startedAt ? timepointOf(*charge.startedAt) : charge.smoothing.start))
                return;
            const bool rejected = history.names()->isRejection(charge.status);
            if (!rejected && !(charge.delayMs > 0))
                return;
            result.hasOperations = true;
            std::optional<Consumer> user;
            if (withUsers)
                user = history.directory(Dimension::User).consumerOf(charge);
            Affected& party = affected.try_emplace({item, user}, Affected{.item = item, .user = user}).first->second;
            if (rejected)
                ++party.rejected;
            else
                ++party.delayed;
        });
    if (const Contributor* cause = result.causes.cause())
        result.causeRan = timeOfLargestRuns(std::move(causeRuns), cause->excessCuMs());
    for (const auto& [key, party] : affected)
        result.affected.push_back(party);
    std::ranges::stable_sort(result.affected, std::greater(),
                             [](const Affected& party) { return party.rejected + party.delayed; });
    return result;
}

std::vector<Causes> leadingCauses(const History& history, std::span<const IncidentFacts> incidents,
                                  const std::stop_token& stop) {
    LoadReader reader(history, stop);
    std::vector<Causes> all;
    all.reserve(incidents.size());
    for (const IncidentFacts& facts : incidents) {
        all.push_back(causesOf(reader, facts.incident, Detail::FirstContributor));
        reader.forgetUnusedDays();
    }
    return all;
}

} // namespace headroom
