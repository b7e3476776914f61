#include "tests/bench/generator.h"

#include "core/model/events.h"
#include "core/model/format.h"
#include "core/output/event_lines.h"
#include "core/output/json_text.h"
#include "core/output/safe_file.h"
#include "core/simulation/ledger.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <random>

namespace headroom::bench {
namespace {

struct Cell {
    enum class Kind : std::uint8_t { Text, Number, Json };

    std::string_view name;
    std::string text;
    Kind kind = Kind::Text;
};
constexpr std::size_t kEnvelopeCells = 7;
constexpr std::array kCodes{"AS", "SQLDb", "RsRdlEngine", "SparkCore", "DMS", "DI", "lake", "Kusto"};

double toFourDecimals(double value) {
    return std::round(value * 1e4) / 1e4;
}

std::vector<WindowRecord> playLedger(const Period& period, std::mt19937& random) {
    Ledger ledger(timepointOf(Day(std::chrono::year(2025) / 1 / 1) + std::chrono::days(period.firstDay)), 64);
    std::exponential_distribution<double> cost;
    std::vector<WindowRecord> records;
    for (int t = 0; t < period.days * 2880 && records.size() < period.mostEvents; ++t) {
        const bool office = t % 2880 / 120 >= 8 && t % 2880 / 120 < 18 && t / 2880 % 7 < 5;
        for (std::size_t workload = 0; workload < kCodes.size(); ++workload) {
            if (t == 0 || random() % 120 == 0)
                ledger.book(ledger.lane(kCodes[workload], UsageKind::Background), cost(random) * 1.3e7,
                            kTimepointsPerDay);
            if (const double queryCuMs = cost(random) * (office ? 6e5 : 4e4); workload < 3 && random() % 2 == 0)
                ledger.book(ledger.lane(kCodes[workload], UsageKind::Interactive), queryCuMs, Timepoints(10));
        }
        const WindowRecord record = ledger.close();
        for (int copies = random() % 500 == 0 ? 2 : random() % 2000 == 0 ? 0 : 1; copies > 0; --copies)
            records.push_back(record);
    }
    return records;
}

std::vector<Cell> cellsOf(const WindowRecord& record) {
    const Window& w = record.window;
    const auto kusto = [](Instant time) { return format::iso(time).replace(10, 1, " ").replace(19, 1, ".0000000"); };
    const auto number = [](std::string_view name, double value) {
        Cell cell{name, {}, Cell::Kind::Number};
        appendNumber(cell.text, toFourDecimals(value));
        return cell;
    };
    Breakdown rounded;
    record.breakdown.forEach([&](Breakdown::Entry entry) {
        std::ranges::transform(entry.usage.values, entry.usage.values.begin(), toFourDecimals);
        rounded.add(entry.code, entry.usage);
    });
    const std::string capacity = kCapacityId;
    const std::string tenant = "7d1f0c52-93aa-4b0e-8c11-5e2f6a90b3d4";
    return {{"id", std::to_string(indexOf(w.start)) + "-7f4a-7c15-f39c-c0605cedc835"},
            {"specversion", "1.0"},
            {"source", tenant},
            {"time", kusto(w.start + kOneTimepoint).replace(10, 1, "T") + "+00:00"},
            {"subject", "/capacities/" + capacity},
            {"dataschemaversion", "1.0"},
            {"type", std::string(kSummaryEventType)},
            {"tenantId", tenant},
            {"capacityId", capacity},
            {"capacityName", "production"},
            {"capacitySku", "F64"},
            {"capacityRegion", "west europe"},
            {"windowStartTime", kusto(w.start)},
            {"windowEndTime", kusto(w.start + kOneTimepoint)},
            number("baseCapacityUnits", w.baseCu),
            number("capacityUnitMs", w.usedCuMs),
            number("interactiveDelayThresholdPercentage", w.linePct[0]),
            number("interactiveRejectionThresholdPercentage", w.linePct[1]),
            number("backgroundRejectionThresholdPercentage", w.linePct[2]),
            number("overageTotalCapacityUnitMs", w.debtCuMs),
            number("overageAddCapacityUnitMs", w.addCuMs),
            number("overageBurndownCapacityUnitMs", w.burndownCuMs),
            number("utilizationBackground", w.backgroundCuMs),
            number("utilizationInteractive", w.interactiveCuMs),
            number("utilizationBackgroundPreview", 0),
            number("utilizationInteractivePreview", 0),
            number("processedOverageCapacityUnitsMs", 0),
            {"capacityUnitUtilizationBreakdown", breakdownJson(rounded), Cell::Kind::Json},
            number("overageBillingLimitCapacityUnitsMs", 0)};
}

template <class Spell>
std::string joined(std::span<const Cell> cells, std::string_view separator, Spell spell) {
    std::string text;
    for (const Cell& cell : cells)
        text.append(&cell == cells.data() ? "" : separator).append(spell(cell));
    return text;
}

std::string jsonValueOf(const Cell& cell) {
    return cell.kind == Cell::Kind::Text ? '"' + cell.text + '"' : cell.text;
}

std::string jsonObjectOf(std::span<const Cell> cells) {
    return '{' +
           joined(cells, ",",
                  [](const Cell& cell) { return '"' + std::string(cell.name) + "\":" + jsonValueOf(cell); }) +
           '}';
}

std::string csvCellOf(const Cell& cell) {
    return cell.kind == Cell::Kind::Json
               ? '"' + QByteArray::fromStdString(cell.text).replace('"', "\"\"").toStdString() + '"'
               : cell.text;
}

std::string sheetRowOf(std::span<const Cell> cells, bool heading) {
    return "<row>" +
           joined(cells, "",
                  [&](const Cell& cell) {
                      if (cell.kind == Cell::Kind::Number && !heading)
                          return "<c><v>" + cell.text + "</v></c>";
                      return R"(<c t="inlineStr"><is><t>)" + (heading ? std::string(cell.name) : cell.text) +
                             "</t></is></c>";
                  }) +
           "</row>";
}

std::string rowOf(std::vector<Cell> cells, Shape shape, bool first) {
    if (shape == Shape::JsonLines || shape == Shape::JsonArray || shape == Shape::RawCsv) {
        Cell data{"data", jsonObjectOf(std::span(cells).subspan(kEnvelopeCells)), Cell::Kind::Json};
        cells.resize(kEnvelopeCells);
        cells.push_back(std::move(data));
    }
    switch (shape) {
    case Shape::JsonLines: return jsonObjectOf(cells) + '\n';
    case Shape::JsonArray: return (first ? "[" : ",\n") + jsonObjectOf(cells);
    case Shape::SheetXml:
        return (first ? "<worksheet><sheetData>" + sheetRowOf(cells, true) : "") + sheetRowOf(cells, false);
    case Shape::KustoReply: {
        const auto column = [](const Cell& cell) { return R"({"ColumnName":")" + std::string(cell.name) + "\"}"; };
        return (first ? R"([{"FrameType":"DataTable","TableKind":"PrimaryResult","Columns":[)" +
                            joined(cells, ",", column) + R"(],"Rows":[[)"
                      : ",[") +
               joined(cells, ",", jsonValueOf) + ']';
    }
    default:
        return (first ? joined(cells, ",", [](const Cell& cell) { return cell.name; }) + '\n' : "") +
               joined(cells, ",", csvCellOf) + '\n';
    }
}

} // namespace

