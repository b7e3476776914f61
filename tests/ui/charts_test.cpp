#include "core/history/incident_analysis.h"
#include "core/import/run_importer.h"
#include "core/model/format.h"
#include "core/model/time_zones.h"
#include "core/results/timepoint_results.h"
#include "tests/support/fixture.h"
#include "ui/charts/analysis_figures.h"
#include "ui/charts/axis_ticks.h"
#include "ui/charts/chart_view.h"
#include "ui/charts/picture.h"
#include "ui/charts/timeline_figure.h"
#include "ui/models/table_model.h"
#include "ui/report/report.h"
#include "ui/widgets/comparison_view.h"

#include <QAbstractItemModelTester>
#include <QScreen>

#include <random>
#include <set>

using namespace headroom;
using namespace headroom::test;

namespace {

QString labelsOf(const std::vector<Tick>& ticks) {
    QStringList labels;
    for (const Tick& tick : ticks)
        labels << tick.label;
    return labels.join('|');
}

TimeRange utcRange(const char* start, std::chrono::hours length) {
    const Timepoint from = timepointOf(parseTime(start).value());
    return {from, from + std::chrono::floor<Timepoints>(length)};
}

/// The height of a colour in each pixel column of an image.
std::vector<int> heightsOf(const QImage& image, const QColor& color) {
    std::vector<int> heights;
    for (int x = 100; x < image.width() - 100; ++x) {
        int& height = heights.emplace_back();
        for (int y = 140; y < image.height(); ++y)
            height += image.pixel(x, y) == color.rgb() ? 1 : 0;
    }
    return heights;
}

/// Compares the pixels of a utilization chart with the windows in it, from the window `first` on. 0% is a lost window.
void checkDrawing(const History& history, std::span<const int> pct, int first, int width) {
    const auto count = static_cast<int>(pct.size());
    ChartView chart;
    chart.resize(width, 400);
    chart.show();
    const Frame frame = makeFrame(history, {nth(first), nth(first + count)}, chart.dataWidth());
    chart.setFigure(timelineFigure(frame, {}, std::array{TimelinePane::Utilization}));
    const QImage image = chart.grab().toImage();
    const QRect pane = chart.paneRect(0);
    const auto heightAt = [&](int x) {
        int y = pane.top();
        while (y <= pane.bottom() && image.pixel(x, y) != Colors::light().background.rgb())
            ++y;
        return pane.bottom() + 1 - y;
    };
    // A column is at most 3 pixels wide, and a wide one leaves a pixel free.
    const int reach = 1 + 3 * count / chart.dataWidth();
    std::map<int, std::set<int>> heights;
    for (int window = 0; window < count; ++window) {
        const auto x = static_cast<int>(chart.timeScale().centre(nth(first + window)));
        const auto around = pct.subspan(std::max(0, window - reach))
                                .first(std::min(count, window + reach + 1) - std::max(0, window - reach));
        if (pct[window] == 80)
            heights[80].insert(std::max({heightAt(x - 1), heightAt(x), heightAt(x + 1)}));
        else if (std::ranges::count(around, pct[window]) == std::ssize(around))
            heights[pct[window]].insert(heightAt(std::min(x, pane.right())));
    }
    QVERIFY(heights[0].empty() || heights[0] == std::set{0});
    QCOMPARE(heights[20].size(), 1);
    QCOMPARE(heights[80].size(), 1);
    VERIFY_NEAR(*heights[80].begin(), 4.0 * *heights[20].begin(), 4);
}

} // namespace

class ChartsTest : public QObject {
    Q_OBJECT

private slots:
    void ticksFollowTheZoneThroughDaylightSaving() {
        const QTimeZone berlin("Europe/Berlin");
        QCOMPARE(labelsOf(timeTicks(utcRange("2026-03-28T23:00Z", 4h), berlin, 4)),
                 "Sun 29 Mar|01:00|03:00|04:00|05:00");
        QCOMPARE(labelsOf(timeTicks(utcRange("2026-10-24T23:00Z", 3h), berlin, 3)), "01:00|02:00|02:00|03:00");
        const auto days = timeTicks(utcRange("2026-03-28T12:00Z", 48h), berlin, 2);
        QCOMPARE(days.at(1).position - days.at(0).position, 23.0 * 120);
        QCOMPARE(labelsOf(timeTicks(utcRange("2026-03-02T12:00Z", 18h), timeZoneNamed("Asia/Kathmandu"), 3)),
                 "18:00|Tue 3 Mar|06:00");
    }

