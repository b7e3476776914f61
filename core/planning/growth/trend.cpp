#include "core/planning/growth/trend.h"

#include "core/analysis/median.h"

#include <map>
#include <numeric>
#include <ranges>

namespace headroom {
namespace {

constexpr std::size_t kFewestBusyDays = 6;

std::size_t weekdayOf(Day day) {
    return std::chrono::weekday(day).iso_encoding() - 1;
}

/// The logarithm of each weekday's factor, by median polish, which one-offs and a jump do not move.
std::array<double, kDaysInWeek> weekdayEffectsOf(std::span<const DailyNeed> days, std::span<const double> logs) {
    constexpr int kRounds = 4;
    const auto weekOf = [&](std::size_t place) { return (days.back().day - days[place].day).count() / kDaysInWeek; };
    std::array<double, kDaysInWeek> effects{};
    std::map<std::int64_t, double> levels;
    for (int round = 0; round < kRounds; ++round) {
        std::array<std::vector<double>, kDaysInWeek> byWeekday;
        for (std::size_t place = 0; place < days.size(); ++place)
            byWeekday[weekdayOf(days[place].day)].push_back(logs[place] - levels[weekOf(place)]);
        std::ranges::transform(byWeekday, effects.begin(), medianOf);

        std::map<std::int64_t, std::vector<double>> byWeek;
        for (std::size_t place = 0; place < days.size(); ++place)
            byWeek[weekOf(place)].push_back(logs[place] - effects[weekdayOf(days[place].day)]);
        for (const auto& [week, values] : byWeek)
            levels[week] = medianOf(values);
    }
    double busiest = kUnknown;
    for (const double effect : effects)
        raiseTo(busiest, effect);
    for (double& effect : effects)
        effect = knownOr(effect, busiest) - busiest;
    return effects;
}

double medianSlopeOf(std::span<const FitPoint> points) {
    std::vector<double> slopes;
    for (std::size_t first = 0; first < points.size(); ++first) {
        for (const FitPoint& later : points.subspan(first + 1))
            slopes.push_back((later.y - points[first].y) / (later.x - points[first].x));
    }
    return medianOf(std::move(slopes));
}

/// Each point's distance from the median of those around it, which follows a slope and a jump.
std::vector<double> distancesFromNeighbours(std::span<const FitPoint> points) {
    const std::size_t width = std::min<std::size_t>(11, points.size());
    const double slope = medianSlopeOf(points);
    const auto levelled = [&](const FitPoint& point) { return point.y - slope * point.x; };
    std::vector<double> distances;
    distances.reserve(points.size());
    for (std::size_t place = 0; place < points.size(); ++place) {
        const std::size_t first = std::min(place - std::min(place, width / 2), points.size() - width);
        const std::vector<double> around(std::from_range,
                                         points.subspan(first, width) | std::views::transform(levelled));
        distances.push_back(levelled(points[place]) - medianOf(around));
    }
    return distances;
}

/// Beyond this distance, in logarithms, a day is no usual one.
double widestUsualOf(std::vector<double> distances) {
    constexpr double kDeviationsPerMedian = 1.4826;
    constexpr double kMostDeviations = 4;
    constexpr double kLeast = 0.08;
    for (double& distance : distances)
        distance = std::abs(distance);
    return std::max(kLeast, kMostDeviations * kDeviationsPerMedian * medianOf(std::move(distances)));
}

/// Each group's mean, drawn toward that of all as far as noise explains their differences. Otherwise the weekday that
/// was highest by chance would bring the date forward.
std::map<std::size_t, double> shrunkMeansOf(const std::map<std::size_t, std::vector<double>>& groups) {
    std::map<std::size_t, double> means;
    double sum = 0;
    double count = 0;
    double squaresWithin = 0;
    for (const auto& [key, values] : groups) {
        const double groupSum = std::reduce(values.begin(), values.end());
        means[key] = groupSum / static_cast<double>(values.size());
        sum += groupSum;
        count += static_cast<double>(values.size());
        for (const double value : values)
            squaresWithin += std::pow(value - means[key], 2);
    }
    const double mean = sum / count;
    double squaresBetween = std::numeric_limits<double>::min();
    for (const auto& [key, values] : groups)
        squaresBetween += static_cast<double>(values.size()) * std::pow(means[key] - mean, 2);

    const auto groupCount = static_cast<double>(groups.size());
    const double squaresByChance = (groupCount - 1) * squaresWithin / std::max(1.0, count - groupCount);
    const double trueShare = std::max(0.0, 1 - squaresByChance / squaresBetween);
    for (double& each : means | std::views::values)
        each = std::lerp(mean, each, trueShare);
    return means;
}

class TrendFinder {
public:
    explicit TrendFinder(std::span<const DailyNeed> days) : days_(days), trend_{.origin = days.back().day} {}

