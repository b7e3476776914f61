#include "core/results/story_results.h"

#include "core/model/format.h"
#include "core/results/cause_results.h"
#include "core/results/columns.h"
#include "core/results/consumer_titles.h"
#include "core/results/incident_results.h"
#include "core/results/table_export.h"

#include <ranges>

namespace headroom {
namespace {

constexpr double kMsInMinute = 60 * kMsPerSecond;

Value countValue(double count) {
    return isKnown(count) ? Value(std::int64_t{std::llround(count)}) : Value();
}

QString changeSentence(const Story::Change& change) {
    const QString sentence = change.operation.isEmpty()
                                 ? Text::tr("Since %1, a run costs %2: %3 CU-s, against %4 before.")
                                 : Text::tr("Since %1, a run of “%5” costs %2: %3 CU-s, against %4 before.");
    const QString figures =
        sentence.arg(format::date(change.day), factorText(change), format::number(toCuS(change.afterCuMs)),
                     format::number(toCuS(change.beforeCuMs)));
    return change.operation.isEmpty() ? figures : figures.arg(change.operation);
}

QString earlierChangeSentence(const Story::Change& change) {
    const QString operation = change.operation.isEmpty() ? Text::tr("any operation") : change.operation;
    return Text::tr("On %1, a run of “%2” went from %3 to %4 CU-s.")
        .arg(format::date(change.day), operation, format::number(toCuS(change.beforeCuMs)),
             format::number(toCuS(change.afterCuMs)));
}

QString usageSentence(const RunSums& sums, const Prices& prices) {
    const QString cost = Text::tr("%1 CU-s, or %2 at the list price")
                             .arg(format::number(toCuS(sums.cuMs)), prices.money(prices.ofUsage(sums.cuMs)));
    if (!isKnown(sums.runs))
        return Text::tr("In this range it used %1.").arg(cost);
    return Text::tr("In this range, %1 used %2.")
        .arg(format::counted(std::llround(sums.runs), Text::tr("%1 run"), Text::tr("%1 runs")), cost);
}

QString troubleSentence(const RunSums& sums) {
    QStringList parts;
    for (const auto& [count, words] : {std::pair(sums.rejected, Text::tr("%1 rejected by throttling")),
                                       std::pair(sums.delayed, Text::tr("%1 delayed by throttling")),
                                       std::pair(sums.failed, Text::tr("%1 failed"))}) {
        if (count > 0)
            parts << words.arg(format::number(count));
    }
    if (!parts.isEmpty())
        return Text::tr("Runs with trouble: %1.").arg(parts.join(", "));
    if (sums.delayMs > 0)
        return Text::tr("Throttling held it back for %1 in all.").arg(format::duration(sums.delayMs / kMsInMinute));
    return isKnown(sums.failed + sums.delayed) ? Text::tr("No stored run failed or was throttled.") : QString();
}

/// Empty unless an item's latest runs of one operation all failed.
QString failingSentence(const Story& story) {
    constexpr std::int64_t kLeastFailuresInARow = 3;
    if (story.subject.by != Dimension::Item)
        return {};
    std::vector<std::int64_t> failures(story.operations.size());
    std::vector<bool> hasSucceeded(story.operations.size());
    for (const Run& run : story.runs) {
        if (run.outcome == Run::Outcome::Done || run.outcome == Run::Outcome::Unknown)
            hasSucceeded[run.operation] = true;
        else if (run.outcome == Run::Outcome::Failed && !hasSucceeded[run.operation])
            ++failures[run.operation];
    }
    const auto most = std::ranges::max_element(failures);
    if (most == failures.end() || *most < kLeastFailuresInARow)
        return {};
    const QString& operation = story.operations[static_cast<std::size_t>(most - failures.begin())].name;
    if (operation.isEmpty())
        return Text::tr("Its last %1 runs in this range failed.").arg(format::count(*most));
    return Text::tr("The last %1 runs of “%2” in this range failed.").arg(format::count(*most), operation);
}

QStringList basisSentences(const Story& story) {
    QStringList sentences;
    if (story.daysFromTotals > 0)
        sentences << format::counted(
            story.daysFromTotals, Text::tr("%1 day comes from daily totals, which tell no failures or single runs."),
            Text::tr("%1 days come from daily totals, which tell no failures or single runs."));
    if (story.hasFortnights)
        sentences << Text::tr("Part of its cost comes from 14-day totals, and is in no single day.");
    return sentences;
}

template <class RowType>
void addSumColumns(TableBuilder<RowType>& builder, const Prices& prices) {
    using Entry = const RowType&;
    const auto addCount = [&](const QString& title, const QString& key, const QString& help, double RunSums::* count) {
        builder.column({.title = title, .kind = ColumnKind::Count, .help = help, .key = key},
                       [count](Entry r) { return countValue(r.sums.*count); });
    };
    addCount(Text::tr("Runs"), "runs", Text::tr("A long operation counts once, on the day that it started."),
             &RunSums::runs);
    builder.column({.title = Text::tr("CU-seconds"),
                    .kind = ColumnKind::Number,
                    .help = Text::tr("The whole billable cost of those runs, not smoothed."),
                    .summed = true,
                    .key = "cu_s"},
                   [](Entry r) { return toCuS(r.sums.cuMs); });
    TableColumn atListPrice = listPriceColumn(prices);
    atListPrice.isDetail = true;
    builder.column(atListPrice, [prices](Entry r) { return prices.ofUsage(r.sums.cuMs); });
    builder.column(
        {.title = Text::tr("CU-s a run"), .kind = ColumnKind::Number, .help = Text::tr("Without rejected runs.")},
        [](Entry r) { return toCuS(r.sums.cuMsPerRun()); });
    builder.column({.title = Text::tr("Average duration"), .kind = ColumnKind::Minutes},
                   [](Entry r) { return r.sums.meanDurationMs() / kMsInMinute; });
    builder.column({.key = "mean_duration_s"}, [](Entry r) { return r.sums.meanDurationMs() / kMsPerSecond; });
    addCount(Text::tr("Failed"), "failed", Text::tr("For other reasons than throttling."), &RunSums::failed);
    addCount(Text::tr("Rejected"), "rejected", Text::tr("By throttling."), &RunSums::rejected);
    addCount(Text::tr("Delayed"), "delayed", Text::tr("By throttling."), &RunSums::delayed);
    builder.column(
        {.title = Text::tr("Time delayed"), .kind = ColumnKind::Minutes, .help = Text::tr("Of all its runs together.")},
        [](Entry r) { return r.sums.delayMs / kMsInMinute; });
    builder.column({.key = "delay_s"}, [](Entry r) { return r.sums.delayMs / kMsPerSecond; });
}

template <class RowType>
Table tableWithSums(TableBuilder<RowType>& builder, const Prices& prices) {
    addSumColumns(builder, prices);
    Table table = builder.build();
    table.totalLabel = Text::tr("Total");
    table.emptyNote = Text::tr("Nothing of it is stored for this range.");
    return table;
}

template <class Name>
std::vector<Story::Part<Name>> largestPartsFirst(std::vector<Story::Part<Name>> parts) {
    std::erase_if(parts, [](const auto& part) { return part.sums.runs == 0 && part.sums.cuMs == 0; });
    std::ranges::stable_sort(parts, std::greater(), [](const auto& part) { return part.sums.cuMs; });
    return parts;
}

Table tableOfDays(std::vector<Story::Part<Day>> days, const Prices& prices) {
    TableBuilder builder(std::move(days));
    builder.column({.title = Text::tr("Date"), .kind = ColumnKind::Date, .key = "date"},
                   [](const Story::Part<Day>& r) { return Instant(r.name); });
    return tableWithSums(builder, prices);
}

std::vector<Story::Part<Day>> daysOf(const Story& story) {
    std::vector<Story::Part<Day>> days;
    days.reserve(story.days.size());
    for (const auto& [day, sums] : story.days)
        days.push_back({.name = day, .sums = sums});
    return days;
}

Value outcomeValue(const Run& run) {
    switch (run.outcome) {
    case Run::Outcome::Running: return Text::tr("In progress");
    case Run::Outcome::Done: return run.delayMs > 0 ? Text::tr("Delayed") : Text::tr("Done");
    case Run::Outcome::Cancelled: return Text::tr("Cancelled");
    case Run::Outcome::Failed: return Text::tr("Failed");
    case Run::Outcome::Rejected: return Text::tr("Rejected");
    case Run::Outcome::Unknown: break;
    }
    return {};
}

bool isCauseOf(const Consumer& subject, const Causes& causes) {
    const Contributor* cause = causes.cause();
    if (cause == nullptr)
        return false;
    return subject == cause->consumer ||
           (cause->consumer.by == Dimension::Item && subject == cause->consumer.itsWorkspace());
}

std::string jsonListOf(const Table& table) {
    std::string list;
    writeForScripts(table, TableFormat::Json, [&](std::string_view part) { list += part; });
    return std::string(trimmed(list));
}

Table changeTable(const Story& story) {
    using Entry = const Story::Change&;
    TableBuilder builder(std::vector(story.changes.rbegin(), story.changes.rend()));
    builder.column({.kind = ColumnKind::Date, .key = "date"}, [](Entry r) { return Instant(r.day); });
    builder.column({.key = "operation"}, [](Entry r) { return textOrNothing(r.operation); });
    builder.column({.key = "before_cu_s"}, [](Entry r) { return toCuS(r.beforeCuMs); });
    builder.column({.key = "after_cu_s"}, [](Entry r) { return toCuS(r.afterCuMs); });
    return builder.build();
}

} // namespace

QString storyTitle(const Consumer& subject) {
    QStringList parts{consumerTitle(subject), subject.kind.empty() ? dimensionName(subject.by) : qstr(subject.kind)};
    return parts.join(QStringLiteral("  ·  "));
}

QString factorText(const LastingChange& change) {
    if (change.factor() > 1)
        return Text::tr("%1 times as much").arg(format::fixed(change.factor(), 1));
    return Text::tr("%1% less").arg(format::fixed(100 * (1 - change.factor()), 0));
}

Conclusion storyConclusion(const Story& story, const Prices& prices) {
    constexpr std::size_t kMostChanges = 4;
    const bool isEmpty = story.total.runs == 0 && story.total.cuMs == 0;
    QStringList sentences{failingSentence(story)};
    std::vector<QString> operations;
    for (const Story::Change& change : story.changes | std::views::take(kMostChanges)) {
        const bool stillHolds = !std::ranges::contains(operations, change.operation);
        sentences << (stillHolds ? changeSentence(change) : earlierChangeSentence(change));
        operations.push_back(change.operation);
    }
    if (isEmpty)
        sentences << Text::tr("Nothing of it is stored for this range.");
    else
        sentences << usageSentence(story.total, prices) << troubleSentence(story.total);
    sentences << basisSentences(story);
    sentences.removeAll(QString());
    return {.headline = sentences.front(), .points = sentences.mid(1)};
}

Table dayTable(const Story& story, const Prices& prices) {
    std::vector<Story::Part<Day>> days = daysOf(story);
    std::ranges::reverse(days);
    return tableOfDays(std::move(days), prices);
}

Table storyPartTable(const Story& story, Dimension by, const Prices& prices) {
    if (by == Dimension::Operation) {
        TableBuilder builder(largestPartsFirst(story.operations));
        builder.column({.title = dimensionName(by)},
                       [](const Story::Part<QString>& r) { return r.name.isEmpty() ? Text::tr("Not named") : r.name; });
        return tableWithSums(builder, prices);
    }
    using Entry = const Story::Part<Consumer>&;
    TableBuilder builder(largestPartsFirst(by == Dimension::User ? story.users : story.items));
    builder.column({.title = dimensionName(by)}, [](Entry r) { return fullConsumerTitle(r.name); });
    builder.linksTo([](Entry r) { return linkTo(r.name); });
    return tableWithSums(builder, prices);
}

Table runTable(const std::shared_ptr<const Story>& story) {
    using Entry = const Run&;
    TableBuilder<Run> builder(std::shared_ptr<const std::vector<Run>>(story, &story->runs));
    builder.column({.title = Text::tr("Started"), .kind = ColumnKind::Time}, [](Entry r) { return r.start; });
    builder.markSorted();
    builder.linksTo([](Entry r) { return linkTo(TimeRange::of(timepointOf(r.start))); });
    const auto addConsumer = [&](Dimension by, const auto& parts, std::uint32_t Run::* place) {
        if (by == story->subject.by)
            return;
        builder.column({.title = dimensionName(by)},
                       [&parts, place](Entry r) { return consumerTitle(parts[r.*place].name); });
        builder.linksTo([&parts, place](Entry r) { return linkTo(parts[r.*place].name); });
    };
    addConsumer(Dimension::Item, story->items, &Run::item);
    builder.column({.title = dimensionName(Dimension::Operation)},
                   [story](Entry r) { return textOrNothing(story->operations[r.operation].name); });
    addConsumer(Dimension::User, story->users, &Run::user);
    builder.column({.title = Text::tr("Outcome")}, outcomeValue);
    builder.column({.title = Text::tr("CU-seconds"), .kind = ColumnKind::Number},
                   [](Entry r) { return toCuS(r.cuMs); });
    builder.column({.title = Text::tr("Duration"), .kind = ColumnKind::Minutes},
                   [](Entry r) { return r.durationMs / kMsInMinute; });
    builder.column({.title = Text::tr("Time delayed"), .kind = ColumnKind::Minutes},
                   [](Entry r) { return r.delayMs / kMsInMinute; });
    Table table = builder.build();
    table.emptyNote = Text::tr("No single runs of it are stored for this range.");
    return table;
}

Table storyIncidentTable(const Story& story, std::span<const PlacedIncident> incidents) {
    struct Involved : PlacedIncident {
        std::int64_t throttledRuns = 0;
    };
    std::vector<Involved> rows;
    for (const PlacedIncident& incident : incidents | std::views::reverse) {
        // A stage holds for the work of the timepoint after it.
        const TimeRange range = incident.facts.incident.range;
        const auto first =
            std::ranges::upper_bound(story.runs, Instant(range.end + kOneTimepoint), std::greater(), &Run::start);
        const auto end = std::ranges::upper_bound(story.runs, Instant(range.start), std::greater(), &Run::start);
        const std::int64_t throttled = std::ranges::count_if(first, end, &Run::wasThrottled);
        if (throttled > 0 || isCauseOf(story.subject, incident.causes.value()))
            rows.push_back({incident, throttled});
    }
    TableBuilder builder(std::move(rows));
    addIncidentColumns(builder);
    builder.column(
        {.title = Text::tr("Its runs held back"), .kind = ColumnKind::Count, .help = Text::tr("Delayed or rejected.")},
        [isKnown = !story.runs.empty()](const Involved& r) { return isKnown ? Value(r.throttledRuns) : Value(); });
    Table table = builder.build();
    table.emptyNote = Text::tr("In this range, no incident has it as its cause, or held back a stored run of it.");
    return table;
}

std::string storyJson(const Story& story) {
    const Consumer& subject = story.subject;
    const std::array values{recordedNameOf(subject), textValue(subject.id),        textValue(subject.workspace),
                            textValue(subject.kind), countValue(story.total.runs), Value(toCuS(story.total.cuMs))};
    return '{' + jsonMembers({"name", "id", "workspace", "kind", "runs", "cu_s"}, values) +
           ",\n\"days\": " + jsonListOf(tableOfDays(daysOf(story), {})) +
           ",\n\"changes\": " + jsonListOf(changeTable(story)) + "}\n";
}

} // namespace headroom