    void aChartsEdgesHaveTheThemesColour() {
        for (const Colors& colors : {Colors::light(), Colors::dark()}) {
            ChartView chart;
            chart.resize(601, 301);
            chart.show();
            Look look;
            look.colors = colors;
            chart.setFigure({look, {}});
            const QImage image = chart.grab().toImage();
            const QRect all = image.rect();
            for (const QPoint corner : {all.topLeft(), all.topRight(), all.bottomLeft(), all.bottomRight()})
                QCOMPARE(image.pixelColor(corner), colors.surface);
        }
    }

    void aFaultFadesTheChartOnScreen() {
        ViewState view;
        ComparisonView comparison(view, "Run");
        comparison.resize(600, 500);
        comparison.show();
        Look look;
        look.colors = Colors::dark(); // On a light window, so that fading shows in any pixel.
        comparison.setContents({.conclusion = {.headline = "A run."}, .figure = Figure{look, {}}});
        const auto shownLightness = [&] {
            QApplication::processEvents();
            const QImage image = comparison.screen()->grabWindow(comparison.winId()).toImage();
            return image.pixelColor(image.width() / 2, image.height() - 5).lightness();
        };
        QTRY_COMPARE(shownLightness(), look.colors.surface.lightness());
        comparison.showFault("A fault.");
        QTRY_VERIFY_WITH_TIMEOUT(shownLightness() > 128, 1000);
    }

    void numbersNeverUseENotation() {
        QCOMPARE(labelsOf(valueTicks(0, 4e7, false, 2, "%")), "0%|20M%|40M%");
        QCOMPARE(labelsOf(valueTicks(1, 3e5, true, 3, "%")), "1%|100%|10,000%");
        QCOMPARE(format::percent(0.0000651), "0.000065%");
        QCOMPARE(format::percent(100.04), "100.04%");
    }

