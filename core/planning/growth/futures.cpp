#include "core/planning/growth/futures.h"

#include <random>

namespace headroom {
namespace {

constexpr std::size_t kFutures = 400;
constexpr auto kDaysAhead = static_cast<std::size_t>(kForecastHorizon.count());

/// The lowest twentieth's end, the median, and the highest twentieth's start.
template <class Value>
std::array<Value, 3> spreadOf(std::vector<Value> values) {
    std::ranges::sort(values);
    const std::size_t tail = values.size() / 20;
    return {values[tail], values[values.size() / 2], values[values.size() - 1 - tail]};
}

class FutureMaker {
public:
    explicit FutureMaker(const Trend& trend) : trend_(trend), peaksByDay_(kDaysAhead) {
        for (const MonthlyPeak& peak : trend.monthlyPeaks) {
            for (int months = 1; trend.xOf(peak.dayAfterMonths(months)) <= kDaysAhead; ++months)
                peaksByDay_.at(static_cast<std::size_t>(trend.xOf(peak.dayAfterMonths(months))) - 1) = &peak;
        }
        double squares = 0;
        for (const double residual : trend.residuals)
            squares += residual * residual;
        constexpr double kBlurShare = 0.3;
        blur_ = kBlurShare * std::sqrt(squares / static_cast<double>(trend.residuals.size()));
    }

    std::vector<float> next() {
        const bool isCompound = std::bernoulli_distribution(trend_.compoundOdds)(random_);
        const bool doPeaksGrow = std::bernoulli_distribution()(random_);
        const LineFit line = drawLine(isCompound);
        std::uniform_int_distribution<std::size_t> anyResidual(0, trend_.residuals.size() - 1);
        std::vector<float> needsCu(kDaysAhead);
        for (std::size_t ahead = 0; ahead < kDaysAhead; ++ahead) {
            const Day day = trend_.origin + std::chrono::days(ahead + 1);
            const double y = line.at(trend_.xOf(day));
            const double levelCu = isCompound ? std::exp(y) : std::max(0.0, y);
            const double noise = trend_.residuals[anyResidual(random_)] + blur_ * normal_(random_);
            double cu = levelCu * trend_.factorOf(day) * std::exp(noise);
            if (const MonthlyPeak* peak = peaksByDay_[ahead])
                cu += peak->excessCu * (doPeaksGrow ? levelCu / peak->levelCu : 1);
            needsCu[ahead] = static_cast<float>(std::min<double>(cu, std::numeric_limits<float>::max()));
        }
        return needsCu;
    }

private:
    LineFit drawLine(bool isCompound) {
        // The weekdays' factors and the noise itself are estimates too.
        constexpr double kWidening = 1.3;
        LineFit line = isCompound ? trend_.compound : trend_.linear;
        const double noise = kWidening * trend_.noise * (isCompound ? 1 : line.after.y);
        line.after.y += noise / std::sqrt(line.after.count) * normal_(random_);
        line.slope = trend_.isSloped() ? line.slope + noise / std::sqrt(line.spreadOfX) * normal_(random_) : 0;
        return line;
    }

    const Trend& trend_;
    std::vector<const MonthlyPeak*> peaksByDay_;
    /// Keeps the worst day so far from being the worst that can come.
    double blur_ = 0;
    std::mt19937_64 random_{1}; // NOLINT(bugprone-random-generator-seed): asking twice must give the same date
    std::normal_distribution<double> normal_;
};

} // namespace

Futures::Futures(const Trend& trend) : first_(trend.origin + std::chrono::days(1)) {
    FutureMaker maker(trend);
    needsCu_.reserve(kFutures);
    for (std::size_t future = 0; future < kFutures; ++future)
        needsCu_.push_back(maker.next());
}

DayRange Futures::firstDayOver(double baseCu) const {
    std::vector<std::ptrdiff_t> daysAhead;
    daysAhead.reserve(needsCu_.size());
    for (const std::vector<float>& needs : needsCu_)
        daysAhead.push_back(std::ranges::find_if(needs, [&](double cu) { return cu > baseCu; }) - needs.begin());
    const auto dayAt = [this](std::ptrdiff_t ahead) {
        return ahead < kForecastHorizon.count() ? std::optional(first_ + std::chrono::days(ahead)) : std::nullopt;
    };
    const auto [earliest, likely, latest] = spreadOf(std::move(daysAhead));
    return {.earliest = dayAt(earliest), .likely = dayAt(likely), .latest = dayAt(latest)};
}

std::vector<WeekAhead> Futures::weeks() const {
    std::vector<WeekAhead> weeks;
    for (std::size_t ahead = 0; ahead + kDaysInWeek <= kDaysAhead; ahead += kDaysInWeek) {
        std::vector<float> peaksCu;
        peaksCu.reserve(needsCu_.size());
        for (const std::vector<float>& needs : needsCu_)
            peaksCu.push_back(std::ranges::max(std::span(needs).subspan(ahead, kDaysInWeek)));
        const auto [low, likely, high] = spreadOf(std::move(peaksCu));
        weeks.push_back({.first = first_ + std::chrono::days(ahead), .lowCu = low, .likelyCu = likely, .highCu = high});
    }
    return weeks;
}

} // namespace headroom
