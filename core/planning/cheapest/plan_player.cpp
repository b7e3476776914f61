#include "core/planning/cheapest/plan_player.h"

#include <deque>

namespace headroom {

/// One plan, hour by hour.
class PlanPlayer::Run {
public:
    Run(const PlanPlayer& player, const PlanSettings& settings, const RowVisitor& visit)
        : player_(player), load_(player.load_), settings_(settings), sizes_(settings.schedule.sizes()), visit_(visit) {
        const double firstCu = player.hours_.empty() ? 0 : sizes_[player.hours_.front().ofWeek];
        account_.debtCuMs = load_.opening.debtCuMsOn(std::max(firstCu, settings.schedule.baseCu));
    }

    const PlanOutcome& outcome() const { return outcome_; }

    /// After the last hour.
    PlanOutcome finish() {
        const Timepoint last = load_.range.last();
        if (!settings_.paidOverage || isPaused_ || !isJudged(last))
            return outcome_;
        const Load left = load_.at(last).load.without(billedLoadAt(load_.placeOf(last), lastPause_));
        const double dayCuMs = budgetCuMsOf(std::ranges::max(sizes_)) * kTimepointsPerDay.count();
        outcome_.unbilledOverageCuMs = std::max(0.0, left.bookedCuMs.back() - dayCuMs);
        if (outcome_.unbilledOverageCuMs > 0)
            noteOverage(last, outcome_.unbilledOverageCuMs);
        return outcome_;
    }

    /// Returns false if nothing happened.
    bool playHour(std::size_t index) {
        const ClockHour& hour = player_.hours_[index];
        if (pausesIn(hour)) {
            billPause(hour.range.start);
            return true;
        }
        if (isPaused_)
            return false;
        window_.baseCu = sizes_[hour.ofWeek];
        outcome_.judged += player_.facts_[index].known;
        // A load that rejections held down to a size would seem to fit it, and so to need no scaling.
        if (isScaledInsteadOfOverage() && window_.baseCu <= player_.facts_[index].cappedAtCu) {
            outcome_.rejecting += player_.facts_[index].known;
            return true;
        }
        if (!visit_ && account_.debtCuMs == 0 && peakCuMsIn(index) <= window_.budgetCuMs())
            return false;

        const double billedBeforeCuMs = outcome_.overageCuMs;
        for (Timepoint at = hour.range.start; at < hour.range.end; at += kOneTimepoint)
            playTimepoint(at);
        if (outcome_.overageCuMs > billedBeforeCuMs)
            noteOverage(hour.range.start, outcome_.overageCuMs - billedBeforeCuMs);
        return true;
    }

    /// Follows the schedule into an hour. Returns whether a pause begins with it.
    bool pausesIn(const ClockHour& hour) {
        const bool wasPaused = std::exchange(isPaused_, settings_.schedule.paused[hour.ofWeek]);
        if (!isPaused_ || wasPaused)
            return false;
        earlierPause_ = std::exchange(lastPause_, load_.placeOf(hour.range.start));
        return true;
    }

    /// Never less than the true peak.
    double peakCuMsIn(std::size_t index) const {
        const Timepoint last = player_.hours_[index].range.end + kLineHorizons[kDelayLine];
        return player_.facts_[index].peakCuMs - billedLoadAt(load_.placeOf(last), lastPause_).usedCuMs;
    }

private:
    /// What a pause has taken off a timepoint.
    Load billedLoadAt(std::size_t place, std::size_t pause) const {
        const bool isReached = pause > 0 && place < pause + kTimepointsPerDay.count();
        return isReached ? player_.jobs().loadOfJobsBefore(pause, place) : Load();
    }

    bool isScaledInsteadOfOverage() const { return settings_.schedule.raisedCu > 0 && !settings_.paidOverage; }

    bool isJudged(Timepoint at) const { return at >= load_.range.start && load_.at(at).isKnown; }

    void billPause(Timepoint at) {
        const Load left = load_.at(at).load.without(billedLoadAt(lastPause_, earlierPause_));
        const double billCuMs = std::exchange(account_.debtCuMs, 0) + left.bookedCuMs.back();
        if (!isJudged(at))
            return;
        outcome_.pauseBillsCuMs += billCuMs;
        if (visit_ && isKnown(window_.baseCu))
            visit_({.window = {.start = at, .baseCu = window_.baseCu, .usedCuMs = billCuMs}, .spike = Spike::Pause});
    }