    std::optional<Trend> find() {
        constexpr double kLeastBusyFactor = 0.75;
        constexpr double kLeastShareOfPeak = 1e-4;
        const double leastCu = kLeastShareOfPeak * std::ranges::max(days_, {}, &DailyNeed::cu).cu;
        if (!(leastCu > 0))
            return std::nullopt;
        std::vector<double> logs;
        logs.reserve(days_.size());
        for (const DailyNeed& need : days_)
            logs.push_back(std::log(std::max(need.cu, leastCu)));
        std::ranges::transform(weekdayEffectsOf(days_, logs), trend_.weekdayFactors.begin(),
                               [](double effect) { return std::exp(effect); });

        for (const DailyNeed& need : days_) {
            if (trend_.factorOf(need.day) >= kLeastBusyFactor && need.cu > leastCu)
                usual_.push_back(need);
        }
        if (usual_.size() < kFewestBusyDays)
            return std::nullopt;
        setUnusualAside();
        if (usual_.size() < kFewestBusyDays)
            return std::nullopt;
        fitLines();
        refineWeekdays();
        fitLines();
        measureNoise();
        findPeaks();
        return trend_;
    }

private:
    template <class Transform>
    std::vector<FitPoint> pointsOfUsual(Transform transform) const {
        std::vector<FitPoint> points;
        points.reserve(usual_.size());
        for (const DailyNeed& need : usual_)
            points.push_back({.x = trend_.xOf(need.day), .y = transform(need.cu / trend_.factorOf(need.day))});
        return points;
    }

    std::vector<FitPoint> logPoints() const {
        return pointsOfUsual([](double cu) { return std::log(cu); });
    }

    void setUnusualAside() {
        const std::vector<double> distances = distancesFromNeighbours(logPoints());
        widestUsual_ = widestUsualOf(distances);
        std::vector<DailyNeed> kept;
        for (const auto& [need, distance] : std::views::zip(usual_, distances)) {
            if (std::abs(distance) <= widestUsual_)
                kept.push_back(need);
        }
        usual_ = std::move(kept);
    }

    void fitLines() {
        // A smaller one is the curve of the growth, or the rounding of the weekdays.
        constexpr double kLeastJump = 0.05;
        const std::vector<FitPoint> logs = logPoints();
        std::size_t jump = LineFit::jumpIn(logs);
        trend_.compound = LineFit::of(logs, jump);
        if (std::abs(std::log(trend_.jumpFactor())) < kLeastJump) {
            jump = 0;
            trend_.compound = LineFit::of(logs);
        }
        trend_.linear = LineFit::of(pointsOfUsual(std::identity()), jump);
    }

    double residualOf(const DailyNeed& need) const {
        return std::log(need.cu / trend_.factorOf(need.day) / trend_.levelCuAt(need.day));
    }

    /// Means are more exact than medians, now that the unusual days are out.
    void refineWeekdays() {
        std::map<std::size_t, std::vector<double>> logsByWeekday;
        for (const DailyNeed& need : usual_)
            logsByWeekday[weekdayOf(need.day)].push_back(std::log(need.cu / trend_.levelCuAt(need.day)));
        busyWeekdays_ = static_cast<int>(logsByWeekday.size());
        for (const auto& [weekday, effect] : shrunkMeansOf(logsByWeekday))
            trend_.weekdayFactors[weekday] = std::exp(effect);
        const double busiest = std::ranges::max(trend_.weekdayFactors);
        for (double& factor : trend_.weekdayFactors)
            factor /= busiest;
    }

