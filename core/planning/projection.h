#pragma once

#include "core/planning/load_forecast.h"

namespace headroom {

enum class Remedy : std::uint8_t { Wait, ScaleUp, ScaleUpTwice, Pause, PaidOverage };

inline constexpr std::array kRemedies{Remedy::Wait, Remedy::ScaleUp, Remedy::ScaleUpTwice, Remedy::Pause,
                                      Remedy::PaidOverage};

/// How many times its size a remedy makes the capacity.
constexpr double sizeFactorOf(Remedy remedy) {
    switch (remedy) {
    case Remedy::ScaleUp: return 2;
    case Remedy::ScaleUpTwice: return 4;
    default: return 1;
    }
}

/// What a projection takes to happen.
struct Assumptions {
    Remedy remedy = Remedy::Wait;
    LoadForecast::NewWork work = LoadForecast::NewWork::None;
    /// One of the forecast's ways in which the booked work runs out.
    std::size_t way = 0;
    /// A background job that lands now.
    double jobCuMs = 0;
};

/// Plays a forecast forward, a window at a time.
class Projection {
public:
    Projection(const LoadForecast& forecast, const Assumptions& assumptions);

    Timepoints played() const { return played_; }
    /// Whether what is booked now has run out, and nothing is owed.
    bool hasSettled() const { return played_ >= kTimepointsPerDay && account_.debtCuMs == 0; }
    /// Valid until the next call.
    const Window& next();

private:
    const LoadForecast& forecast_;
    Assumptions assumptions_;
    DebtAccount account_;
    Window window_;
    Timepoints played_{};
};

/// Plays the first `length` of a projection.
void project(const LoadForecast& forecast, const Assumptions& assumptions, Timepoints length,
             const std::function<void(const Window&)>& visit);

/// Whether a line is over 100% at the timepoint itself.
bool isThrottling(const LoadForecast& forecast);

/// The largest background job that could land now without throttling anyone.
struct Room {
    double nothingNewCuMs = 0;
    /// Unknown without a usual day.
    double usualLoadCuMs = kUnknown;

    /// The safer of the two.
    double largestJobCuMs() const { return std::min(nothingNewCuMs, knownOr(usualLoadCuMs, nothingNewCuMs)); }
};

Room roomIn(const LoadForecast& forecast, const std::stop_token& stop = {});

} // namespace headroom
