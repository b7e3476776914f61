#include "core/history/story.h"

#include "core/history/consumer_directory.h"
#include "core/history/totals_plan.h"
#include "core/model/calendar.h"
#include "core/model/text.h"

#include <QHash>

#include <set>

namespace headroom {
namespace {

using RunOutcome = Run::Outcome;

void addKnown(double& sum, double amount) {
    if (isKnown(amount))
        sum = knownOr(sum, 0) + amount;
}

RunOutcome outcomeOfStatus(const OperationNames& names, NameNumber number) {
    const std::string_view status = names.text(NameKind::Code, number);
    const auto says = [&](std::string_view word) { return containsIgnoringCase(status, word); };
    if (status.empty())
        return RunOutcome::Unknown;
    if (names.isRejection(number))
        return RunOutcome::Rejected;
    if (says("fail") || says("error") || says("invalid"))
        return RunOutcome::Failed;
    if (says("cancel") || says("stop"))
        return RunOutcome::Cancelled;
    return meansInProgress(status) ? RunOutcome::Running : RunOutcome::Done;
}

void joinPart(Run& run, const Run& part) {
    const auto endMsOf = [](const Run& one) { return static_cast<double>(epochMs(one.start)) + one.durationMs; };
    const double endMs = std::fmax(endMsOf(run), endMsOf(part));
    run.start = std::min(run.start, part.start);
    run.durationMs = endMs - static_cast<double>(epochMs(run.start));
    run.cuMs += part.cuMs;
    run.delayMs = std::fmax(run.delayMs, part.delayMs);
    run.outcome = std::max(run.outcome, part.outcome);
}

/// Gives each name one place in a list, whatever number a capacity has for it.
template <class Name>
class PartList {
public:
    explicit PartList(std::vector<Story::Part<Name>>& parts) : parts_(parts) {}

    void forgetNumbers() { placeByNumber_.clear(); }
    template <class NameOf>
    std::uint32_t placeOf(NameNumber number, NameOf nameOf) {
        if (const auto known = placeByNumber_.constFind(number); known != placeByNumber_.cend())
            return *known;
        const auto [entry, isNew] = placeByName_.try_emplace(nameOf(number), parts_.size());
        if (isNew)
            parts_.push_back({.name = entry->first});
        return *placeByNumber_.insert(number, entry->second);
    }

private:
    std::vector<Story::Part<Name>>& parts_;
    QHash<NameNumber, std::uint32_t> placeByNumber_;
    std::map<Name, std::uint32_t> placeByName_;
};

/// Tells the dates of times that come in order, without asking the zone for each.
class DateCursor {
public:
    explicit DateCursor(const QTimeZone& zone) : zone_(zone) {}

    Day dateOf(Instant time) {
        if (!range_.contains(timepointOf(time))) {
            const QDate date = dateTimeOf(time, zone_).date();
            date_ = dayOf(date);
            range_ = rangeOfDays(date, date, zone_);
        }
        return date_;
    }

private:
    QTimeZone zone_;
    Day date_;
    TimeRange range_;
};

class StoryWriter {
public:
    StoryWriter(const Consumer& subject, TimeRange range, const QTimeZone& zone, std::stop_token stop)
        : story_{.subject = subject}, range_(range), read_(range), dates_(zone), stop_(std::move(stop)) {
        if (subject.by == Dimension::Item)
            read_.start = std::min(range.start, range.end - Timepoints(kChangeLookBack));
    }