    void onePeakAndOneGapShowInAMonth() {
        Fixture fixture;
        QByteArray lines;
        for (int window = 0; window < 86'400; window += 15) {
            if (window < 60'000 || window > 63'000)
                lines += summaryLine(window, window == 30'000 ? 95 : 20);
        }
        fixture.import(lines);
        const History history = fixture.history();
        const QSize size(1000, 600);
        const Picture picture =
            allCharts().at(1).make(history, {.range = history.capacity().span, .width = size.width()}, {});
        const auto heights = heightsOf(renderImage(picture, size), Colors::light().background);
        const int usual = heights.front();
        VERIFY_NEAR(1.0 * std::ranges::max(heights) / usual, 95.0 / 20, 0.2);
        VERIFY_NEAR(static_cast<double>(std::ranges::count(heights, 0)), 3000.0 / 86'400 * dataWidthIn(size.width()),
                    3);
        QVERIFY(std::ranges::count_if(heights, [&](int height) { return height > 2 * usual; }) <= 2);
    }

    void whatIsDrawnKeepsEveryPeakAndGap() {
        for (unsigned seed = 1; seed <= 4; ++seed) {
            std::mt19937 random(seed);
            // Windows are at 20%, but for a few peaks of 80% and stretches that are lost.
            std::vector<int> pct(30'000, 20);
            for (int feature = 0; feature < 6; ++feature) {
                pct[random() % pct.size()] = 80;
                std::fill_n(pct.begin() + 1 + static_cast<int>(random() % 29'000), 1 + random() % 600, 0);
            }
            QByteArray lines;
            for (int window = 0; const int each : pct)
                lines += each > 0 ? summaryLine(window++, each) : (++window, QByteArray());
            Fixture fixture;
            fixture.import(lines);
            const History history = fixture.history();
            for (int length = 29'000; length > 10; length /= 3) {
                const auto peak = std::ranges::find(pct, 80) - pct.begin();
                const int first = std::clamp(static_cast<int>(peak - random() % length), 0, 30'000 - length);
                checkDrawing(history, std::span(pct).subspan(first, length), first,
                             700 + static_cast<int>(random() % 900));
            }
        }
    }

    void theReportAgreesWithTheTimelineAndNamesNoUsers() {
        Fixture fixture;
        storeRuns(fixture.store, std::span<const Scenario>(demoScenarios()).first(1));
        const History history = fixture.history();
        const TimeRange range = utcRange("2026-03-16T07:10Z", 200h);
        double usedCuS = 0;
        double debtCuMs = 0;
        history.forEachRow(range, [&](const SeriesRow& row) {
            const Window& window = row.window;
            // The debt in a pause's bill was usage before.
            usedCuS += toCuS(window.usedCuMs - (row.isPauseSpike() ? debtCuMs : 0));
            debtCuMs = window.debtCuMs + window.addCuMs - window.burndownCuMs;
        });
        double stackedCuS = 0;
        const Figure stack = loadFigure(history, utcRange("2026-03-03T00:00Z", 24h), {}, 800);
        for (const Mark& mark : stack.panes.at(0).series.at(0).marks)
            stackedCuS += mark.high / 100 * 1920.0 * mark.range.length().count();
        VERIFY_NEAR(stackedCuS, history.aggregate(stack.range).usedCuMs / 1000, 5);
        for (const bool withUsers : {false, true}) {
            QString text;
            for (const auto& [heading, words, table, points] :
                 makeReport(history, range, {.withUsers = withUsers}).text.sections) {
                text += words + points.join(' ');
                for (std::size_t i = 0; table && i < table->rows * table->columns.size(); ++i)
                    text += displayText(table->cell(i % table->rows, i / table->rows), TableColumn::Kind::Text, {});
            }
            QCOMPARE(text.count("Of " + format::number(usedCuS) + " CU-seconds"), withUsers ? 3 : 2);
            QCOMPARE(text.contains("@example.com"), withUsers);
        }
    }

    void aReportGivesAnItemOneShareAndAnIncidentItsOwnPrice() {
        Fixture fixture;
        storeRuns(fixture.store, std::array{parseScenario(R"({"name": "t", "sku": "F2", "start": "2026-03-02T00:00:00Z",
            "duration": "3d", "jobs": [{"item": "Nightly", "cuSeconds": 86400, "every": "1d"},
            {"item": "Query", "type": "interactive", "cuSeconds": 7200, "at": "57h"}]})")});
        const History history = fixture.history();
        const TimeRange incident = framed(describeIncidents(history, kPlausibleTime).at(0).incident);
        for (const TimeRange range : {incident, history.capacity().span}) {
            QString text;
            int sharesOfQuery = 0;
            for (const auto& [heading, words, table, points] :
                 makeReport(history, range, {.withUsers = true}).text.sections) {
                text += words + points.join(' ');
                for (std::size_t row = 0; table && row < table->rows; ++row) {
                    if (table->cell(row, 0) == Value(QString("Query")))
                        sharesOfQuery += static_cast<int>(
                            std::ranges::count(table->columns, TableColumn::Kind::Share, &TableColumn::kind));
                }
            }
            QCOMPARE(sharesOfQuery, 1);
            // 120 windows of 30 CU-s too much are a CU-hour, at three times $0.18.
            QCOMPARE(text.contains("about $0.54"), range == incident);
            QVERIFY(range != incident || !text.contains("a month on top"));
        }
    }

    void theDrillDownGroupsByIdUnderTheLatestName() {
        Fixture fixture;
        const auto query = [](int window, const QString& name) {
            const QJsonObject data{{"capacityId", "cap-a"},
                                   {"itemId", "i1"},
                                   {"itemName", name},
                                   {"capacityUnitMs", 10'000},
                                   {"windowStartTime", isoOf(nth(window))},
                                   {"windowEndTime", isoOf(nth(window + 10))}};
            return eventLine("Operation", data, name);
        };
        fixture.import(query(0, "First") + query(1, "Second") + query(100, "Latest"));
        const History history = fixture.history();
        const Table grouped = groupedOperationTable(history, detailAt(history, nth(2)), Dimension::Item);
        QCOMPARE(grouped.rows, 1U);
        QVERIFY(grouped.cell(0, 0) == Value(QString("Latest")));
        QVERIFY(operationTable(history, detailAt(history, nth(2))).cell(1, 0) == Value(QString("Latest")));
    }

    void tablesSortFilterAndTotal() {
        Fixture fixture;
        fixture.import(sample("events.jsonl"));
        const History history = fixture.history();
        TableModel model;
        const QAbstractItemModelTester tester(&model);
        model.setTable(workloadTable(detailAt(history, history.capacity().span.start + Timepoints(12))),
                       QTimeZone::utc());
        QCOMPARE(model.totalText(2), "205.6");
        model.sort(2, Qt::AscendingOrder);
        QCOMPARE(model.index(0, 0).data(), "Warehouse");
        model.setFilter("background");
        QCOMPARE(model.rowCount(), 2);
        QCOMPARE(model.totalText(3), "50%");
    }
};

QTEST_MAIN(ChartsTest)
#include "charts_test.moc"
