#include "core/results/money/terms_results.h"

#include "core/model/format.h"
#include "core/results/money/money_words.h"

namespace headroom {
namespace {

QString scopeOf(const Reservation& reservation, std::span<const Capacity> capacities, const Prices& defaults) {
    QStringList names;
    for (const Capacity& capacity : capacitiesUnder(reservation, capacities, defaults))
        names << capacity.name;
    if (names.isEmpty())
        return Text::tr("Nothing that is stored");
    if (!reservation.capacityId.isEmpty())
        return Text::tr("Only %1").arg(names.front());
    return reservation.region.isEmpty() ? listText(names) : Text::tr("%1: %2").arg(reservation.region, listText(names));
}

} // namespace

Table priceRecord(const Prices& defaults, const std::optional<Capacity>& capacity) {
    using Entry = const Prices&;
    TableBuilder builder(std::vector{capacity ? billedPricesOf(*capacity, defaults) : defaults});
    builder.column({.title = Text::tr("Currency"), .key = "currency"}, [](Entry r) { return r.currency; });
    builder.column({.title = Text::tr("Prices of"), .key = "dated"}, [](Entry r) { return r.dated; });
    for (const PriceField& field : priceFields())
        builder.column({.title = field.name, .kind = ColumnKind::Number, .key = QString(field.key).replace('-', '_')},
                       [price = field.member](Entry r) { return r.*price; });
    if (!capacity)
        return builder.build();
    const auto add = [&](const TableColumn& column, const Value& value) {
        builder.column(column, [value](Entry) { return value; });
    };
    add({.title = Text::tr("Capacity"), .key = "capacity"}, capacity->name);
    add({.title = Text::tr("Has its own prices"), .kind = ColumnKind::Flag, .key = "own"},
        capacity->terms.prices.has_value());
    add({.title = Text::tr("Region"), .key = "region"}, textOrNothing(capacity->region));
    add({.title = Text::tr("SKU"), .key = "sku"}, textOrNothing(capacity->sku));
    return builder.build();
}

Edit saveTermsEdit(const Capacity& capacity, const BillingTerms& terms) {
    return {.doing = Text::tr("Saving prices"),
            .done = Text::tr("The prices of %1 were saved.").arg(capacity.name),
            .apply = [id = capacity.id, terms](StoreEditor& editor) { editor.billing().saveTerms(id, terms); }};
}

Table reservationTable(std::vector<Reservation> reservations, std::vector<Capacity> capacities,
                       const Prices& defaults) {
    using Entry = const Reservation&;
    TableBuilder builder(std::move(reservations));
    builder.column({.title = Text::tr("Id"), .kind = ColumnKind::Count, .key = "id"}, [](Entry r) { return r.id; });
    builder.column({.title = Text::tr("CU"), .kind = ColumnKind::Number, .key = "cu"},
                   [](Entry r) { return r.sizeCu; });
    builder.column({.title = Text::tr("From"), .kind = ColumnKind::Date, .key = "from"},
                   [](Entry r) { return Instant(r.start); });
    builder.column({.title = Text::tr("Last day"), .kind = ColumnKind::Date},
                   [](Entry r) { return Instant(r.end - std::chrono::days(1)); });
    builder.column({.kind = ColumnKind::Date, .key = "to"}, [](Entry r) { return Instant(r.end); });
    builder.column({.title = Text::tr("Covers")},
                   [all = std::move(capacities), defaults](Entry r) { return scopeOf(r, all, defaults); });
    builder.column({.key = "capacity_id"}, [](Entry r) { return textOrNothing(r.capacityId); });
    builder.column({.key = "region"}, [](Entry r) { return textOrNothing(r.region); });
    builder.column({.title = Text::tr("For a CU-hour"), .kind = ColumnKind::Number, .key = "cu_hour"},
                   [](Entry r) { return r.perCuHour; });
    builder.column({.title = Text::tr("Monthly"), .kind = ColumnKind::WholeMoney, .key = "monthly_cost"},
                   [](Entry r) { return r.monthlyCost(); });
    builder.column({.title = Text::tr("Currency"), .key = "currency"}, [](Entry r) { return r.currency; });
    Table table = builder.build();
    table.emptyNote = Text::tr("There are no reservations, so everything is priced pay-as-you-go.");
    return table;
}

Edit saveReservationEdit(const Reservation& reservation) {
    return {.doing = Text::tr("Saving a reservation"),
            .done = Text::tr("The reservation was saved."),
            .apply = [reservation](StoreEditor& editor) { editor.billing().save(reservation); }};
}

Edit removeReservationEdit(const Reservation& reservation) {
    return {.question = Text::tr("Remove the %1?").arg(reservationName(reservation)),
            .consequence =
                Text::tr("Bills of its term are then worked out without it, past ones too. Nothing changes in Azure."),
            .confirmation = Text::tr("Remove"),
            .doing = Text::tr("Removing"),
            .done = Text::tr("The reservation was removed."),
            .apply = [id = reservation.id](StoreEditor& editor) { editor.billing().removeReservation(id); }};
}

} // namespace headroom
