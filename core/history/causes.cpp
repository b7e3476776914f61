#include "core/history/causes.h"

#include "core/history/build_up.h"
#include "core/history/usual_load.h"

namespace headroom {
namespace {

/// The excesses explain an overload when they come to this share of it.
constexpr double kExplainingShare = 0.5;
/// Rejected work lowers the total, so this many of the largest excesses may explain an overload by themselves.
constexpr std::size_t kLeadingExcesses = 3;
/// One excess stands out when it is this share of the overload, and of the rise in all load.
constexpr double kStandingOutShare = 0.25;
/// Surge protection sets in without debt. This share of the load then stands for the overload.
constexpr double kOverloadShareWithoutDebt = 0.2;
/// Beside the largest excess, one below this share of it is noise.
constexpr double kNoiseShare = 0.1;
/// Many users' loads vary by chance, so one is named only with this many times the excess of the next.
constexpr double kUserLeadFactor = 2;
constexpr double kCoverageWithoutLostTime = 0.9;

struct RankedLoad {
    /// In the LoadReader.
    std::size_t place = 0;
    double loadCuMs = 0;
    double usualCuMs = kUnknown;

    /// Without earlier days, all of its load.
    double excessCuMs() const { return loadCuMs - knownOr(usualCuMs, 0); }
};

/// An incident's build-up, judged by items or by workloads.
struct Judgement {
    LoadComparison comparison;
    /// The largest excess first.
    std::vector<RankedLoad> ranked{};
    CauseFinding finding = CauseFinding::NoData;

    double excessCuMsAt(std::size_t rank) const {
        return rank < ranked.size() ? std::max(0.0, ranked[rank].excessCuMs()) : 0;
    }
    bool isUsable() const { return finding != CauseFinding::NoData && finding != CauseFinding::TooFewOperations; }
};

/// Whether the load that nothing explains could hide a larger excess than the largest known.
bool restMayHideCause(const Judgement& judged) {
    const double usualRestCuMs = knownOr(judged.comparison.usual(&PeriodLoad::restCuMs), 0);
    const double restExcessCuMs = judged.comparison.load().restCuMs - usualRestCuMs;
    const double largestCuMs = judged.excessCuMsAt(0);
    return restExcessCuMs > kNoiseShare * largestCuMs && restExcessCuMs + judged.excessCuMsAt(1) > largestCuMs;
}

CauseFinding findingOf(const Judgement& judged) {
    const LoadComparison& comparison = judged.comparison;
    const PeriodLoad& load = comparison.load();
    if (judged.ranked.empty())
        return CauseFinding::NoData;
    if (!load.isMostlyExplained())
        return CauseFinding::TooFewOperations;
    if (comparison.daysCompared() == 0)
        return load.restCuMs > judged.excessCuMsAt(0) ? CauseFinding::TooFewOperations : CauseFinding::NoHistory;

    const double extraDebtCuMs = load.peakDebtCuMs - comparison.usualPeakDebtCuMs();
    const double overloadCuMs = extraDebtCuMs > 0 ? extraDebtCuMs : kOverloadShareWithoutDebt * load.totalCuMs;
    const double riseCuMs = load.totalCuMs - comparison.usual(&PeriodLoad::totalCuMs);
    double leadingCuMs = 0;
    for (std::size_t rank = 0; rank < kLeadingExcesses; ++rank)
        leadingCuMs += judged.excessCuMsAt(rank);
    if (std::max(riseCuMs, leadingCuMs) < kExplainingShare * overloadCuMs)
        return CauseFinding::NotExplained;
    if (restMayHideCause(judged))
        return CauseFinding::TooFewOperations;
    const bool standsOut = judged.excessCuMsAt(0) >= kStandingOutShare * std::max(overloadCuMs, riseCuMs);
    return standsOut ? CauseFinding::Changed : CauseFinding::Spread;
}

Judgement judgeBy(LoadReader& reader, TimeRange buildUp, Dimension by) {
    Judgement judged{.comparison = LoadComparison(reader, buildUp, by)};
    const std::vector<double>& loadsCuMs = judged.comparison.load().byConsumerCuMs;
    for (std::size_t place = 0; place < loadsCuMs.size(); ++place) {
        if (loadsCuMs[place] <= 0)
            continue;
        const double usualCuMs = judged.comparison.usual([=](const PeriodLoad& day) { return day.cuMsOf(place); });
        judged.ranked.push_back({.place = place, .loadCuMs = loadsCuMs[place], .usualCuMs = usualCuMs});
    }
    std::ranges::stable_sort(judged.ranked, std::greater(), &RankedLoad::excessCuMs);
    judged.finding = findingOf(judged);
    return judged;
}

/// By items where the operations allow it, and otherwise by workloads, with what the operations lacked.
std::pair<Judgement, OperationsLack> judgeBuildUp(LoadReader& reader, TimeRange buildUp) {
    Judgement items = judgeBy(reader, buildUp, Dimension::Item);
    if (items.isUsable() && items.finding != CauseFinding::NoHistory)
        return {std::move(items), OperationsLack::Nothing};
    Judgement workloads = judgeBy(reader, buildUp, Dimension::Workload);
    if (items.finding == CauseFinding::NoHistory) {
        if (workloads.comparison.daysCompared() > 0 && workloads.isUsable())
            return {std::move(workloads), OperationsLack::NoneOnEarlierDays};
        return {std::move(items), OperationsLack::Nothing};
    }
    if (items.finding == CauseFinding::NoData) {
        if (!workloads.isUsable())
            workloads.finding = CauseFinding::NoData;
        return {std::move(workloads), OperationsLack::NoneStored};
    }
    if (workloads.isUsable())
        return {std::move(workloads), OperationsLack::TooFew};
    return {std::move(items), OperationsLack::Nothing};
}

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
    const Consumer& user = ConsumerDirectory::of(reader.history(), Dimension::User).at(*leader);
    return user.name.empty() ? std::nullopt : std::optional(user);
}

bool isSmallerThanIn(const History& history, const Incident& incident, TimeRange earlier) {
    const auto now = history.windows().firstIn(incident.range);
    const auto then = history.windows().lastIn(earlier);
    return now && then && now->baseCu < then->baseCu;
}

enum class Detail : std::uint8_t { FirstContributor, AllContributors, WithUsers };

Causes causesOf(LoadReader& reader, const Incident& incident, Detail detail) {
    const History& history = reader.history();
    Causes causes{.buildUp = buildUpOf(history, incident)};
    auto [judged, operationsLack] = judgeBuildUp(reader, causes.buildUp);
    const LoadComparison& comparison = judged.comparison;
    causes.finding = beganBeforeData(history, incident, causes.buildUp) ? CauseFinding::BeforeData : judged.finding;
    causes.by = comparison.by();
    causes.operationsLack = operationsLack;
    causes.totalCuMs = comparison.load().totalCuMs;
    causes.usualTotalCuMs = comparison.usual(&PeriodLoad::totalCuMs);
    causes.daysCompared = comparison.daysCompared();
    causes.isOnSmallerSku = causes.daysCompared > 0 && isSmallerThanIn(history, incident, comparison.latestCompared());
    causes.hasLostTime = comparison.load().coverage < kCoverageWithoutLostTime;

    if (!causes.isRankedByExcess())
        std::ranges::stable_sort(judged.ranked, std::greater(), &RankedLoad::loadCuMs);
    const bool namesUsers = detail == Detail::WithUsers && causes.by == Dimension::Item && causes.isRankedByExcess();
    for (const RankedLoad& entry : judged.ranked) {
        causes.contributors.push_back({.consumer = reader.consumerAt(entry.place, causes.by),
                                       .loadCuMs = entry.loadCuMs,
                                       .usualCuMs = entry.usualCuMs,
                                       .user = namesUsers ? userBehind(reader, judged, entry) : std::nullopt});
        if (detail == Detail::FirstContributor)
            break;
    }
    return causes;
}

void noteRun(Contributor& contributor, const Charge& charge) {
    constexpr double kLongestDurationMs = 1e12;
    ++contributor.operations;
    const Instant start = charge.startedAt.value_or(charge.smoothing.start);
    const Instant end = start + Milliseconds(std::llround(std::min(knownOr(charge.durationMs, 0), kLongestDurationMs)));
    contributor.firstStart = std::min(start, contributor.firstStart.value_or(start));
    contributor.lastEnd = std::max(end, contributor.lastEnd.value_or(end));
}

} // namespace

