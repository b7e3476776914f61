#include "app/printing.h"
#include "app/subcommand.h"
#include "core/results/money/terms_results.h"
#include "core/settings/settings.h"
#include "core/storage/store_editor.h"

namespace headroom {
namespace {

/// `start` with what the options change. Changed prices are no longer those of their date.
Prices withOptions(const Invocation& call, const Prices& start) {
    Prices prices = start;
    for (const PriceField& field : priceFields())
        prices.*field.member = call.number(field.key, field.most).value_or(prices.*field.member);
    if (prices != start)
        prices.dated = QDate::currentDate().toString(Qt::ISODate);
    if (call.has("currency"))
        prices.currency = call.required("currency").trimmed();
    if (call.has("dated"))
        prices.dated = call.required("dated");
    return prices;
}

BillingTerms termsWithOptions(const Invocation& call, const Capacity& capacity, const Prices& defaults) {
    BillingTerms terms = call.has("reset") ? BillingTerms() : capacity.terms;
    const Prices before = terms.prices.value_or(defaults);
    const Prices prices = withOptions(call, before);
    if (!terms.prices && prices != before && !call.has("cu-hour") &&
        !isKnown(billedPricesOf(capacity, defaults).perCuHour))
        throw UsageError(Text::tr("%1 has no list price, so --cu-hour is needed too.").arg(capacity.sku));
    if (!call.has("cu-hour") && !isSameCurrency(prices.currency, before.currency))
        throw UsageError(Text::tr("Nothing is converted, so another currency needs --cu-hour too."));
    if (!call.has("viewer-licence") && !isSameCurrency(prices.currency, before.currency))
        printNotes(
            {Text::tr("A viewer's licence is now %1 a month, as nothing is converted. Set it with --viewer-licence.")
                 .arg(prices.money(prices.perViewerMonth))});
    if (prices != before || call.has("cu-hour"))
        terms.prices = prices;
    if (call.has("region"))
        terms.region = call.text("region");
    if (call.has("sku")) {
        call.sizeCu();
        terms.sku = call.text("sku").trimmed().toUpper();
    }
    return terms;
}

Exit runPrices(const Invocation& call) {
    const Prices defaults = settings::prices();
    if (call.has("capacity")) {
        Store store = call.openStore(Store::IfMissing::ReadAsEmpty);
        const Capacity capacity = call.capacity(store);
        if (const BillingTerms terms = termsWithOptions(call, capacity, defaults); terms != capacity.terms)
            editStore(store, saveTermsEdit(capacity, terms).apply);
        printRecord(priceRecord(defaults, call.capacity(store)), call.format());
        return Exit::Done;
    }
    if (call.has("region") || call.has("sku"))
        throw UsageError(Text::tr("--region and --sku are one capacity's, so they need --capacity."));
    const Prices prices = withOptions(call, call.has("reset") ? Prices() : defaults);
    if (prices != defaults)
        settings::savePrices(prices);
    printRecord(priceRecord(prices), call.format());
    return Exit::Done;
}

Day dayOfOption(const Invocation& call, const QString& option) {
    return std::chrono::floor<std::chrono::days>(call.time(option));
}

Reservation reservationOf(const Invocation& call, Store& store, const Prices& defaults) {
    constexpr double kMostMonths = 120;
    if (call.has("cu") == call.has("sku"))
        throw UsageError(Text::tr("Give the size with either --cu or --sku."));
    if (call.has("to") && call.has("months"))
        throw UsageError(Text::tr("--to does not go with --months."));
    if (call.has("capacity") && call.has("region"))
        throw UsageError(Text::tr("--capacity does not go with --region."));
    Reservation reservation{.sizeCu =
                                call.has("sku") ? call.sizeCu() : call.number("cu", kLargestReservationCu).value_or(0),
                            .start = dayOfOption(call, "from"),
                            .region = call.text("region")};
    const auto months = static_cast<int>(call.number("months", kMostMonths).value_or(kUsualReservationMonths));
    reservation.end = call.has("to") ? dayOfOption(call, "to") : dayOf(dateOf(reservation.start).addMonths(months));
    if (call.has("capacity"))
        reservation.capacityId = call.capacity(store).id;

    const Prices usual = usualPricesFor(reservation, store.capacities(), defaults);
    reservation.currency = call.has("currency") ? call.required("currency") : usual.currency;
    if (!call.has("cu-hour") && !isSameCurrency(reservation.currency, usual.currency))
        throw UsageError(Text::tr("Nothing is converted, so another currency needs --cu-hour too."));
    reservation.perCuHour = call.number("cu-hour", priceFields().front().most).value_or(usual.reservedPerCuHour());
    if (const QString fault = faultOf(reservation, store.capacities(), defaults); !fault.isEmpty())
        throw UsageError(fault);
    return reservation;
}

std::int64_t reservationIdOf(const Invocation& call) {
    bool isNumber = false;
    const qlonglong id = call.arguments().value(1).toLongLong(&isNumber);
    if (!isNumber)
        throw UsageError(Text::tr("Give the id of the reservation to remove. \"headroom reservation list\" has it."));
    return id;
}

Exit runReservation(const Invocation& call) {
    const QString action = call.arguments().front();
    if (!QStringList{"add", "list", "remove"}.contains(action))
        throw UsageError(Text::tr("\"%1\" is none of add, list and remove.").arg(action));
    if (const qsizetype most = action == "remove" ? 2 : 1; call.arguments().size() > most)
        throw UsageError(Text::tr("The argument \"%1\" is one too many.").arg(call.arguments()[most]));

    const Prices defaults = settings::prices();
    Store store = call.openStore(action == "add" ? Store::IfMissing::Create : Store::IfMissing::ReadAsEmpty);
    if (action == "add")
        editStore(store, saveReservationEdit(reservationOf(call, store, defaults)).apply);
    else if (action == "remove")
        editStore(store, removeReservationEdit({.id = reservationIdOf(call)}).apply);
    printTable(reservationTable(BillingTables(store.database()).reservations(), store.capacities(), defaults),
               call.format());
    return Exit::Done;
}

} // namespace

Subcommand pricesCommand() {
    QList<QCommandLineOption> options{
        {"capacity", Text::tr("This capacity's own prices, which the store keeps. Default: those of all others."),
         "NAME|ID"},
        {"currency", Text::tr("A symbol or a code."), "TEXT"},
        {"dated", Text::tr("When and where the prices hold. Default after a change: today."), "TEXT"},
        {"reset", Text::tr("Go back to the list prices; for a capacity, to the default ones.")}};
    for (const PriceField& field : priceFields())
        options << QCommandLineOption(field.key, field.name + '.', "NUMBER");
    options << QCommandLineOption("region", Text::tr("The capacity's Azure region, for reservations."), "TEXT");
    options << QCommandLineOption("sku", Text::tr("The capacity's SKU, where its data names none."), "SKU");
    return {
        "prices", {}, Text::tr("Print the prices that costs are worked out with, or change them."), options, runPrices};
}

Subcommand reservationCommand() {
    return {
        "reservation",
        "add|list|remove ID...",
        Text::tr("Keep the reservations that bills and plans count on."),
        {{"cu", Text::tr("Its size in CU."), "NUMBER"},
         {"sku", Text::tr("Or its size as a SKU, such as F64."), "SKU"},
         {"from", Text::tr("Its first day. Required."), "DATE"},
         {"months", Text::tr("Its term. Default: 12."), "NUMBER"},
         {"to", Text::tr("Or the first day after its term."), "DATE"},
         {"capacity", Text::tr("It covers only this capacity. Default: it is shared."), "NAME|ID"},
         {"region", Text::tr("It is shared by the capacities of this region."), "TEXT"},
         {"cu-hour", Text::tr("Its price for a CU-hour. Default: the capacities' price, less the discount."), "NUMBER"},
         {"currency", Text::tr("Default: that of the capacities."), "TEXT"}},
        runReservation};
}

} // namespace headroom
