#include "core/results/money/chargeback_results.h"

#include "core/model/format.h"
#include "core/results/consumer_titles.h"
#include "core/results/money/bill_results.h"
#include "core/results/money/money_words.h"

#include <map>
#include <ranges>

namespace headroom {
namespace {

using ChargeKind = ChargeRow::Kind;

QString chargeName(const ChargeRow& row) {
    switch (row.kind) {
    case ChargeKind::Unassigned: return Text::tr("Unassigned");
    case ChargeKind::Unexplained: return Text::tr("Unexplained");
    case ChargeKind::Unused: return Text::tr("Unused");
    case ChargeKind::IdleReservation: return Text::tr("Idle reservation");
    case ChargeKind::Named: break;
    }
    if (!row.standInName.isEmpty())
        return row.standInName;
    if (!row.consumer)
        return row.department;
    return row.consumer->by == Dimension::Domain ? fullConsumerTitle(*row.consumer) : consumerTitle(*row.consumer);
}

QString chargeKindCode(ChargeKind kind) {
    return QStringList{"named", "unassigned", "unexplained", "unused", "idle_reservation"}.at(std::to_underlying(kind));
}

CurrencyTotals totalsOfKind(const Chargeback& chargeback, ChargeKind kind) {
    CurrencyTotals totals;
    for (const ChargeRow& row : chargeback.rows) {
        if (row.kind == kind && row.currency && row.share.cost > 0)
            totals.add(*row.currency, row.share.cost);
    }
    return totals;
}

QString unassignedPhrase(const Chargeback& chargeback) {
    if (chargeback.terms.level == ChargeLevel::Department)
        return chargeback.hasDepartments ? Text::tr("Unassigned: %1 is of workspaces that have no department.")
                                         : Text::tr("Unassigned: %1. No workspace has a department yet.");
    if (chargeback.terms.level == ChargeLevel::Domain)
        return Text::tr("Unassigned: %1 is of workspaces in no known domain. Only Operation events name domains.");
    return Text::tr("Unassigned: %1 is for work that the data gives no name.");
}

QStringList remainderPoints(const Chargeback& chargeback) {
    QStringList points;
    const auto add = [&](ChargeKind kind, const QString& phrase) {
        if (const CurrencyTotals totals = totalsOfKind(chargeback, kind); !totals.all().empty())
            points << phrase.arg(totalsText(totals));
    };
    add(ChargeKind::Unassigned, unassignedPhrase(chargeback));
    if (!points.isEmpty() && !chargeback.unmatchedRules.isEmpty())
        points.back() += ' ' + Text::tr("The departments name %1, which had no cost in this period.")
                                   .arg(listText(chargeback.unmatchedRules));
    add(ChargeKind::Unexplained,
        Text::tr("Unexplained: %1 is for load that no operation or daily total explains, or for time without data."));
    add(ChargeKind::Unused, Text::tr("Unused: %1 is for capacity that was paid for and not used."));
    add(ChargeKind::IdleReservation, Text::tr("Idle reservation: %1 is for reserved hours in which too little ran."));
    return points;
}

} // namespace

QString levelName(ChargeLevel level) {
    const std::array names{Text::tr("Department"), dimensionName(Dimension::Domain),
                           dimensionName(Dimension::Workspace), dimensionName(Dimension::Item),
                           dimensionName(Dimension::User)};
    return names.at(std::to_underlying(level));
}

QString chargebackRule(const ChargebackTerms& terms) {
    const QString unused =
        terms.unused == Unused::Spread
            ? Text::tr("Each capacity's bill is split by share of its billable load, unused capacity included.")
            : Text::tr("Each capacity's bill is split by billable load, with unused capacity apart.");
    return unused + ' ' +
           Text::tr(
               "Capacity overage goes by the load of the hour before it, and on-demand usage to its own operations.");
}

Conclusion chargebackConclusion(const Chargeback& chargeback, const QTimeZone& zone) {
    const CurrencyTotals totals = chargeback.bill.totals();
    const QString period = periodName(chargeback.bill.period, zone);
    Conclusion conclusion{.headline = Text::tr("The bill for %1 is not known, so only the load is split.").arg(period),
                          .points = remainderPoints(chargeback)};
    if (!totals.all().empty())
        conclusion.headline = Text::tr("This splits the %1 billed for %2.").arg(totalsText(totals), period);
    const ChargeRow* const first = chargeback.rows.empty() ? nullptr : &chargeback.rows.front();
    if (first != nullptr && first->kind == ChargeKind::Named && first->share.cost > 0 && totals.all().size() == 1)
        conclusion.headline +=
            ' ' + Text::tr("%1 has the largest share: %2.")
                      .arg(chargeName(*first), moneyText(first->share.cost, totals.all().front().currency));
    if (chargeback.usesTotals)
        conclusion.points << Text::tr("Some of the load comes from daily totals, which count by whole days.");
    if (chargeback.usesPartOfFortnight)
        conclusion.points << Text::tr("A table of 14 days reaches beyond this period. Its load is taken to be even, so "
                                      "the shares are estimates.");
    conclusion.points += billNotes(chargeback.bill);
    return conclusion;
}

Chargeback withoutUserNames(Chargeback chargeback) {
    std::map<Consumer, std::size_t> numbers;
    for (ChargeRow& row : chargeback.rows) {
        if (!row.consumer || row.consumer->by != Dimension::User)
            continue;
        const std::size_t number = numbers.try_emplace(*row.consumer, numbers.size() + 1).first->second;
        row.standInName = Text::tr("User %1").arg(number);
        row.consumer.reset();
    }
    return chargeback;
}

Chargeback withFewRows(Chargeback chargeback, std::size_t mostNamed) {
    std::vector<ChargeRow> kept;
    const auto isAlike = [](const ChargeRow& a, const ChargeRow& b) {
        return a.currency == b.currency && a.kind == b.kind;
    };
    for (const auto& alike : chargeback.rows | std::views::chunk_by(isAlike)) {
        const bool isShort = alike.size() <= mostNamed + 1;
        kept.append_range(alike | std::views::take(isShort ? alike.size() : mostNamed));
        if (isShort)
            continue;
        ChargeRow others{
            .standInName =
                Text::tr("%1 others").arg(format::count(static_cast<std::int64_t>(alike.size() - mostNamed))),
            .currency = alike.front().currency};
        for (const ChargeRow& row : alike | std::views::drop(mostNamed))
            others.share += row.share;
        kept.push_back(others);
    }
    chargeback.rows = std::move(kept);
    return chargeback;
}

Table chargebackTable(const Chargeback& chargeback) {
    using Entry = const ChargeRow&;
    const ChargeLevel level = chargeback.terms.level;
    const CurrencyTotals totals = chargeback.bill.totals();
    TableBuilder builder(chargeback.rows);
    builder.column({.title = levelName(level), .key = "name"}, chargeName, [](Entry r) {
        return r.consumer && !r.consumer->name.empty() ? recordedNameOf(*r.consumer) : Value(chargeName(r));
    });
    builder.linksTo([](Entry r) { return linkTo(r.consumer, r.capacityId); });
    if (level == ChargeLevel::Item)
        builder.column({.title = dimensionName(Dimension::Workspace), .key = "workspace"},
                       [](Entry r) { return r.consumer ? workspaceValueOf(*r.consumer) : Value(); });
    if (level == ChargeLevel::Item || level == ChargeLevel::Workspace)
        builder.column(
            {.title = chargeback.hasDepartments ? levelName(ChargeLevel::Department) : QString(), .key = "department"},
            [](Entry r) { return textOrNothing(r.department); });
    builder.column({.title = Text::tr("CU-seconds"),
                    .kind = ColumnKind::Number,
                    .help = Text::tr("Billable load and on-demand usage; or what was paid for and not used."),
                    .summed = true,
                    .key = "cu_s"},
                   [](Entry r) { return toCuS(r.share.cuMs); });
    builder.column(
        moneyColumn({.title = Text::tr("Share of the bill"), .help = chargebackRule(chargeback.terms), .key = "cost"},
                    totals),
        [](Entry r) { return r.share.cost; });
    builder.column(currencyColumn(totals), [](Entry r) { return r.currency ? Value(*r.currency) : Value(); });
    builder.column({.title = Text::tr("Share"), .kind = ColumnKind::Share, .summed = true, .key = "share_pct"},
                   [totals](Entry r) {
                       return r.currency ? percentOf(r.share.cost, totals.find(*r.currency)->amount) : kUnknown;
                   });
    const auto hasId = [](Entry r) {
        return r.consumer && r.consumer->by != Dimension::User && !r.consumer->id.empty();
    };
    builder.column({.title = std::ranges::any_of(chargeback.rows, hasId) ? Text::tr("Id") : QString(),
                    .kind = ColumnKind::Id,
                    .key = "id",
                    .isDetail = true},
                   [](Entry r) { return r.consumer ? textValue(r.consumer->id) : Value(); });
    builder.column({.key = "row"}, [](Entry r) { return chargeKindCode(r.kind); });

    Table table = builder.build();
    table.totalLabel = totalLabelFor(totals);
    if (!totals.all().empty())
        table.counts = builder.rowsWhere([](Entry r) { return r.currency.has_value(); });
    table.emptyNote = Text::tr("Nothing was billed or used in this period.");
    table.forScripts.leadingKeys = {"name", "cu_s", "cost"};
    return table;
}

} // namespace headroom