    void read(const History& history) {
        const ConsumerDirectory& directory = history.directory(story_.subject.by);
        if (!directory.find(story_.subject))
            return;
        story_.subject = directory.current(story_.subject);
        history_ = &history;
        items_.forgetNumbers();
        users_.forgetNumbers();
        operations_.forgetNumbers();
        const WantedNames wanted = directory.namesOf(story_.subject);
        const TotalsPlan plan = planTotals(history, range_.within(history.capacity().totalsSpan), story_.subject.by);
        const TimeRange before = TimeRange{read_.start, range_.start}.within(history.capacity().totalsSpan);
        std::vector<ChosenTotals> periods = planTotals(history, before, story_.subject.by).periods;
        std::erase_if(periods, [&](const ChosenTotals& period) { return period.range.overlaps(plan.range); });
        for (const ChosenTotals& period : periods)
            addTotals(period, wanted, false);
        for (const ChosenTotals& period : plan.periods)
            addTotals(period, wanted, true);
        periods.append_range(plan.periods);
        addRuns(runsOf(wanted), periods);
    }

    Story finish() {
        story_.finishedByOperation.resize(story_.operations.size());
        for (const auto& [operation, byDay] : finished_) {
            std::vector<DailyRuns>& days = story_.finishedByOperation[operation];
            days.assign_range(byDay | std::views::values);
            for (const LastingChange& change : lastingChangesIn(days))
                story_.changes.push_back({change, story_.operations[operation].name});
        }
        std::ranges::stable_sort(story_.changes, std::greater(), &Story::Change::day);
        if (!std::ranges::is_sorted(story_.runs, std::greater(), &Run::start))
            std::ranges::stable_sort(story_.runs, std::greater(), &Run::start);
        story_.daysFromTotals = std::ssize(daysFromTotals_);
        return std::move(story_);
    }

private:
    /// With only its names.
    Run runOf(const auto& row) {
        const auto consumerIn = [this](Dimension by) {
            return [this, by](NameNumber number) {
                const ConsumerDirectory& directory = history_->directory(by);
                return directory.at(directory.placeOf(number));
            };
        };
        const auto operationName = [this](NameNumber number) {
            return qstr(history_->names()->text(NameKind::Operation, number));
        };
        return {.start = {},
                .item = items_.placeOf(row.item, consumerIn(Dimension::Item)),
                .user = users_.placeOf(row.user, consumerIn(Dimension::User)),
                .operation = operations_.placeOf(row.operation, operationName)};
    }

    /// The latest first.
    std::vector<Run> runsOf(const WantedNames& wanted) {
        std::vector<Run> runs;
        QHash<std::size_t, std::size_t> placeByIdentity;
        QHash<NameNumber, RunOutcome> outcomes;
        const auto add = [&](const FullCharge& charge, std::string_view operationId) {
            Run run = runOf(charge);
            run.start = charge.startedAt.value_or(charge.smoothing.start);
            run.cuMs = isBillable(charge.kind) ? charge.costCuMs : 0;
            run.durationMs = charge.durationMs;
            run.delayMs = charge.delayMs;
            if (!outcomes.contains(charge.status))
                outcomes[charge.status] = outcomeOfStatus(*history_->names(), charge.status);
            run.outcome = outcomes[charge.status];
            if (isRealOperationId(operationId)) {
                const std::size_t identity = qHashMulti(0, QByteArrayView(operationId), run.item, run.operation);
                if (const auto earlier = placeByIdentity.constFind(identity); earlier != placeByIdentity.cend())
                    return joinPart(runs[*earlier], run);
                placeByIdentity.insert(identity, runs.size());
            }
            runs.push_back(run);
        };
        // A run's parts can be charged a day after it starts, and one that began earlier has to be seen to have.
        const TimeRange starts{read_.start - kTimepointsPerDay, read_.end + kTimepointsPerDay};
        for (const OperationDay& day : history_->dailySums().days(starts)) {
            throwIfStopped(stop_);
            history_->charges().forEachInFullOf(wanted, day.starts.within(starts), add);
        }
        std::erase_if(runs, [this](const Run& run) { return !read_.contains(timepointOf(run.start)); });
        std::ranges::sort(runs, std::greater(), &Run::start);
        return runs;
    }