    void measureNoise() {
        constexpr double kMostCorrelation = 0.8;
        constexpr double kLeastOdds = 0.2;
        const auto count = static_cast<double>(usual_.size());
        const double freedom = std::max(1.0, count - busyWeekdays_ - (trend_.compound.jumpX ? 2 : 1));
        double squares = std::numeric_limits<double>::min();
        double linearSquares = squares;
        double products = 0;
        double last = 0;
        for (const DailyNeed& need : usual_) {
            const double residual = residualOf(need);
            const double onLineCu = trend_.linear.at(trend_.xOf(need.day)) * trend_.factorOf(need.day);
            const double offLine = 2 * (need.cu - onLineCu) / (need.cu + std::abs(onLineCu));
            squares += residual * residual;
            linearSquares += offLine * offLine;
            products += residual * std::exchange(last, residual);
            trend_.residuals.push_back(residual * std::sqrt(count / freedom));
        }
        const double correlation = std::clamp(products / squares, 0.0, kMostCorrelation);
        trend_.noise = std::sqrt(squares / freedom * (1 + correlation) / (1 - correlation));
        // Two months seldom tell the two apart, and growth may change its kind, so neither is ever ruled out.
        const double odds = 1 / (1 + std::pow(squares / linearSquares, freedom / 2));
        trend_.compoundOdds = std::clamp(odds, kLeastOdds, 1 - kLeastOdds);
    }

    void findPeaks() {
        constexpr std::chrono::days kShortestMonth{27};
        constexpr std::chrono::days kLongestMonth{32};
        std::vector<MonthlyPeak> peaks;
        for (const DailyNeed& need : days_) {
            const double levelCu = trend_.levelCuAt(need.day);
            const double excessCu = need.cu - levelCu * trend_.factorOf(need.day);
            if (excessCu > std::expm1(widestUsual_) * levelCu)
                peaks.push_back({.day = need.day, .excessCu = excessCu, .levelCu = levelCu});
        }
        for (const MonthlyPeak& peak : peaks) {
            const auto isMonthApart = [&](const MonthlyPeak& other) {
                const std::chrono::days apart = std::chrono::abs(other.day - peak.day);
                const bool isAlike = other.excessCu < 3 * peak.excessCu && peak.excessCu < 3 * other.excessCu;
                return isAlike && apart >= kShortestMonth && apart <= kLongestMonth;
            };
            const bool isMonthly = std::ranges::any_of(peaks, isMonthApart);
            (isMonthly ? trend_.monthlyPeakDays : trend_.oneOffs).push_back(peak.day);
            if (isMonthly && peak.dayAfterMonths(1) > trend_.origin)
                trend_.monthlyPeaks.push_back(peak);
        }
    }

    std::span<const DailyNeed> days_;
    Trend trend_;
    /// The busy days that the lines are fitted to.
    std::vector<DailyNeed> usual_;
    double widestUsual_ = 0;
    int busyWeekdays_ = 0;
};

} // namespace

Day MonthlyPeak::dayAfterMonths(int months) const {
    constexpr int kLastCountedFromStart = 20;
    const QDate date = dateOf(day);
    const QDate later = date.addMonths(months);
    if (date.day() <= kLastCountedFromStart)
        return dayOf(later);
    return dayOf(QDate(later.year(), later.month(), later.daysInMonth()).addDays(date.day() - date.daysInMonth()));
}

std::optional<Trend> Trend::of(std::span<const DailyNeed> days) {
    constexpr std::size_t kFewestDays = 14;
    if (days.size() < kFewestDays || days.back().day - days.front().day + std::chrono::days(1) < kShortestTrend)
        return std::nullopt;
    return TrendFinder(days).find();
}

double Trend::growthPctPerMonth() const {
    const double byShare = std::expm1(compound.slope * kDaysPerMonth);
    const double byAmount = linear.slope * kDaysPerMonth / levelCuAt(origin);
    return 100 * std::lerp(byAmount, byShare, compoundOdds);
}

bool Trend::isSloped() const {
    constexpr double kLeastStandardErrors = 2.8;
    constexpr double kLeastPctPerMonth = 0.5;
    return std::abs(compound.slope) > kLeastStandardErrors * noise / std::sqrt(compound.spreadOfX) &&
           std::abs(growthPctPerMonth()) >= kLeastPctPerMonth;
}

std::optional<Day> Trend::jumpDay() const {
    return compound.jumpX.transform([this](double x) { return origin + std::chrono::days(std::lround(x)); });
}

double Trend::jumpFactor() const {
    if (!compound.jumpX)
        return 1;
    const double x = *compound.jumpX;
    return std::exp(compound.at(x) - compound.at(x - 1) - compound.slope);
}

} // namespace headroom
