#include "core/analysis/median.h"
#include "core/results/money/forecast_results.h"
#include "core/simulation/simulator.h"
#include "tests/support/tenant_case.h"
#include <random>
#include <ranges>

using namespace headroom;
using namespace headroom::test;

/// The forecast, against what the simulator then really does.
class ForecastTest : public QObject {
    Q_OBJECT

    enum class Shape : std::uint8_t { Flat, Linear, Compound, Step, MonthEnd, NightlyPauses };

    static constexpr int kKnownDays = 60;
    static constexpr int kAllDays = 240;

    /// An F16 with daily jobs and weekday queries. Its level, growth, mix and noise are drawn from the seed, so that
    /// growing load outgrows it about 60 days after the known ones.
    class Growing {
    public:
        Growing(Shape shape, unsigned seed) : shape_(shape), random_(seed * 6 + std::to_underlying(shape)) {
            scenario_ = scenarioOn("F16", QByteArray::number(kAllDays) + 'd',
                                   "'jobs': [{'item': 'Load', 'cuSeconds': 1}, {'item': 'Report', 'type': "
                                   "'interactive', 'cuSeconds': 1}]");
            const Job job = scenario_.jobs.front();
            const Job query = scenario_.jobs.back();
            scenario_.jobs.clear();
            const double queryShare = between(0.2, 0.6);
            const double noise = between(0.02, 0.1);
            for (int day = 0; day < kAllDays; ++day) {
                const double cu = 16 * levelOn(day) * (1 + noise * between(-1, 1));
                const bool isWeekday = day % 7 < 5;
                for (const int hours : {7, 8})
                    add(job, day, std::chrono::hours(hours),
                        43200 * cu * (1 - queryShare) * (isWeekday ? 1 : 0.7) * between(0.95, 1.05));
                for (int minutes = 9 * 60; isWeekday && minutes < 17 * 60; minutes += 60)
                    add(query, day, std::chrono::minutes(minutes), 3600 * cu * queryShare * between(0.9, 1.1));
                addSpecial(job, day);
            }
        }

        const Scenario& scenario() const { return scenario_; }

    private:
        double between(double low, double high) {
            return low + (high - low) * static_cast<double>(random_()) / 4294967296.0;
        }

        /// The share of the F16 that a weekday needs.
        double levelOn(int day) const {
            const double end = shape_ == Shape::MonthEnd ? 0.72 : 0.9;
            switch (shape_) {
            case Shape::Flat: return start_;
            case Shape::Compound: return start_ * std::pow(end / start_, day / 120.0);
            case Shape::Step: return start_ + (end - start_ - 0.12) * day / 120 + (day >= specialDay_ ? 0.12 : 0);
            default: return start_ + (end - start_) * day / 120;
            }
        }

        void add(Job job, int day, Milliseconds time, double cuS) {
            job.at = std::chrono::days(day) + time;
            job.operation.costCuMs = 1000 * cuS;
            if (isInteractive(job.operation.activity.kind))
                job.operation.smoothing = 1h;
            scenario_.jobs.push_back(job);
        }

        void addSpecial(const Job& job, int day) {
            const QDate date = QDate(2026, 3, 2).addDays(day);
            if (shape_ == Shape::MonthEnd && date.daysInMonth() - date.day() < 3)
                add(job, day, 6h, 0.25 * 16 * 86400);
            if (shape_ != Shape::MonthEnd && shape_ != Shape::Step && day == specialDay_)
                add(job, day, 6h, 0.4 * 16 * 86400); // A one-off.
            if (shape_ != Shape::NightlyPauses)
                return;
            scenario_.actions.push_back({.at = std::chrono::days(day) + 5h, .kind = Action::Kind::Resume, .sku = {}});
            scenario_.actions.push_back({.at = std::chrono::days(day) + 20h, .kind = Action::Kind::Pause, .sku = {}});
        }

        Shape shape_;
        std::mt19937 random_;
        double start_ = between(0.3, 0.6);
        int specialDay_ = static_cast<int>(between(15, 45));
        Scenario scenario_;
    };

    static GrowthForecast forecastOf(Scenario scenario, int knownDays = kKnownDays) {
        scenario.duration = std::chrono::days(knownDays);
        CapturedRun run = TenantCase::capture(scenario, "a");
        run.loseWindows({hour(500), hour(530)});
        TenantCase tenant;
        tenant.add(run);
        return GrowthForecast::of(tenant.history(), kPlausibleTime, QTimeZone::utc());
    }

    static std::optional<Day> firstThrottlingOf(const Scenario& scenario) {
        std::optional<Day> first;
        std::stop_source found;
        try {
            const auto note = [&](const SeriesRow& row) {
                if (isThrottled(row.stage) && found.request_stop())
                    first = dayOf(row.window.start);
            };
            simulateWindows(scenario, days(kKnownDays, kAllDays), note, found.get_token());
        } catch (const Cancelled&) {
            return first;
        }
        return first;
    }

