#include "core/results/money/bill_results.h"

#include "core/model/format.h"
#include "core/results/money/money_words.h"

namespace headroom {
namespace {

struct BillRow {
    QString name;
    std::optional<Capacity> capacity{};
    QString currency{};
    QString skus{};
    BillAmounts amounts{};
    double runningHours = kUnknown;
    double reservedCost = kUnknown;
    double assumedCost = kUnknown;
    double assumedHours = kUnknown;
    double unpricedHours = kUnknown;
};

QString skusOf(const CapacityBill& bill) {
    QStringList skus;
    for (const RunningSpan& span : bill.time.spans)
        skus << (bill.capacity.windows > 0 ? bill.capacity.skuAt(span.baseCu) : bill.capacity.sku);
    skus.removeDuplicates();
    return skus.isEmpty() ? bill.capacity.sku : skus.join(", ");
}

std::vector<BillRow> billRowsOf(const Bill& bill) {
    std::vector<BillRow> rows;
    rows.reserve(bill.capacities.size() + bill.idle.size());
    for (const CapacityBill& part : bill.capacities)
        rows.push_back({.name = part.capacity.name,
                        .capacity = part.capacity,
                        .currency = part.prices.currency,
                        .skus = skusOf(part),
                        .amounts = part.amounts(),
                        .runningHours = part.hasData() ? hoursOf(part.time.length()) : kUnknown,
                        .reservedCost = roundedToCents(part.reservedCost),
                        .assumedCost = part.assumedCost(),
                        .assumedHours = hoursOf(part.time.assumed),
                        .unpricedHours = hoursOf(part.time.unpriced)});
    for (const IdleReservation& idle : bill.idle)
        rows.push_back({.name = Text::tr("Idle hours of %1").arg(reservationName(idle.reservation)),
                        .currency = idle.reservation.currency,
                        .amounts = {.capacity = idle.cost, .pauses = 0, .overage = 0, .onDemand = 0},
                        .reservedCost = idle.cost,
                        .assumedCost = 0});
    return rows;
}

template <class AmountOf>
CurrencyTotals totalsOver(const Bill& bill, AmountOf amountOf) {
    CurrencyTotals totals;
    for (const CapacityBill& part : bill.capacities) {
        if (const double amount = std::invoke(amountOf, part); amount > 0)
            totals.add(part.prices.currency, amount);
    }
    return totals;
}

QString partsSentence(const Bill& bill) {
    QStringList parts;
    const auto add = [&](const QString& phrase, const CurrencyTotals& totals) {
        if (!totals.all().empty())
            parts << phrase.arg(totalsText(totals));
    };
    add(Text::tr("%1 of pause bills"),
        totalsOver(bill, [](const CapacityBill& part) { return part.amounts().pauses; }));
    add(Text::tr("%1 of capacity overage"),
        totalsOver(bill, [](const CapacityBill& part) { return part.amounts().overage; }));
    add(Text::tr("%1 of on-demand usage"),
        totalsOver(bill, [](const CapacityBill& part) { return part.amounts().onDemand; }));
    CurrencyTotals idle;
    for (const IdleReservation& hours : bill.idle)
        idle.add(hours.reservation.currency, hours.cost);
    add(Text::tr("%1 for reserved hours that no recorded capacity used"), idle);
    return parts.isEmpty() ? QString() : Text::tr("That includes %1.").arg(listText(parts));
}

/// A sentence about the capacities that something is true of; empty if there are none.
template <class Test>
QString sentenceOn(const Bill& bill, const QString& sentence, Test test) {
    QStringList names;
    for (const CapacityBill& part : bill.capacities) {
        if (test(part))
            names << part.capacity.name;
    }
    return names.isEmpty() ? QString() : sentence.arg(listText(names));
}

QString assumedSentence(const Bill& bill) {
    const CurrencyTotals assumed = totalsOver(bill, &CapacityBill::assumedCost);
    if (assumed.all().empty())
        return {};
    if (bill.capacities.size() > 1)
        return Text::
            tr("%1 of the bill is for time without timepoints, which is priced as running on the nearest known SKU.")
                .arg(totalsText(assumed));
    return Text::tr("%1 of the bill is for %2 without timepoints, which is priced as running on the nearest known SKU.")
        .arg(totalsText(assumed), format::duration(bill.capacities.front().time.assumed));
}

} // namespace

QStringList billNotes(const Bill& bill) {
    using Part = const CapacityBill&;
    QStringList notes{
        sentenceOn(
            bill,
            Text::tr("%1: left out, since only F SKUs have a list price. Give its price for a CU-hour in the prices."),
            [](Part part) { return part.hasData() && !isKnown(part.prices.perCuHour); }),
        sentenceOn(bill, Text::tr("%1: left out, since the data names no SKU. Give it in the prices."),
                   [](Part part) { return !isKnown(part.time.cuMs()) && part.prices.perCuHour != 0; }),
        assumedSentence(bill),
        sentenceOn(bill,
                   Text::tr("%1: months before and after its data are not priced, as nothing shows that it existed."),
                   [](Part part) { return part.time.unpriced > 0s; }),
        sentenceOn(bill, Text::tr("%1: the data names no SKU, so it is priced as an F SKU."),
                   [](Part part) {
                       return familyOf(part.capacity.sku) == SkuFamily::Unknown && !part.capacity.terms.prices &&
                              isKnown(part.amounts().total());
                   }),
        sentenceOn(bill,
                   Text::tr("%1: the data does not tell what every pause billed, so the true bill may be higher."),
                   [](Part part) { return part.unknownPauseBills > 0; }),
        sentenceOn(bill,
                   Text::tr("%1: on-demand operations are missing, so that usage is estimated from its 24-hour sums."),
                   [](Part part) { return part.onDemand.estimatedCuMs > 0; }),
        sentenceOn(bill,
                   Text::tr("%1: some on-demand usage is of an unknown category. It is priced at the lowest "
                            "multiple, and may cost up to three times that."),
                   [](Part part) { return part.onDemand.unknownMultipleCuMs > 0; })};
    for (const Reservation& reservation : bill.coveringNothing)
        notes << Text::tr("The reservation of %1 CU covers nothing: no F SKU in its scope is priced in %2.")
                     .arg(format::number(reservation.sizeCu), reservation.currency);
    const bool isIdleListed = !bill.idle.empty();
    if (bill.capacities.size() == 1 && bill.capacities.front().sharesReservation && !isIdleListed)
        notes << Text::tr(
            "It shares a reservation. Hours of that which nothing used are in the bill of all capacities.");
    notes.removeAll(QString());
    return notes;
}

QString billBasis(const Bill& bill) {
    QStringList notes;
    for (const CapacityBill& part : bill.capacities) {
        if (part.prices.perCuHour > 0)
            notes << part.prices.note();
    }
    notes.removeDuplicates();
    const QString prices = notes.size() > 1 ? Text::tr("At each capacity's own price.") : notes.value(0);
    return (prices + ' ' + Text::tr("Storage, licences and tax come on top.")).trimmed();
}

Conclusion billConclusion(const Bill& bill, const Accounts& accounts) {
    const QString period = periodName(bill.period, accounts.zone);
    const CurrencyTotals totals = bill.totals();
    if (totals.all().empty())
        return {.headline = Text::tr("The bill for %1 is not known.").arg(period), .points = billNotes(bill)};
    const bool goesOn = bill.period.contains(timepointOf(accounts.now));
    const QString sentence =
        goesOn ? Text::tr("The bill for %1 comes to %2 so far.") : Text::tr("The bill for %1 comes to %2.");
    return {.headline = (sentence.arg(period, totalsText(totals)) + ' ' + partsSentence(bill)).trimmed(),
            .points = billNotes(bill) << billBasis(bill)};
}

Table billTable(const Bill& bill) {
    using Entry = const BillRow&;
    const CurrencyTotals totals = bill.totals();
    TableBuilder builder(billRowsOf(bill));
    const auto addAmount = [&](const TableColumn& column, double BillAmounts::* amount) {
        builder.column(moneyColumn(column, totals), [amount](Entry r) { return r.amounts.*amount; });
    };
    builder.column({.title = Text::tr("Capacity"), .key = "capacity"}, [](Entry r) { return r.name; });
    builder.column({.title = Text::tr("SKU"), .key = "sku"}, [](Entry r) { return textOrNothing(r.skus); });
    builder.column({.title = Text::tr("Hours run"), .kind = ColumnKind::Number, .key = "running_hours"},
                   [](Entry r) { return r.runningHours; });
    addAmount({.title = Text::tr("For the SKU"),
               .help = Text::tr("CU times running hours, reserved or pay-as-you-go, whatever was used."),
               .key = "capacity_cost"},
              &BillAmounts::capacity);
    addAmount({.title = Text::tr("Pauses"),
               .help = Text::tr("A pause bills the carryforward and all that is booked."),
               .key = "pause_cost"},
              &BillAmounts::pauses);
    addAmount({.title = Text::tr("Overage"), .help = Text::tr("Capacity overage (billed)."), .key = "overage_cost"},
              &BillAmounts::overage);
    addAmount({.title = Text::tr("On demand"), .key = "on_demand_cost"}, &BillAmounts::onDemand);
    builder.column(moneyColumn({.title = Text::tr("Total"), .key = "total"}, totals),
                   [](Entry r) { return r.amounts.total(); });
    builder.column(currencyColumn(totals), [](Entry r) { return r.currency; });
    const auto titleIfAny = [&](const QString& title, double BillRow::* amount) {
        return std::ranges::any_of(*builder.rows(), [&](Entry r) { return r.*amount > 0; }) ? title : QString();
    };
    builder.column(moneyColumn({.title = titleIfAny(Text::tr("Of it, reserved"), &BillRow::reservedCost),
                                .key = "reserved_cost",
                                .isDetail = true},
                               totals),
                   [](Entry r) { return r.reservedCost; });
    builder.column(
        moneyColumn(
            {.title = titleIfAny(Text::tr("Of it, assumed"), &BillRow::assumedCost),
             .help = Text::tr("For time without timepoints, which is priced as running on the nearest known SKU."),
             .key = "assumed_cost"},
            totals),
        [](Entry r) { return r.assumedCost; });
    builder.column({.key = "assumed_hours"}, [](Entry r) { return r.assumedHours; });
    builder.column({.title = titleIfAny(Text::tr("Hours not priced"), &BillRow::unpricedHours),
                    .kind = ColumnKind::Number,
                    .help = Text::tr("In months before and after its data."),
                    .key = "unpriced_hours"},
                   [](Entry r) { return r.unpricedHours; });
    builder.column({.key = "capacity_id"}, [](Entry r) { return r.capacity ? Value(r.capacity->id) : Value(); });

    Table table = builder.build();
    table.totalLabel = table.rows > 1 ? totalLabelFor(totals) : QString();
    table.counts = builder.rowsWhere([](Entry r) { return isKnown(r.amounts.total()); });
    table.forScripts.leadingKeys = {"capacity",     "capacity_cost",  "pause_cost",
                                    "overage_cost", "on_demand_cost", "total"};
    return table;
}

} // namespace headroom