Attribution attribute(const History& history, const Incident& incident, bool withUsers, const std::stop_token& stop) {
    LoadReader reader(history, stop);
    Attribution result{.causes = causesOf(reader, incident, withUsers ? Detail::WithUsers : Detail::AllContributors)};
    const TimeRange buildUp = result.causes.buildUp;
    std::map<Consumer, Contributor*> contributors;
    for (Contributor& contributor : result.causes.contributors)
        contributors[contributor.consumer] = &contributor;

    // An operation is held back by the stage of the window before it, and a delayed one is charged later still.
    const TimeRange hit{incident.range.start, incident.range.end + kOneTimepoint};
    const ConsumerDirectory& items = ConsumerDirectory::of(history, Dimension::Item);
    std::map<std::pair<Consumer, std::optional<Consumer>>, Affected> affected;
    history.charges().forEachInFull(
        {buildUp.start - kTimepointsPerDay, hit.end + kIncidentBreak}, [&](const Charge& charge) {
            throwIfStopped(stop);
            const Consumer& item = items.consumerOf(charge.activity);
            if (loadCuMsIn(history, charge, buildUp) > 0) {
                result.hasOperations = true;
                if (const auto contributor = contributors.find(item); contributor != contributors.end())
                    noteRun(*contributor->second, charge);
            }
            if (!hit.contains(charge.startedAt ? timepointOf(*charge.startedAt) : charge.smoothing.start))
                return;
            const bool rejected = history.names().isRejection(charge.status);
            if (!rejected && !(charge.delayMs > 0))
                return;
            result.hasOperations = true;
            std::optional<Consumer> user;
            if (withUsers)
                user = ConsumerDirectory::of(history, Dimension::User).consumerOf(charge.user);
            Affected& party = affected.try_emplace({item, user}, Affected{.item = item, .user = user}).first->second;
            if (rejected)
                ++party.rejected;
            else
                ++party.delayed;
        });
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