    /// The manual's figures take more of them.
    static auto seeds() {
        const auto count = static_cast<unsigned>(qEnvironmentVariableIntValue("HEADROOM_SEEDS"));
        const auto first = static_cast<unsigned>(qEnvironmentVariableIntValue("HEADROOM_FIRST_SEED"));
        return std::views::iota(first, first + std::max(3U, count));
    }

private slots:
    void theTrueDateIsInTheRange() {
        int runs = 0;
        int hits = 0;
        std::vector<double> allErrors;
        for (const Shape shape : {Shape::Linear, Shape::Compound, Shape::Step, Shape::MonthEnd, Shape::NightlyPauses}) {
            std::vector<double> errors;
            std::vector<double> horizons;
            std::vector<double> widths;
            int inRange = 0;
            for (const unsigned seed : seeds()) {
                const Growing load(shape, seed);
                const DayRange told = forecastOf(load.scenario()).throttlesFrom;
                const Day truth = firstThrottlingOf(load.scenario()).value();
                const Day never = truth + kForecastHorizon;
                inRange += told.earliest.value_or(never) <= truth && truth <= told.latest.value_or(never) ? 1 : 0;
                errors.push_back(static_cast<double>(std::chrono::abs(told.likely.value_or(never) - truth).count()));
                horizons.push_back(static_cast<double>((truth - dayOf(hour(24 * kKnownDays))).count()));
                widths.push_back(
                    static_cast<double>((told.latest.value_or(never) - told.earliest.value_or(truth)).count()));
            }
            qInfo("Shape %d: %d of %zu in range; medians in days: error %.1f, horizon %.1f, width %.1f",
                  std::to_underlying(shape), inRange, errors.size(), medianOf(errors), medianOf(horizons),
                  medianOf(widths));
            runs += static_cast<int>(errors.size());
            hits += inRange;
            allErrors.append_range(errors);
        }
        QVERIFY(hits >= 0.8 * runs);
        QVERIFY(medianOf(allErrors) < 14);
    }

    void flatLoadRaisesNoDate() {
        int dates = 0;
        for (const unsigned seed : seeds())
            dates += forecastOf(Growing(Shape::Flat, seed).scenario()).throttlesFrom.earliest ? 1 : 0;
        qInfo("Flat: %d of %zu raised a date", dates, static_cast<std::size_t>(seeds().size()));
        QVERIFY(dates < 0.05 * static_cast<double>(seeds().size()));
    }

    void saysWhatGrowsAndWhenTheNextSizeRunsOut() {
        // 4 CU, and 0.1 CU more each day: F16 is passed on day 121, and F32 on day 281.
        Scenario scenario = scenarioOn(
            "F16", "60d",
            "'jobs': [{'item': 'Steady', 'cuSeconds': 345600, 'every': '1d'}, {'item': 'Grower', 'cuSeconds': 1}]");
        for (int day = 1; day < kKnownDays; ++day) {
            Job job = scenario.jobs.at(1);
            job.at = std::chrono::days(day);
            job.operation.costCuMs = 8640e3 * day;
            scenario.jobs.push_back(job);
        }
        const GrowthForecast forecast = forecastOf(scenario);
        VERIFY_NEAR((forecast.throttlesFrom.likely.value() - dayOf(nth(0))).count(), 121, 4);
        VERIFY_NEAR((forecast.onNextSize.likely.value() - dayOf(nth(0))).count(), 281, 15);
        VERIFY_HAS(forecastConclusion(forecast, QTimeZone::utc()).fullText(), "Grew most: Grower");
    }

    void aStepAloneIsNoGrowth() {
        const GrowthForecast forecast =
            forecastOf(scenarioOn("F16", "60d",
                                  "'jobs': [{'cuSeconds': 500000, 'every': '1d', 'spread': 0.1}, {'cuSeconds': 300000, "
                                  "'at': '33d', 'every': '1d', 'spread': 0.1}]"));
        QCOMPARE(forecast.finding, GrowthForecast::Finding::NoTrend);
        VERIFY_HAS(forecastConclusion(forecast, QTimeZone::utc()).fullText(), "around Sat 4 Apr 2026");
    }

    void saysWhenThereIsTooLittleOrItIsTooLate() {
        const Scenario tight =
            scenarioOn("F2", "60d", "'throttling': false, 'jobs': [{'cuSeconds': 180000, 'every': '1d'}]");
        VERIFY_HAS(forecastConclusion(forecastOf(tight, 14), QTimeZone::utc()).headline,
                   "too little history for a forecast: 14 whole days");
        QCOMPARE(forecastOf(tight, 30).throttlesFrom.likely, dayOf(hour(24 * 30)));

        const Scenario outage = scenarioOn(
            "F2", "60d", "'jobs': [{'cuSeconds': 80000, 'every': '1d'}, {'cuSeconds': 300000, 'at': '29d20h'}]");
        VERIFY_HAS(forecastConclusion(forecastOf(outage, 30), QTimeZone::utc()).headline,
                   "throttling when its data ends");

        const Scenario jumped = scenarioOn("F2", "60d",
                                           "'throttling': false, 'jobs': [{'cuSeconds': 80000, 'every': '1d', "
                                           "'spread': 0.1}, {'cuSeconds': 150000, 'at': '27d', 'every': '1d'}]");
        QCOMPARE(forecastOf(jumped, 30).finding, GrowthForecast::Finding::TooSmallAlready);
    }
};

QTEST_GUILESS_MAIN(ForecastTest)
#include "forecast_test.moc"