void writeEvents(const QString& path, Shape shape, const Period& period) {
    std::mt19937 random(period.seed);
    std::vector<WindowRecord> records = playLedger(period, random);
    if (period.shuffled)
        std::ranges::shuffle(records, random);
    SafeFile file(path);
    for (const WindowRecord& record : records)
        file.write(rowOf(cellsOf(record), shape, &record == records.data()));
    file.write(shape == Shape::JsonArray    ? "]"
               : shape == Shape::KustoReply ? "]}]"
               : shape == Shape::SheetXml   ? "</sheetData></worksheet>"
                                            : "");
    file.commit();
}

QJsonObject busyScenario(int days, double operationsPerDay) {
    const double perHour = (operationsPerDay / 24 - 100) / 300;
    QJsonArray jobs;
    QJsonArray traffic;
    for (int item = 0; item < 400; ++item) {
        QJsonArray users;
        for (int user = 0; user < 10; ++user)
            users << QString("user%1@example.com").arg((item * 7 + user) % 200);
        QJsonObject load{{"item", QString("Item %1").arg(item)},
                         {"workspace", QString("Workspace %1").arg(item % 30)},
                         {"user", users},
                         {"workload", kCodes.at(static_cast<std::size_t>(item < 100 ? item % 8 : item % 3))},
                         {"spread", 0.9}};
        load["cuSeconds"] = item < 100 ? 900 : 270 / perHour;
        load[item < 100 ? "every" : "perHour"] = item < 100 ? QJsonValue("1h") : QJsonValue(perHour);
        (item < 100 ? jobs : traffic) << load;
    }
    jobs << QJsonObject{{"item", "Backfill"}, {"cuSeconds", 3e6}, {"at", "2h"}, {"every", "30d"}};
    QJsonArray actions;
    for (int day = 80; day < days; day += 90)
        actions << QJsonObject{{"at", QString("%1d").arg(day)}, {"do", "pause"}}
                << QJsonObject{{"at", QString("%1d1h").arg(day)}, {"do", "resume"}};
    return {{"name", "Busy"},
            {"sku", "F64"},
            {"start", "2025-01-01T00:00:00Z"},
            {"duration", QString("%1d").arg(days)},
            {"jobs", jobs},
            {"traffic", traffic},
            {"actions", actions}};
}

void writeScenario(const QString& path, int days, double operationsPerDay) {
    writeWholeFile(path, QJsonDocument(busyScenario(days, operationsPerDay)).toJson());
}

} // namespace headroom::bench