    void addRuns(std::span<const Run> runs, std::span<const ChosenTotals> periods) {
        for (const Run& run : runs) {
            const Timepoint at = timepointOf(run.start);
            if (range_.contains(at))
                story_.runs.push_back(run);
            const auto period =
                std::ranges::upper_bound(periods, at, {}, [](const ChosenTotals& each) { return each.range.end; });
            if (period != periods.end() && period->range.contains(at))
                continue;
            const Day date = dates_.dateOf(run.start);
            if (run.outcome == RunOutcome::Done || run.outcome == RunOutcome::Unknown)
                addFinished(run.operation, {.day = date, .runs = 1, .cuMs = run.cuMs});
            if (!range_.contains(at))
                continue;
            addToParts(run, run);
            story_.days[date].add(run);
        }
    }

    void addTotals(const ChosenTotals& period, const WantedNames& wanted, bool isInRange) {
        throwIfStopped(stop_);
        const bool isDay = !period.shelf.isFortnight();
        forEachTotal(*history_, period, [&](const PackedTotal& total) {
            if (!wanted.has(total.nameOf(wanted.kind)))
                return;
            const Run names = runOf(total);
            if (isDay)
                addFinished(names.operation,
                            {.day = period.shelf.date, .runs = total.operations, .cuMs = total.billableCuMs()});
            if (!isInRange)
                return;
            addToParts(names, total);
            if (isDay) {
                story_.days[period.shelf.date].add(total);
                daysFromTotals_.insert(period.shelf.date);
            } else {
                story_.hasFortnights = true;
            }
        });
    }

    void addToParts(const Run& names, const auto& amounts) {
        story_.total.add(amounts);
        story_.operations[names.operation].sums.add(amounts);
        story_.items[names.item].sums.add(amounts);
        story_.users[names.user].sums.add(amounts);
    }

    void addFinished(std::uint32_t operation, const DailyRuns& more) {
        if (story_.subject.by != Dimension::Item || !(more.runs > 0 && more.cuMs > 0))
            return;
        DailyRuns& day = finished_[operation][more.day];
        day = {.day = more.day, .runs = day.runs + more.runs, .cuMs = day.cuMs + more.cuMs};
    }

    Story story_;
    TimeRange range_;
    /// With the time before the range in which changes are looked for.
    TimeRange read_;
    DateCursor dates_;
    std::stop_token stop_;
    const History* history_ = nullptr;
    PartList<Consumer> items_{story_.items};
    PartList<Consumer> users_{story_.users};
    PartList<QString> operations_{story_.operations};
    /// By the operation's place.
    std::map<std::uint32_t, std::map<Day, DailyRuns>> finished_;
    std::set<Day> daysFromTotals_;
};

} // namespace

void RunSums::add(const Run& run) {
    runs += 1;
    cuMs += run.cuMs;
    if (run.outcome != RunOutcome::Unknown) {
        addKnown(failed, run.outcome == RunOutcome::Failed ? 1 : 0);
        addKnown(rejected, run.outcome == RunOutcome::Rejected ? 1 : 0);
    }
    if (isKnown(run.delayMs))
        addKnown(delayed, run.delayMs > 0 ? 1 : 0);
    addKnown(delayMs, run.delayMs);
    if (isKnown(run.durationMs) && run.outcome != RunOutcome::Rejected) {
        durationMs += run.durationMs;
        timedRuns += 1;
    }
}

void RunSums::add(const PackedTotal& total) {
    runs += total.operations;
    cuMs += total.billableCuMs();
    addKnown(delayMs, total.delayMs);
    if (isKnown(total.durationMs + total.operations)) {
        durationMs += total.durationMs;
        timedRuns += total.operations;
    }
}

double RunSums::cuMsPerRun() const {
    const double started = runs - knownOr(rejected, 0);
    return started > 0 ? cuMs / started : kUnknown;
}

Story storyOf(std::span<const History* const> histories, const Consumer& subject, TimeRange range,
              const QTimeZone& zone, const std::stop_token& stop) {
    StoryWriter writer(subject, range, zone, stop);
    for (const History* history : histories)
        writer.read(*history);
    return writer.finish();
}

} // namespace headroom
