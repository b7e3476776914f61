#include "core/output/safe_file.h"
#include "core/simulation/simulator.h"
#include "tests/bench/columns.h"
#include "tests/bench/generator.h"
#include "tests/bench/parts.h"
#include "tests/support/direct_import.h"

#include <QFileInfo>
#include <QJsonDocument>

#include <print>

namespace headroom::bench {
namespace {

/// Simulated load that is stored as if recorded. The first capacity has 5 million operations a year, the others 1.
void makeStore(const QString& path, int capacities, int days) {
    Store store(path);
    test::importDirectly(store, [&](EventWriter& writer) {
        for (int place = 0; place < capacities; ++place) {
            simulate(scenarioOf(busyScenario(days, (place == 0 ? 5e6 : 1e6) / 365)),
                     [&](CapacityEvents&& events, double) {
                         events.capacity.id = place == 0 ? kCapacityId : std::to_string(place);
                         events.capacity.name = place == 0 ? "production" : "team-" + events.capacity.id;
                         events.capacity.simulated = false;
                         writer.add(EventBatch(std::move(events)));
                     });
        }
    });
}

} // namespace

void benchViewer(int days) {
    writeEvents("input", Shape::JsonLines, {.days = days, .seed = 4});
    const Cost first = measure(headroom("import input --db year.db"));
    const qint64 storeBytes = QFileInfo("year.db").size();
    const Cost again = measure(headroom("import input --db year.db"));
    std::println("\nImporting takes {}, and importing again {}. The store takes {} bytes a window.",
                 qPrintable(first.text()), qPrintable(again.text()), storeBytes / (days * 2880LL));

    const auto starts = race({self("--frames year.db --only-start"), self("--plain year.db --only-start")}, 5);
    Columns frames;
    frames.addLines(measure(self("--frames year.db")).output);
    frames.addLines(measure(QStringList{"env", "QT_SCALE_FACTOR=2"} + self("--frames year.db")).output);
    Columns plain;
    plain.addLines(measure(self("--plain year.db")).output);
    const QString pan = "Pan over everything";
    printHeading({"Work", "Headroom", "Plain viewer", "Ratio"});
    printRow({"Start to the painted dashboard", starts[0].text(), starts[1].text(),
              ratioText(starts[1].seconds, starts[0].seconds)});
    for (const auto& [work, look] : {std::pair("A frame of the whole year", "Areas"),
                                     std::pair("The same, if the viewer fills no areas", "Lines")})
        printRow({work, QString("%1 ms").arg(frames.number(pan, 1)), QString("%1 ms").arg(plain.number(look, 1)),
                  ratioText(plain.number(look, 1), frames.number(pan, 1))});
    frames.print({"Median ms (95th percentile)", "Scale 1", "Scale 2"});
}

void benchGrowth(int days) {
    writeScenario("week.json", 7, 100'000 / 7.0);
    Columns frames;
    Columns window;
    Columns commands;
    for (const auto& [capacities, length] : {std::pair(1, 1), std::pair(1, days), std::pair(5, 2 * days)}) {
        const QString store = QString("%1-%2.db").arg(capacities).arg(length);
        makeStore(store, capacities, length);
        for (const QString command : {"summary", "timepoint --at 2025-01-01T23:00:00Z", "incidents", "top --by item",
                                      "chart --out chart.png", "report --out report.pdf", "series --format csv",
                                      "replay --sku F32 --format csv", "rightsize", "recover"}) {
            commands.add('`' + command.section(" --at", 0, 0).section(" --out", 0, 0) + '`',
                         race({headroom(command + " --capacity production --db " + store)}, 2).front().text());
        }
        frames.add("Start, of the best of five",
                   race({self("--frames " + store + " --only-start")}, 5).front().msText());
        frames.addLines(measure(self("--frames " + store)).output);
        writeEvents("next.jsonl", Shape::JsonLines, {.firstDay = length, .mostEvents = 120});
        const Cost features = measure(self("--features " + store));
        window.addLines(features.output);
        window.add("Peak memory, in MB", QString::number(features.megabytes, 'f', 0));
        writeEvents("next.jsonl", Shape::JsonLines, {.firstDay = length + 1, .mostEvents = 120});
        commands.add("`import` of one more hour", measure(headroom("import next.jsonl --db " + store)).text());
        QFile::remove(store);
    }
    const QStringList sizes{"A day", "A year", "5 x 2 years"};
    frames.print(QStringList{"Median ms (95th percentile)"} + sizes);
    window.print(QStringList{"Once, in ms (longest stall)"} + sizes);
    commands.print(QStringList{"Command"} + sizes);

    printHeading({"`simulate`, stored and committed", "Cost"});
    for (const int months : {1, 10}) {
        const int length = std::max(1, months * days / 12);
        writeScenario("months.json", length, 12e6 / 365);
        printRow({QString("%1 days of 1 million operations a month").arg(length),
                  race({headroom("simulate months.json --db fresh.db")}, 2).front().text()});
    }
}

} // namespace headroom::bench
