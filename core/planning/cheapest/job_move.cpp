#include "core/planning/cheapest/job_move.h"

#include "core/history/consumer_directory.h"
#include "core/history/consumers.h"
#include "core/model/error.h"
#include "core/planning/load/load_reading.h"

#include <ranges>
#include <set>

namespace headroom {
namespace {

bool isJob(const Charge& charge) {
    return charge.kind == UsageKind::Background;
}

/// Without a shift yet. Nothing unless the item's jobs start at the same time on several days.
std::optional<JobMove> scheduleOf(const History& history, const Consumer& item, TimeRange range,
                                  const QTimeZone& zone) {
    constexpr int kMostSecondsApart = 45 * 60;
    constexpr double kLeastPunctualShare = 0.8;
    std::set<Instant> starts;
    history.charges().forEachInFullOf(history.directory(Dimension::Item).namesOf(item), range,
                                      [&](const FullCharge& charge, std::string_view) {
                                          if (isJob(charge))
                                              starts.insert(charge.startedAt.value_or(charge.smoothing.start));
                                      });
    std::vector<QDateTime> firstOfDays;
    for (const Instant start : starts) {
        if (firstOfDays.empty() || start > instantOf(firstOfDays.back()) + 20h)
            firstOfDays.push_back(dateTimeOf(start, zone));
    }
    if (firstOfDays.size() < 2)
        return std::nullopt;

    const QDateTime typical = firstOfDays[firstOfDays.size() / 2];
    const auto punctual = std::ranges::count_if(firstOfDays, [&](const QDateTime& start) {
        return std::abs(start.time().secsTo(typical.time())) <= kMostSecondsApart;
    });
    if (static_cast<double>(punctual) < kLeastPunctualShare * static_cast<double>(firstOfDays.size()))
        return std::nullopt;
    const auto isOnSameWeekday = [&](const QDateTime& start) {
        return start.date().dayOfWeek() == typical.date().dayOfWeek();
    };
    return JobMove{.item = item.detached(),
                   .start = instantOf(typical),
                   .isWeekly = std::ranges::all_of(firstOfDays, isOnSameWeekday)};
}

/// The smallest first.
std::vector<std::chrono::hours> shiftsFor(const JobMove& job) {
    std::vector<std::chrono::hours> sizes{1h, 2h, 3h, 4h, 5h, 6h, 8h, 10h, 12h, 14h, 16h, 18h, 20h, 22h, 24h};
    if (job.isWeekly)
        sizes.append_range(std::array{36h, 48h, 60h, 72h});
    std::vector<std::chrono::hours> shifts;
    shifts.reserve(2 * sizes.size());
    for (const std::chrono::hours size : sizes)
        shifts.append_range(std::array{size, -size});
    return shifts;
}

class JobMover {
public:
    JobMover(const PlanPlayer& player, double baseCu, const SizingTerms& terms)
        : player_(player), load_(player.load()), settings_{.schedule = {.baseCu = baseCu}}, terms_(terms) {
        Timepoint last;
        player.play(settings_, [&](const SeriesRow& row) {
            if (!isThrottled(row.stage) || row.window.addCuMs == 0)
                return;
            if (row.window.start > last + kIncidentBreak)
                onsets_.push_back(row.window.start);
            last = row.window.start;
        });
    }

    /// Where each spell of throttling begins.
    const std::vector<Timepoint>& onsets() const { return onsets_; }

    bool fits(const LoadSeries& load) const { return PlanPlayer(load, player_.hours()).play(settings_).fits(terms_); }

    std::optional<std::chrono::hours> shiftFor(const JobMove& job, const LoadSeries& its,
                                               const std::stop_token& stop) const {
        LoadSeries others{.start = load_.start, .range = load_.range, .steps = load_.steps, .opening = load_.opening};
        others.subtract(its);
        if (!fits(others))
            return std::nullopt;
        for (const std::chrono::hours shift : shiftsFor(job)) {
            throwIfStopped(stop);
            if (mayHelp(its, shift) && leavesCappedTime(its, shift) && fits(withShifted(others, its, shift)))
                return shift;
        }
        return std::nullopt;
    }

private:
    static constexpr double kMostKeptShare = 0.5;

    /// It has to take load off a third of the onsets or more, and not just by pushing the job out of the range.
    bool mayHelp(const LoadSeries& its, Timepoints shift) const {
        const auto isRelieved = [&](Timepoint onset) {
            const TimeRange checked{onset - std::chrono::abs(shift),
                                    onset + std::chrono::abs(shift) + kTimepointsPerDay};
            return checked.within(load_.range) == checked &&
                   its.at(onset - shift).load.usedCuMs < kMostKeptShare * its.at(onset).load.usedCuMs;
        };
        return 3 * std::ranges::count_if(onsets_, isRelieved) >= std::ssize(onsets_);
    }

    /// Where work was rejected, the rest of the load would seem to fit beside the job.
    bool leavesCappedTime(const LoadSeries& its, Timepoints shift) const {
        const TimeRange all{load_.start, load_.range.end};
        for (Timepoint at = load_.range.start; at < load_.range.end; at += kOneTimepoint) {
            const bool isCapped = load_.at(at).cappedAtCu > 0 && all.contains(at - shift);
            if (isCapped && its.at(at - shift).load.usedCuMs > kMostKeptShare * its.at(at).load.usedCuMs)
                return false;
        }
        return true;
    }

    static LoadSeries withShifted(LoadSeries others, const LoadSeries& its, Timepoints shift) {
        const TimeRange all{others.start, others.range.end};
        const TimeRange reached = TimeRange{all.start + shift, all.end + shift}.within(all);
        for (Timepoint at = reached.start; at < reached.end; at += kOneTimepoint) {
            Load& load = others.steps[others.placeOf(at)].load;
            load = load + its.at(at - shift).load;
        }
        return others;
    }

    const PlanPlayer& player_;
    const LoadSeries& load_;
    PlanSettings settings_;
    const SizingTerms& terms_;
    std::vector<Timepoint> onsets_;
};

} // namespace

std::optional<JobMove> jobMoveEndingThrottling(const History& history, const PlanPlayer& player,
                                               const SizingTerms& terms, const QTimeZone& zone,
                                               const std::stop_token& stop) {
    constexpr std::size_t kMostJobsTried = 4;
    const LoadSeries& load = player.load();
    const double baseCu = history.capacity().baseCu;
    if (!(baseCu > 0) || player.play({.schedule = {.baseCu = baseCu}}).fits(terms))
        return std::nullopt;
    const JobMover mover(player, baseCu, terms);
    if (mover.onsets().empty())
        return std::nullopt;

    std::optional<JobMove> best;
    const Timepoint typicalOnset = mover.onsets()[mover.onsets().size() / 2];
    const Ranking ranking = rankConsumers(history, TimeRange::of(typicalOnset), Dimension::Item, stop);
    for (const Ranking::Entry& entry : ranking.entries | std::views::take(kMostJobsTried)) {
        std::optional<JobMove> job = scheduleOf(history, entry.consumer, load.range, zone);
        if (!job)
            continue;
        const WantedNames names = history.directory(Dimension::Item).namesOf(entry.consumer);
        const auto shift = mover.shiftFor(*job, loadOfOperations(history, names, load.start, load.range, isJob), stop);
        if (shift && (!best || std::chrono::abs(*shift) < std::chrono::abs(best->shift))) {
            best = job;
            best->shift = *shift;
        }
    }
    return best;
}

} // namespace headroom
