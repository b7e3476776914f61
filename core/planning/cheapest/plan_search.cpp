#include "core/planning/cheapest/plan_search.h"

#include "core/planning/cheapest/plan_board.h"
#include "core/planning/cheapest/scaling_window.h"
#include "core/planning/load/working_hours.h"

#include <bit>
#include <numeric>
#include <ranges>

namespace headroom {
namespace {

constexpr double kTooDear = std::numeric_limits<double>::infinity();
/// The most that Fabric lets one set.
constexpr double kHighestOverageLimitCuMs = cuMsOfHours(240'000);

/// No pause; then pauses in all idle stretches of some hours or more, since a short one may bill more than it saves.
std::vector<WeekHours> pauseChoicesOf(const WeekHours& idle) {
    std::vector<WeekHours> choices{WeekHours()};
    for (const std::chrono::hours shortest : {24h, 12h, 6h, kShortestPause}) {
        WeekHours paused;
        for (const HourRun& run : runsOf(idle)) {
            for (int hour = 0; hour < run.length && run.length >= shortest.count(); ++hour)
                paused.set(hourOfWeek(run.first + hour));
        }
        if (paused != choices.back() && !paused.all())
            choices.push_back(paused);
    }
    return choices;
}

/// Tries plans on one load: all of it, or what stays on the capacity beside some on-demand categories.
class PlanTrials {
public:
    /// `base` has the categories and their cost.
    PlanTrials(const PlanPlayer& player, Plan base, const SearchTerms& terms, PlanBoard& board)
        : player_(player), base_(std::move(base)), terms_(terms), board_(board), known_(player.load().knownTime()),
          timesInMonth_(player.load().timesInMonth()) {}

    void trySizes(const WeekHours& paused, bool paidOverage) {
        const auto tryOn = [&](double baseCu) {
            tryOut({.schedule = {.baseCu = baseCu, .paused = paused}, .paidOverage = paidOverage}, {});
        };
        if (std::ranges::contains(kFabricSizesCu, terms_.currentCu) && terms_.currentCu >= terms_.smallestCu)
            tryOn(terms_.currentCu);
        for (const double baseCu : kFabricSizesCu | std::views::reverse) {
            if (baseCu >= terms_.smallestCu && baseCu != terms_.currentCu)
                tryOn(baseCu);
        }
    }

    void tryScaling(const WeekHours& paused, bool paidOverage) {
        for (const double baseCu : kFabricSizesCu | std::views::reverse) {
            for (const double factor : {2, 4, 8}) {
                if (baseCu >= terms_.smallestCu && factor * baseCu <= kFabricSizesCu.back())
                    tryScaling({.schedule = {.baseCu = baseCu, .raisedCu = factor * baseCu, .paused = paused},
                                .paidOverage = paidOverage});
            }
        }
    }

private:
    void tryScaling(PlanSettings settings) {
        // No window costs less than none, or bills less on top than one that never ends.
        PlanSettings throughout = settings;
        throughout.schedule.baseCu = settings.schedule.raisedCu;
        const double room = roomIn(billedWaysOf(settings), Lever::Scale);
        if (room <= 0 || !outcomeWithin(throughout, room))
            return;
        tryScalingWindows(player_, settings.schedule, [&](const DailyWindow& window, double most) {
            settings.schedule.raised = window;
            return tryOut(settings, {{.total = most, .billsOnTop = room}});
        });
    }

    /// Pay-as-you-go, and reserved where that pays. Their bills on top are not known yet.
    std::vector<Plan> billedWaysOf(const PlanSettings& settings) const {
        const WeeklyCu sizes = settings.schedule.sizes();
        std::vector<double> newCus{0};
        if (const double cu = cuWorthReserving(sizes, terms_.paid.cu, terms_.prices); cu > 0)
            newCus.push_back(cu);
        std::vector<Plan> plans(newCus.size(), base_);
        for (auto&& [plan, newCu] : std::views::zip(plans, newCus)) {
            plan.settings = settings;
            plan.newReservedCu = newCu;
            plan.cost = MonthlyCost::ofSizes(sizes, terms_.paid, newCu, terms_.prices);
            plan.cost.onDemand = base_.cost.onDemand;
            plan.cost.licences = knownOr(terms_.sizing.licenceCostOn(plan.baseCu(), terms_.prices), 0);
        }
        return plans;
    }

    /// What the bills on top may come to, for any of these plans to be of interest.
    double roomIn(std::span<const Plan> plans, Levers more = {}) const {
        double room = -kTooDear;
        for (const Plan& plan : plans)
            room = std::max(room, board_.costToBeat(leversOf(plan) | more) - plan.cost.total());
        return room;
    }

    void addBills(MonthlyCost& cost, const PlanOutcome& outcome) const {
        cost.pauseBills = timesInMonth_ * terms_.prices.ofUsage(outcome.pauseBillsCuMs);
        cost.overage = timesInMonth_ * terms_.prices.ofOverage(outcome.overageCuMs);
    }

    /// Nothing unless the load fits, with bills on top of less than `room`.
    std::optional<PlanOutcome> outcomeWithin(const PlanSettings& settings, double room) const {
        const std::optional<PlanOutcome> outcome = player_.tryOut(settings, [&](PlanOutcome sofar) {
            MonthlyCost bills;
            addBills(bills, sofar);
            sofar.judged = known_;
            return bills.total() >= room || !sofar.fits(terms_.sizing);
        });
        return outcome && outcome->fits(terms_.sizing) ? outcome : std::nullopt;
    }

    /// A step on the way to a good window need not be a good plan itself.
    struct CostLimits {
        double total = kTooDear;
        double billsOnTop = kTooDear;
    };

    /// Puts what fits on the board. Returns its lowest cost; infinite if it does not fit, or was not worth playing.
    double tryOut(const PlanSettings& settings, std::optional<CostLimits> limits) {
        std::vector<Plan> plans = billedWaysOf(settings);
        const double room =
            limits ? std::min(limits->billsOnTop, limits->total - plans.back().cost.total()) : roomIn(plans);
        const std::optional<PlanOutcome> outcome = room > 0 ? outcomeWithin(settings, room) : std::nullopt;
        if (!outcome)
            return kTooDear;
        for (Plan& plan : plans) {
            plan.outcome = *outcome;
            addBills(plan.cost, *outcome);
            const bool isOverageOfUse = outcome->overageCuMs > 0 && plan.overageLimitCuMs() <= kHighestOverageLimitCuMs;
            if (!settings.paidOverage || isOverageOfUse)
                board_.offer(plan);
        }
        return plans.back().cost.total();
    }

    const PlanPlayer& player_;
    Plan base_;
    const SearchTerms& terms_;
    PlanBoard& board_;
    Timepoints known_;
    double timesInMonth_;
};

class PlanSearch {
public:
    PlanSearch(const LoadSeries& load, std::span<const ClockHour> hours, const SearchTerms& terms,
               const WorkHooks& hooks)
        : load_(load), hours_(hours), terms_(terms), hooks_(hooks), hasWeek_(load.range.length() >= kShortestSureRange),
          pauseChoices_(pauseChoicesOf(hasWeek_ ? idleHoursOf(load, hours) : WeekHours())) {
        for (const CategoryLoad& category : load.categories)
            categoryCosts_.push_back(terms.prices.ofUsage(category.multiple * load.monthlyCuMsOf(category)));
    }

    std::vector<Plan> run() {
        std::vector<unsigned> subsets(std::size_t{1} << (terms_.mayMoveOnDemand ? load_.categories.size() : 0));
        std::ranges::iota(subsets, 0U);
        std::ranges::stable_sort(subsets, {}, [](unsigned subset) { return std::popcount(subset); });
        for (std::size_t done = 0; const unsigned subset : subsets) {
            hooks_.announce(Text::tr("Trying plans"), shareDone(done++, subsets.size()));
            tryMoving(subset);
            if (subset == 0 && terms_.mayMoveOnDemand)
                tryAllOnDemand();
        }
        return board_.plans();
    }

private:
    /// `subset` has a bit for each category that goes on demand.
    void tryMoving(unsigned subset) {
        Plan base{.cost = {.onDemand = terms_.onDemandCost}};
        std::vector<const CategoryLoad*> moved;
        for (std::size_t place = 0; place < load_.categories.size(); ++place) {
            if ((subset >> place & 1U) == 0)
                continue;
            moved.push_back(&load_.categories[place]);
            base.categories.push_back(moved.back()->category);
            base.workloads.append_range(moved.back()->workloads);
            base.cost.onDemand += categoryCosts_[place];
        }
        if (moved.empty())
            tryLevers(load_, base);
        else if (base.cost.onDemand + terms_.paid.monthlyCost < board_.costToBeat(Lever::OnDemand))
            tryLevers(load_.without(moved), base);
    }

    /// The simple ones come first, since what they cost spares playing most of the others.
    void tryLevers(const LoadSeries& load, const Plan& base) {
        const PlanPlayer player(load, hours_);
        PlanTrials trials(player, base, terms_, board_);
        for (const WeekHours& paused : pauseChoices_) {
            for (const bool paidOverage : {false, true})
                trials.trySizes(paused, paidOverage);
        }
        if (!hasWeek_)
            return;
        for (const WeekHours& paused : pauseChoices_) {
            for (const bool paidOverage : {false, true}) {
                throwIfStopped(hooks_.stop);
                trials.tryScaling(paused, paidOverage);
            }
        }
    }

    void tryAllOnDemand() {
        if (!isKnown(load_.multipleOfAll) || terms_.smallestCu > 0)
            return;
        const Prices& prices = terms_.prices;
        board_.offer(
            {.workloads = load_.workloads,
             .outcome = {.judged = load_.knownTime()},
             .cost = {.reserved = terms_.paid.monthlyCost,
                      .onDemand = terms_.onDemandCost + prices.ofUsage(load_.multipleOfAll * load_.monthlyCuMs()),
                      .licences = knownOr(terms_.sizing.licenceCostOn(0, prices), 0)}});
    }

    const LoadSeries& load_;
    std::span<const ClockHour> hours_;
    const SearchTerms& terms_;
    const WorkHooks& hooks_;
    bool hasWeek_;
    std::vector<WeekHours> pauseChoices_;
    /// A month's, for each of the load's categories.
    std::vector<double> categoryCosts_;
    PlanBoard board_;
};

} // namespace

std::vector<Plan> searchPlans(const LoadSeries& load, std::span<const ClockHour> hours, const SearchTerms& terms,
                              const WorkHooks& hooks) {
    return load.knownTime() > 0s ? PlanSearch(load, hours, terms, hooks).run() : std::vector<Plan>();
}

std::optional<double> smallestFittingCu(const PlanPlayer& player, const SizingTerms& terms) {
    std::optional<double> smallest;
    for (const double baseCu : kFabricSizesCu | std::views::reverse) {
        if (!player.play({.schedule = {.baseCu = baseCu}}).fits(terms))
            break;
        smallest = baseCu;
    }
    return smallest;
}

} // namespace headroom
