#include "ui/models/analysis_tables.h"

#include "core/history/cause_text.h"
#include "core/history/range_summary.h"
#include "core/model/text.h"

namespace headroom {
namespace {

Value userValue(const std::optional<Consumer>& user) {
    return user ? textOrNothing(qstr(user->name)) : Value();
}

} // namespace

TableColumn stageTimeColumn(Stage stage) {
    const std::array<QString, kStageCount> titles{
        stageName(Stage::Unknown), stageName(Stage::None), stageName(Stage::OverageProtection),
        Text::tr("Paid"),          Text::tr("Surge"),      Text::tr("Delayed"),
        Text::tr("Refused"),       Text::tr("All refused")};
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

CauseLabels causeLabelsOf(const History& history, std::span<const IncidentFacts> incidents,
                          const std::stop_token& stop) {
    const std::vector<Causes> causes = leadingCauses(history, incidents, stop);
    CauseLabels labels;
    for (std::size_t row = 0; row < incidents.size(); ++row)
        labels[incidents[row].incident.range.start] = causeLabel(causes[row]);
    return labels;
}

Table incidentTable(std::vector<IncidentFacts> incidents, CauseLabels causes) {
    const auto causeOf = [labels = std::move(causes)](const IncidentFacts& facts) {
        const auto label = labels.find(facts.incident.range.start);
        return label == labels.end() ? Value() : Value(label->second);
    };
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
                      .column({Text::tr("Cause")}, causeOf)
                      .build();
    table.emptyNote = Text::tr("The data shows no throttling.");
    return table;
}

Table causeTable(const Causes& causes, CauseColumns columns) {
    using Kind = TableColumn::Kind;
    const bool ofItems = causes.by == Dimension::Item;
    TableBuilder builder(causes.contributors);
    builder.column({dimensionName(causes.by)}, [](const Contributor& c) { return c.consumer.title(); });
    if (ofItems)
        builder.column({dimensionName(Dimension::Workspace)},
                       [](const Contributor& c) { return textOrNothing(qstr(c.consumer.workspace)); });
    if (std::ranges::any_of(causes.contributors, [](const Contributor& c) { return c.user.has_value(); }))
        builder.column({Text::tr("Mostly by"), Kind::Text, Text::tr("The user who made most of what was above usual.")},
                       [](const Contributor& c) { return userValue(c.user); });
    builder.column({Text::tr("Load, CU-s"), Kind::Number,
                    Text::tr("Smoothed load from when the carryforward began to the incident's end.")},
                   [](const Contributor& c) { return toCuS(c.loadCuMs); });
    if (causes.daysCompared > 0) {
        builder.column({Text::tr("Usual, CU-s"), Kind::Number,
                        Text::tr("The median of the same hours on earlier days without throttling.")},
                       [](const Contributor& c) { return toCuS(c.usualCuMs); });
        // Whole CU-seconds, so that the rounding of two equal sums does not show as a change.
        builder.column({Text::tr("Above usual"), Kind::Change, Text::tr("Its load less its usual load, in CU-s.")},
                       [](const Contributor& c) { return std::round(toCuS(c.excessCuMs())); });
    }
    if (columns.shares)
        builder.column({Text::tr("Share of load"), Kind::Share}, [totalCuMs = causes.totalCuMs](const Contributor& c) {
            return percentOf(c.loadCuMs, totalCuMs);
        });
    if (ofItems && columns.runs) {
        builder.column({Text::tr("Runs"), Kind::Count}, [](const Contributor& c) { return c.operations; });
        builder.column({Text::tr("First started"), Kind::Time},
                       [](const Contributor& c) { return c.firstStart ? Value(*c.firstStart) : Value(); });
    }
    Table table = builder.build();
    table.emptyNote = noOperationsNote();
    return table;
}

Table affectedTable(const Attribution& attribution, bool withUsers) {
    TableBuilder builder(attribution.affected);
    builder.column({dimensionName(Dimension::Item)}, [](const Affected& a) { return a.item.title(); });
    builder.column({dimensionName(Dimension::Workspace)},
                   [](const Affected& a) { return textOrNothing(qstr(a.item.workspace)); });
    if (withUsers)
        builder.column({dimensionName(Dimension::User)}, [](const Affected& a) { return userValue(a.user); });
    builder.column({Text::tr("Rejected"), TableColumn::Kind::Count, {}, true},
                   [](const Affected& a) { return a.rejected; });
    builder.column({Text::tr("Delayed"), TableColumn::Kind::Count, {}, true},
                   [](const Affected& a) { return a.delayed; });
    Table table = builder.build();
    table.emptyNote =
        attribution.hasOperations ? Text::tr("No stored operation was delayed or rejected.") : noOperationsNote();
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
