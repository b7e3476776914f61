#include "ui/pages/plan/growth_page.h"

#include "core/results/money/forecast_results.h"
#include "ui/charts/growth_figure.h"
#include "ui/widgets/linked_chart.h"

namespace headroom {

GrowthPage::GrowthPage(Session& session)
    : Page(session), advice_(new Advice), chart_(new ChartView), read_(session.slowReader()) {
    chart_->setAccessibleName(tr("Forecast"));
    readOutDrawnValues(*chart_);
    setContent(cardOf({}, {advice_, chart_}, chart_));
}

void GrowthPage::refresh() {
    const TimeRange range = rangeToForecastOn(view().range(), view().recordedSpan());
    if (!key_.update(session(), range))
        return;
    advice_->expectNews();
    session().readHistory(
        read_,
        [range, zone = view().look().zone](const History& history, const std::stop_token& stop) {
            return GrowthForecast::of(history, range, zone, stop);
        },
        [this](const GrowthForecast& forecast) {
            advice_->say(forecastConclusion(forecast, view().look().zone));
            chart_->setFigure(growthFigure(forecast, view().look()));
        });
}

} // namespace headroom