    void playTimepoint(Timepoint at) {
        const LoadStep& step = load_.at(at);
        const Load billed = billedLoadAt(load_.placeOf(at), lastPause_);
        account_.post(billed.usedCuMs > 0 ? step.load.without(billed) : step.load, window_);
        if (settings_.paidOverage)
            account_.absorb(window_);
        if (!isJudged(at))
            return;

        outcome_.overageCuMs += window_.billedCuMs;
        if (!visit_ && (settings_.paidOverage || !isOver100(window_.linePct[kDelayLine])))
            return;
        Stage stage = stageOf(window_, Condition());
        if (settings_.paidOverage && isThrottled(stage))
            stage = Stage::PaidOverage;
        if (stage == Stage::InteractiveDelay)
            outcome_.delayed += kOneTimepoint;
        else if (isThrottled(stage))
            outcome_.rejecting += kOneTimepoint;
        if (visit_)
            show(at, step.interactiveCuMs(), stage);
    }

    void show(Timepoint at, double interactiveCuMs, Stage stage) {
        constexpr double kRoundingShare = 1e-7;
        if (window_.usedCuMs + window_.debtCuMs <= kRoundingShare * window_.budgetCuMs())
            return;
        window_.start = at;
        window_.interactiveCuMs = std::min(interactiveCuMs, window_.usedCuMs);
        window_.backgroundCuMs = window_.usedCuMs - window_.interactiveCuMs;
        visit_({.window = window_, .stage = stage});
    }

    void noteOverage(Timepoint hour, double cuMs) {
        lastDayBills_.emplace_back(hour, cuMs);
        lastDayCuMs_ += cuMs;
        for (; lastDayBills_.front().first < hour - kTimepointsPerDay; lastDayBills_.pop_front())
            lastDayCuMs_ -= lastDayBills_.front().second;
        raiseTo(outcome_.peakDayOverageCuMs, lastDayCuMs_);
    }

    const PlanPlayer& player_;
    const LoadSeries& load_;
    const PlanSettings& settings_;
    WeeklyCu sizes_;
    const RowVisitor& visit_;
    DebtAccount account_;
    Window window_;
    PlanOutcome outcome_;
    bool isPaused_ = false;
    /// The places at which the last two pauses began; 0 before there is one.
    std::size_t lastPause_ = 0;
    std::size_t earlierPause_ = 0;
    std::deque<std::pair<Timepoint, double>> lastDayBills_;
    double lastDayCuMs_ = 0;
};

PlanPlayer::PlanPlayer(const LoadSeries& load, std::span<const ClockHour> hours) : load_(load), hours_(hours) {
    facts_.reserve(hours.size());
    for (const ClockHour& hour : hours) {
        HourFacts& facts = facts_.emplace_back();
        for (const LoadStep& step : load.stepsIn(hour.range)) {
            facts.peakCuMs = std::max(facts.peakCuMs, step.load.peakCuMs());
            facts.cappedAtCu = std::max(facts.cappedAtCu, step.cappedAtCu);
        }
        facts.known =
            Timepoints(std::ranges::count(load.stepsIn(hour.range.within(load.range)), true, &LoadStep::isKnown));
    }
}

const BackgroundCosts& PlanPlayer::jobs() const {
    if (!jobs_)
        jobs_ = load_.backgroundCosts();
    return *jobs_;
}

std::optional<PlanOutcome> PlanPlayer::tryOut(const PlanSettings& settings, const GiveUp& giveUp) const {
    const RowVisitor nobody;
    Run run(*this, settings, nobody);
    for (std::size_t hour = 0; hour < hours_.size(); ++hour) {
        if (run.playHour(hour) && giveUp(run.outcome()))
            return std::nullopt;
    }
    return run.finish();
}

PlanOutcome PlanPlayer::play(const PlanSettings& settings, const RowVisitor& visit) const {
    Run run(*this, settings, visit);
    for (std::size_t hour = 0; hour < hours_.size(); ++hour)
        run.playHour(hour);
    return run.finish();
}

std::vector<bool> PlanPlayer::hoursOverBudget(const Schedule& schedule) const {
    const PlanSettings settings{.schedule = schedule};
    const RowVisitor nobody;
    Run run(*this, settings, nobody);
    std::vector<bool> over(hours_.size());
    for (std::size_t hour = 0; hour < hours_.size(); ++hour) {
        run.pausesIn(hours_[hour]);
        over[hour] = !schedule.paused[hours_[hour].ofWeek] && run.peakCuMsIn(hour) > budgetCuMsOf(schedule.baseCu);
    }
    return over;
}

} // namespace headroom
