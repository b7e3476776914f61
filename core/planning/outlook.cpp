#include "core/planning/outlook.h"

#include "core/history/range_summary.h"
#include "core/planning/replay.h"
#include "core/simulation/ledger.h"

namespace headroom {

namespace {

constexpr int kUsualDaysBack = 14;

/// Windows 0-19, 20-119 and 120-2,879, as layers. Bookings only fall with time, so a step that rises is levelled.
std::vector<Load> flatSteps(const Load& load) {
    std::vector<std::pair<double, Timepoints>> steps; // What is booked up to each step's end.
    const auto rateOf = [&](std::size_t step) {
        if (step == steps.size())
            return 0.0;
        const auto [beforeCuMs, start] = step == 0 ? std::pair(0.0, Timepoints(0)) : steps[step - 1];
        return (steps[step].first - beforeCuMs) / (steps[step].second - start).count();
    };
    for (std::size_t line = 0; line < kLineCount; ++line) {
        steps.emplace_back(std::max(load.bookedCuMs[line], steps.empty() ? 0 : steps.back().first),
                           kLineHorizons[line]);
        while (steps.size() > 1 && rateOf(steps.size() - 1) > rateOf(steps.size() - 2))
            steps.erase(steps.end() - 2);
    }
    std::vector<std::pair<double, Timepoints>> layers;
    for (std::size_t step = 0; step < steps.size(); ++step)
        layers.emplace_back((rateOf(step) - rateOf(step + 1)) * steps[step].second.count(), steps[step].second);
    return smoothed(layers);
}

/// Nothing unless the stored operations account for the recorded load.
std::optional<std::vector<Load>> bookingsOfOperations(const History& history, const Demand& demand) {
    if (demand.kind != Demand::Kind::Recorded)
        return smoothed({});
    const Timepoint at = demand.window.start;
    std::vector<std::pair<double, Timepoints>> restsCuMs;
    history.charges().forEach({at - kTimepointsPerDay, at + kOneTimepoint}, [&](const Charge& charge) {
        const Timepoints left = charge.smoothing.end - at;
        if (left > 0s && isBillable(charge.kind) && history.landmarks().pauseFrom(charge.smoothing.start) >= at)
            restsCuMs.emplace_back(charge.costCuMs * left.count() / charge.smoothing.length().count(), left);
    });
    std::vector<Load> loads = smoothed(restsCuMs);
    const auto differs = [&](double ours, double recorded) { return std::abs(ours - recorded) > recorded / 100 + 1; };
    if (differs(loads.front().usedCuMs, demand.load.usedCuMs) ||
        differs(loads.front().bookedCuMs.back(), demand.load.bookedCuMs.back()))
        return std::nullopt;
    return loads;
}

bool hasBookings(const Demand& demand) {
    return std::ranges::all_of(demand.load.bookedCuMs, isKnown);
}

/// The median by usage of the well-covered 24-hour periods in the two weeks before. Calm ones come first, then calm
/// ones of the weeks after, and throttled ones last. In an incident, a throttled one just before holds its cause, and
/// does not count.
TimeRange usualDayNear(const History& history, const Window& now) {
    const Timepoint at = now.start;
    const int lastThrottledShift = std::ranges::any_of(now.linePct, isOver100) ? -2 : -1;
    enum Choice : std::uint8_t { CalmBefore, CalmAfter, ThrottledBefore };
    std::array<std::vector<std::pair<double, Timepoint>>, 3> choices;
    for (int shift = -kUsualDaysBack; shift <= (choices[CalmBefore].empty() ? kUsualDaysBack : -1); ++shift) {
        const TimeRange range{at + shift * kTimepointsPerDay, at + (shift + 1) * kTimepointsPerDay};
        if (shift == 0 || range.within(history.capacity().span) != range)
            continue;
        const RangeSummary day = summarize(history, range);
        if (day.coveragePct() >= 90 && day.paused < 12h && day.values.peaksOnly == 0 &&
            isKnown(day.values.highestLinePct) && (day.incidents.empty() || shift <= lastThrottledShift))
            choices[!day.incidents.empty() ? ThrottledBefore
                    : shift < 0            ? CalmBefore
                                           : CalmAfter]
                .emplace_back(day.values.usedCuMs, range.start);
    }
    for (auto& days : choices) {
        std::ranges::sort(days);
        if (!days.empty())
            return {days[days.size() / 2].second, days[days.size() / 2].second + kTimepointsPerDay};
    }
    return {};
}

} // namespace

std::vector<Load> smoothed(std::span<const std::pair<double, Timepoints>> costsCuMs) {
    Ledger ledger(kPlausibleTime.start, 0);
    const Ledger::Lane lane = ledger.lane({}, UsageKind::Background);
    for (const auto& [costCuMs, span] : costsCuMs)
        ledger.book(lane, costCuMs, span);
    std::vector<Load> loads(kTimepointsPerDay.count());
    for (Load& load : loads) {
        load = ledger.load();
        ledger.close();
    }
    return loads;
}

Outlook::Outlook(const History& history, Timepoint at, const std::stop_token& stop) {
    const Demand now = demandFrom(history, at, stop).readUntil(history, at + kOneTimepoint).at(0);
    if (now.kind == Demand::Kind::Lost || !history.capacity().span.contains(at))
        throw Error(Text::tr(
            "Nothing was recorded at this time, so what was owed and booked is unknown. Choose another timepoint."));
    if (at == history.capacity().span.last() && history.endsInUnconfirmedPause())
        throw Error(unconfirmedPauseNote() + ' ' + Text::tr("Or choose an earlier timepoint."));
    if (!(now.window.baseCu > 0))
        throw Error(
            Text::tr("The capacity had no size at this time, so nothing can be projected. Choose another timepoint."));
    const Condition state = history.landmarks().states.at(at);
    surging_ = state.surgeProtection;
    paysOverage_ = now.kind == Demand::Kind::Recorded && stageOf(now.window, state) == Stage::PaidOverage;
    window_ = now.window;
    if (now.kind != Demand::Kind::Recorded)
        DebtAccount().post({}, window_);

    auto exact = bookingsOfOperations(history, now);
    if (!exact && !hasBookings(now))
        throw Error(Text::tr(
            "This data has no threshold lines, so the work that lies ahead is unknown. Import Summary events or "
            "the Metrics app's throttling chart."));
    exact_ = exact.has_value();
    booked_ = exact ? std::move(*exact) : flatSteps(now.load);
    findUsualLoad(history, now, stop);
}

/// The usual day's load, less what was booked when it began, is its new work. Both days' bookings are taken by the same
/// method, so that the error of an estimate cancels out.
void Outlook::findUsualLoad(const History& history, const Demand& now, const std::stop_token& stop) {
    const TimeRange day = usualDayNear(history, window_);
    if (day.empty())
        return;
    const std::vector<Demand> usual = demandFrom(history, day.start, stop).readUntil(history, day.end);
    if (!std::ranges::all_of(usual, hasBookings))
        return;
    for (const Demand& demand : usual)
        laterDays_.push_back(demand.kind == Demand::Kind::Pause ? Load{} : demand.load);
    const auto exact = exact_ && usual.front().kind != Demand::Kind::Lost ? bookingsOfOperations(history, usual.front())
                                                                          : std::nullopt;
    const std::vector<Load> bookedThen = exact ? *exact : flatSteps(laterDays_.front());
    const std::vector<Load> bookedNow =
        exact || !hasBookings(now) || now.kind != Demand::Kind::Recorded ? booked_ : flatSteps(now.load);
    for (std::size_t ahead = 0; ahead < usual.size(); ++ahead)
        firstDay_.push_back((laterDays_[ahead] + bookedNow[ahead]).without(bookedThen[ahead]));
    usualDay_ = day;
}

Load Outlook::loadAt(Timepoints ahead, NewWork work) const {
    const auto index = static_cast<std::size_t>((ahead % kTimepointsPerDay).count());
    if (work == NewWork::None)
        return ahead < kTimepointsPerDay ? booked_[index] : Load{};
    return ahead < kTimepointsPerDay ? firstDay_[index] : laterDays_[index];
}

} // namespace headroom
