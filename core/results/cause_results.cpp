#include "core/results/cause_results.h"

#include "core/model/format.h"
#include "core/results/columns.h"
#include "core/results/consumer_titles.h"

namespace headroom {
namespace {

QString cuSecondsText(double cuMs) {
    return format::number(toCuS(cuMs));
}

Value userValue(const std::optional<Consumer>& user) {
    return user ? textValue(user->name) : Value();
}

QString nameWithUser(const Contributor& contributor) {
    if (!contributor.user)
        return fullConsumerTitle(contributor.consumer);
    return Text::tr("%1 (%2)").arg(fullConsumerTitle(contributor.consumer), consumerTitle(*contributor.user));
}

QString firstCauseSentence(const Contributor& cause) {
    const QString load = cuSecondsText(cause.loadCuMs);
    const QString usual = cuSecondsText(cause.usualCuMs);
    const QString name = nameWithUser(cause);
    const bool isWorkload = cause.consumer.by == Dimension::Workload;
    const bool isNew = !(cause.usualCuMs > 0);
    if (isWorkload && isNew)
        return Text::tr("The cause was the %1 workload: it used %2 CU-s in hours when it usually uses none.")
            .arg(name, load);
    if (isWorkload)
        return Text::tr("The cause was the %1 workload: it used %2 CU-s in hours when it usually uses %3.")
            .arg(name, load, usual);
    if (isNew)
        return Text::tr("The cause was %1: it used %2 CU-s in hours when it usually uses none.").arg(name, load);
    return Text::tr("The cause was %1: it used %2 CU-s in hours when it usually uses %3.").arg(name, load, usual);
}

QString secondCauseSentence(const Contributor& cause) {
    const QString excess = cuSecondsText(cause.excessCuMs());
    if (cause.consumer.by == Dimension::Workload)
        return Text::tr("The %1 workload added to it, with %2 CU-s more than usual.").arg(nameWithUser(cause), excess);
    return Text::tr("%1 added to it, with %2 CU-s more than usual.").arg(nameWithUser(cause), excess);
}

QString changeSentences(const Causes& causes) {
    QStringList sentences{firstCauseSentence(causes.contributors.front())};
    if (causes.hasSecondCause && causes.contributors.size() > 1)
        sentences << secondCauseSentence(causes.contributors[1]);
    return sentences.join(' ');
}

QString likelyCauseSentence(const Causes& causes) {
    const Contributor& cause = causes.contributors.front();
    const QString name = fullConsumerTitle(cause.consumer);
    const QString load = cuSecondsText(cause.loadCuMs);
    if (!(cause.usualCuMs > 0))
        return Text::tr("The likely cause was %1: its daily totals come to %2 CU-s, and it usually uses none.")
            .arg(name, load);
    return Text::tr("The likely cause was %1: its daily totals come to %2 CU-s, where %3 are usual.")
        .arg(name, load, cuSecondsText(cause.usualCuMs));
}

QString notExplainedSentences(const Causes& causes) {
    if (causes.isOnSmallerSku)
        return Text::tr("No rise in load explains this incident. The SKU was smaller than on the days before.");
    return Text::tr("No rise in load explains this incident: %1 CU-s were used, and %2 are usual in these hours.")
        .arg(cuSecondsText(causes.totalCuMs), cuSecondsText(causes.usualTotalCuMs));
}

QString runSentence(Instant firstStart, Instant lastEnd, const QTimeZone& zone) {
    const QString start = format::shortTime(firstStart, zone);
    const QString end = format::shortTime(lastEnd, zone);
    if (start == end)
        return Text::tr("It ran on %1.").arg(start);
    return Text::tr("It ran from %1 to %2.").arg(start, end);
}

QString basisSentence(const Causes& causes) {
    if (!causes.isRankedByExcess())
        return Text::tr("The table ranks by share of the load, which does not show a cause.");
    if (causes.days)
        return format::counted(static_cast<std::int64_t>(causes.daysCompared),
                               Text::tr("Usual is the total of %1 earlier day without throttling."),
                               Text::tr("Usual is the median of %1 earlier days without throttling."));
    return format::counted(static_cast<std::int64_t>(causes.daysCompared),
                           Text::tr("Usual is the same hours of %1 earlier day without throttling."),
                           Text::tr("Usual is the median of the same hours on %1 earlier days without throttling."));
}

QString lackSentence(OperationsLack lack) {
    switch (lack) {
    case OperationsLack::NoneStored: return Text::tr("Import Operation events to see items and users.");
    case OperationsLack::TooFew:
        return Text::tr("The stored operations explain too little of the load to name an item.");
    case OperationsLack::NoneOnEarlierDays:
        return Text::tr("Import Operation events of the days before to see which item changed.");
    case OperationsLack::Nothing: break;
    }
    return {};
}

} // namespace

QString causeHeadline(const Causes& causes) {
    switch (causes.finding) {
    case CauseFinding::Changed: return changeSentences(causes);
    case CauseFinding::Spread:
        return Text::tr("There was no single cause: load rose widely, to %1 CU-s in hours when %2 are usual.")
            .arg(cuSecondsText(causes.totalCuMs), cuSecondsText(causes.usualTotalCuMs));
    case CauseFinding::NotExplained: return notExplainedSentences(causes);
    case CauseFinding::NoHistory:
        return Text::tr("What changed is not known: no comparable earlier day is on record without throttling in "
                        "these hours.");
    case CauseFinding::BeforeData:
        return Text::tr("The cause lies before the data, which begins with the capacity already overloaded.");
    case CauseFinding::InLostData:
        return Text::tr("The cause is not known: the carryforward was run up in time that is missing from the data.");
    case CauseFinding::TooFewOperations:
        return Text::tr("The cause is not known: the stored operations explain too little of the load.");
    case CauseFinding::LikelyByDay: return likelyCauseSentence(causes);
    case CauseFinding::UnclearByDay:
        return Text::tr("The cause is not known: the daily totals do not single out an item.");
    case CauseFinding::NoData: break;
    }
    return Text::tr(
        "This data does not say what caused it. Import operations, daily totals or Summary events of this period.");
}

QStringList causeEvidence(const Attribution& attribution, const QTimeZone& zone) {
    const Causes& causes = attribution.causes;
    QStringList sentences;
    if (attribution.causeRan)
        sentences << runSentence(attribution.causeRan->start, attribution.causeRan->end, zone);
    if (causes.isOnSmallerSku && causes.finding != CauseFinding::NotExplained)
        sentences << Text::tr("The SKU was smaller than on the days before.");
    if (!causes.contributors.empty()) {
        const QString period = causes.days ? Text::tr("Loads are daily totals for %1: whole days, and not smoothed. "
                                                      "They do not say at what hour an item ran.")
                                           : Text::tr("Loads are for %1.");
        sentences << period.arg(format::range(causes.days.value_or(causes.buildUp), zone));
        sentences << basisSentence(causes) << lackSentence(causes.operationsLack);
    }
    std::int64_t rejected = 0;
    std::int64_t delayed = 0;
    for (const Affected& party : attribution.affected) {
        rejected += party.rejected;
        delayed += party.delayed;
    }
    const bool hasFewOperations = causes.days || causes.operationsLack == OperationsLack::TooFew ||
                                  causes.finding == CauseFinding::TooFewOperations;
    if (attribution.hasOperations && hasFewOperations)
        sentences << Text::tr("Too few operations are stored to say how many were rejected or delayed.");
    else if (attribution.hasOperations)
        sentences << Text::tr("Of the stored operations, %1 were rejected and %2 delayed.")
                         .arg(format::count(rejected), format::count(delayed));
    sentences.removeAll(QString());
    return sentences;
}

QString causeLabel(const Causes& causes) {
    switch (causes.finding) {
    case CauseFinding::Changed: return fullConsumerTitle(causes.contributors.front().consumer);
    case CauseFinding::LikelyByDay:
        return Text::tr("Likely %1").arg(fullConsumerTitle(causes.contributors.front().consumer));
    case CauseFinding::Spread: return Text::tr("No single cause");
    case CauseFinding::BeforeData: return Text::tr("Before the data");
    case CauseFinding::InLostData: return Text::tr("In missing data");
    case CauseFinding::NotExplained: return causes.isOnSmallerSku ? Text::tr("Smaller SKU") : Text::tr("Not known");
    default: return Text::tr("Not known");
    }
}

std::optional<Link> linkToCause(const std::optional<Causes>& causes, const QString& capacityId) {
    const Contributor* cause = causes ? causes->cause() : nullptr;
    return cause != nullptr ? linkTo(cause->consumer, capacityId) : std::nullopt;
}

Link linkTo(const Incident& incident, const QString& capacityId) {
    return {
        .to = Link::To::Incident, .capacityId = capacityId, .range = framed(incident), .focus = incident.worstSince};
}

QString findingCode(CauseFinding finding) {
    switch (finding) {
    case CauseFinding::Changed: return "changed";
    case CauseFinding::Spread: return "spread";
    case CauseFinding::NotExplained: return "not_explained";
    case CauseFinding::NoHistory: return "no_history";
    case CauseFinding::BeforeData: return "before_data";
    case CauseFinding::InLostData: return "in_lost_data";
    case CauseFinding::TooFewOperations: return "too_few_operations";
    case CauseFinding::LikelyByDay: return "daily_totals";
    case CauseFinding::UnclearByDay: return "unclear_in_daily_totals";
    case CauseFinding::NoData: break;
    }
    return "no_data";
}

Table causeTable(const Causes& causes, CauseColumns columns) {
    using Entry = const Contributor&;
    const bool ofItems = causes.by == Dimension::Item;
    TableBuilder builder(causes.contributors);
    builder.column({.title = dimensionName(causes.by)}, [](Entry r) { return consumerTitle(r.consumer); });
    builder.linksTo([](Entry r) { return linkTo(r.consumer); });
    if (ofItems) {
        builder.column({.title = dimensionName(Dimension::Workspace)},
                       [](Entry r) { return workspaceValueOf(r.consumer); });
        builder.linksTo([](Entry r) { return linkTo(r.consumer.itsWorkspace()); });
    }
    if (std::ranges::any_of(causes.contributors, [](Entry r) { return r.user.has_value(); })) {
        builder.column(
            {.title = Text::tr("Mostly by"), .help = Text::tr("The user who made most of what was above usual.")},
            [](Entry r) { return userValue(r.user); });
        builder.linksTo([](Entry r) { return linkTo(r.user); });
    }
    builder.column({.title = Text::tr("Load, CU-s"),
                    .kind = ColumnKind::Number,
                    .help = causes.days
                                ? Text::tr("Its totals of the whole days.")
                                : Text::tr("Smoothed load from when the carryforward began to the incident's end.")},
                   [](Entry r) { return toCuS(r.loadCuMs); });
    if (causes.daysCompared > 0) {
        builder.column({.title = Text::tr("Usual, CU-s"),
                        .kind = ColumnKind::Number,
                        .help = Text::tr("The median of the same hours on earlier days without throttling.")},
                       [](Entry r) { return toCuS(r.usualCuMs); });
        // Whole CU-seconds, so that the rounding of two equal sums does not show as a change.
        builder.column({.title = Text::tr("Above usual"),
                        .kind = ColumnKind::Change,
                        .help = Text::tr("Its load less its usual load, in CU-s.")},
                       [](Entry r) { return std::round(toCuS(r.excessCuMs())); });
    }
    if (columns.shares)
        builder.column({.title = Text::tr("Share of load"), .kind = ColumnKind::Share},
                       [totalCuMs = causes.totalCuMs](Entry r) { return percentOf(r.loadCuMs, totalCuMs); });
    if (ofItems && columns.runs && !causes.days) {
        builder.column({.title = Text::tr("Runs"), .kind = ColumnKind::Count}, [](Entry r) { return r.operations; });
        builder.column({.title = Text::tr("First started"), .kind = ColumnKind::Time},
                       [](Entry r) { return timeValue(r.firstStart); });
    }
    Table table = builder.build();
    table.emptyNote = noOperationsNote();
    return table;
}

Table affectedTable(const Attribution& attribution, bool withUsers) {
    using Entry = const Affected&;
    TableBuilder builder(attribution.affected);
    builder.column({.title = dimensionName(Dimension::Item)}, [](Entry r) { return consumerTitle(r.item); });
    builder.linksTo([](Entry r) { return linkTo(r.item); });
    builder.column({.title = dimensionName(Dimension::Workspace)}, [](Entry r) { return workspaceValueOf(r.item); });
    builder.linksTo([](Entry r) { return linkTo(r.item.itsWorkspace()); });
    if (withUsers) {
        builder.column({.title = dimensionName(Dimension::User)}, [](Entry r) { return userValue(r.user); });
        builder.linksTo([](Entry r) { return linkTo(r.user); });
    }
    builder.column({.title = Text::tr("Rejected"), .kind = ColumnKind::Count, .summed = true},
                   [](Entry r) { return r.rejected; });
    builder.column({.title = Text::tr("Delayed"), .kind = ColumnKind::Count, .summed = true},
                   [](Entry r) { return r.delayed; });
    Table table = builder.build();
    table.emptyNote =
        attribution.hasOperations ? Text::tr("No stored operation was delayed or rejected.") : noOperationsNote();
    return table;
}

} // namespace headroom
