#include "ui/models/analysis_tables.h"

#include "core/history/range_summary.h"
#include "core/model/text.h"

namespace headroom {
namespace {

TableBuilder<Involved> involvedColumns(const std::vector<Involved>& parties, bool hasOperations, bool withUsers) {
    TableBuilder builder(parties);
    builder.column({dimensionName(hasOperations ? Dimension::Item : Dimension::Workload)},
                   [](const auto& p) { return p.consumer.title(); });
    if (hasOperations && withUsers)
        builder.column({dimensionName(Dimension::User)}, [](const auto& p) { return textOrNothing(qstr(p.user)); });
    return builder;
}

} // namespace

TableColumn stageTimeColumn(Stage stage) {
    const std::array<QString, kStageCount> titles{
        stageName(Stage::Unknown), stageName(Stage::None), Text::tr("Protected"), Text::tr("Paid"),
        Text::tr("Surge"),         Text::tr("Delayed"),    Text::tr("Refused"),   Text::tr("All refused")};
    return {titles.at(static_cast<std::size_t>(stage)), TableColumn::Kind::Minutes,
            stageName(stage) + ". " + stageEffect(stage)};
}

TableColumn moneyColumn(const QString& title, const Prices& prices, const QString& help, bool summed) {
    return {Text::tr("%1, %2").arg(title, prices.currency), TableColumn::Kind::Money,
            (help + ' ' + prices.note()).trimmed(), summed};
}

QString dimensionName(Dimension by) {
    const std::array names{Text::tr("Workload"), Text::tr("Workspace"), Text::tr("Item"), Text::tr("Operation"),
                           Text::tr("User")};
    return names.at(static_cast<std::size_t>(by));
}

std::optional<Ranking> rankingBefore(const History& history, TimeRange range, Dimension by,
                                     const std::stop_token& stop) {
    const TimeRange before{range.start - range.length(), range.start};
    if (before.within(history.capacity().span) != before || !(summarize(history, before).coveragePct() >= 95))
        return std::nullopt;
    Ranking ranking = rankConsumers(history, before, by, stop);
    return ranking.restCuMs > ranking.totalCuMs / 2 ? std::nullopt : std::optional(std::move(ranking));
}

Table consumerTable(const Ranking& ranking, const std::optional<Ranking>& before, Dimension by, const Prices& prices) {
    struct Line {
        QString name;
        QString workspace;
        double cuMs;
        double changeCuMs;
    };
    std::map<Consumer, double> earlierCuMs;
    for (const Ranking::Entry& entry : before ? before->entries : std::vector<Ranking::Entry>())
        earlierCuMs[entry.consumer] = entry.cuMs;
    std::vector<Line> lines;
    lines.reserve(ranking.entries.size() + 1);
    for (const auto& [consumer, cuMs] : ranking.entries)
        lines.push_back(
            {consumer.title(), qstr(consumer.workspace), cuMs, before ? cuMs - earlierCuMs[consumer] : kUnknown});
    if (ranking.restCuMs > 0 && !lines.empty())
        lines.push_back({Text::tr("Not explained"), {}, ranking.restCuMs, kUnknown});

    TableBuilder builder(std::move(lines));
    builder.column({dimensionName(by)}, [](const Line& line) { return line.name; });
    if (by == Dimension::Item)
        builder.column({dimensionName(Dimension::Workspace)},
                       [](const Line& line) { return textOrNothing(line.workspace); });
    builder.column({Text::tr("CU-seconds"), TableColumn::Kind::Number,
                    Text::tr("Billable smoothed load that fell in the range."), true},
                   [](const Line& line) { return toCuS(line.cuMs); });
    builder.column({Text::tr("Share of load"), TableColumn::Kind::Share, {}, true},
                   [totalCuMs = ranking.totalCuMs](const Line& line) { return percentOf(line.cuMs, totalCuMs); });
    builder.column(moneyColumn(Text::tr("Cost"), prices, {}, true),
                   [=](const Line& line) { return prices.ofUsage(line.cuMs); });
    builder.column({Text::tr("Change in CU-s"), TableColumn::Kind::Change,
                    Text::tr("Against the period of the same length just before, where the data covers that.")},
                   [](const Line& line) { return toCuS(line.changeCuMs); });
    Table table = builder.build();
    table.totalLabel = Text::tr("Total");
    table.emptyNote = by == Dimension::Workload
                          ? Text::tr("This data is not broken down by workload. Summary events are.")
                          : noOperationsNote();
    return table;
}

Table incidentTable(std::vector<IncidentFacts> incidents) {
    Table table = TableBuilder(std::move(incidents))
                      .column({Text::tr("Start"), TableColumn::Kind::Time},
                              [](const auto& f) { return Instant(f.incident.range.start); })
                      .column({Text::tr("Length"), TableColumn::Kind::Minutes},
                              [](const auto& f) { return minutesOf(f.incident.range.length()); })
                      .column({Text::tr("Worst stage"), TableColumn::Kind::Stage},
                              [](const auto& f) { return static_cast<std::int64_t>(f.incident.worstStage); })
                      .column({Text::tr("Peak debt"), TableColumn::Kind::Minutes},
                              [](const auto& f) { return f.peakDebtMinutes; })
                      .column({Text::tr("Ended")}, [](const auto& f) { return endingName(f); })
                      .build();
    table.emptyNote = Text::tr("The data shows no throttling.");
    return table;
}

Table causeTable(const Attribution& attribution, bool withUsers, const Prices& prices) {
    TableBuilder builder = involvedColumns(attribution.causes, attribution.hasOperations, withUsers);
    builder.column({Text::tr("Share of load"), TableColumn::Kind::Share,
                    Text::tr("Of the load from when the debt began to the incident's end.")},
                   [usedCuMs = attribution.usedCuMs](const auto& p) { return percentOf(p.loadCuMs, usedCuMs); });
    if (attribution.hasOperations) {
        builder.column(moneyColumn(Text::tr("Cost"), prices),
                       [=](const auto& p) { return prices.ofUsage(p.costCuMs); });
        builder.column({Text::tr("Runs"), TableColumn::Kind::Count}, [](const auto& p) { return p.operations; });
        builder.column({Text::tr("First started"), TableColumn::Kind::Time},
                       [](const auto& p) { return p.firstStart.value_or(Instant()); });
        builder.column({Text::tr("Last ended"), TableColumn::Kind::Time},
                       [](const auto& p) { return p.lastEnd.value_or(Instant()); });
    }
    Table table = builder.build();
    table.emptyNote = noOperationsNote();
    return table;
}

Table victimTable(const Attribution& attribution, bool withUsers) {
    TableBuilder builder = involvedColumns(attribution.victims, true, withUsers);
    builder.column({dimensionName(Dimension::Workspace)},
                   [](const auto& p) { return textOrNothing(qstr(p.consumer.workspace)); });
    builder.column({Text::tr("Refused"), TableColumn::Kind::Count, {}, true}, [](const auto& p) { return p.refused; });
    builder.column({Text::tr("Delayed"), TableColumn::Kind::Count, {}, true}, [](const auto& p) { return p.delayed; });
    Table table = builder.build();
    table.emptyNote =
        attribution.hasOperations ? Text::tr("No stored operation was delayed or refused.") : noOperationsNote();
    return table;
}

Table systemEventTable(std::vector<SystemEvent> events) {
    Table table = TableBuilder(std::move(events))
                      .column({Text::tr("Time"), TableColumn::Kind::Time}, [](const auto& event) { return event.at; })
                      .column({Text::tr("Event")}, [](const auto& event) { return event.what; })
                      .column({Text::tr("Detail")}, [](const auto& event) { return event.detail; })
                      .build();
    table.emptyNote = Text::tr("No state changes, resizes or pauses in the visible range.");
    return table;
}

} // namespace headroom
