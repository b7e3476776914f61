#include "core/results/money/chargeback_workbook.h"

#include "core/model/time_text.h"
#include "core/output/workbook_writer.h"
#include "core/results/money/bill_results.h"
#include "core/results/money/chargeback_results.h"
#include "core/results/money/money_words.h"
#include "core/results/table_export.h"

namespace headroom {
namespace {

const char* excelFormatOf(ColumnKind kind) {
    switch (kind) {
    case ColumnKind::Money: return "#,##0.00";
    case ColumnKind::Number: return "#,##0.0";
    case ColumnKind::Share: return "0.0%";
    default: return "General";
    }
}

WorkbookSheet sheetOf(const QString& name, const QStringList& lines, const Table& table) {
    WorkbookSheet sheet{.name = name, .lines = lines, .rows = table.rows, .totalLabel = table.totalLabel};
    for (const TableColumn& column : table.columns)
        sheet.columns.push_back(
            {.title = column.title, .numberFormat = excelFormatOf(column.kind), .summed = column.summed});
    sheet.cell = [table](std::size_t row, std::size_t column) {
        const Value value = table.cell(row, column);
        return table.columns[column].kind == ColumnKind::Share ? Value(numberOf(value) / 100) : value;
    };
    return sheet;
}

QString periodLine(TimeRange period, const QTimeZone& zone) {
    return Text::tr("Period: %1 to %2 (%3)")
        .arg(editableTime(period.start, zone, "yyyy-MM-dd HH:mm"), editableTime(period.end, zone, "yyyy-MM-dd HH:mm"),
             QString::fromUtf8(zone.id()));
}

} // namespace

QByteArray chargebackWorkbookOf(const Accounts& accounts, const Bill& bill, const ChargebackTerms& terms,
                                bool withUsers, const WorkHooks& hooks) {
    QStringList capacities;
    for (const CapacityBill& part : bill.capacities)
        capacities << part.capacity.name;
    const QStringList scope{periodLine(bill.period, accounts.zone),
                            Text::tr("Capacities: %1").arg(listText(capacities))};

    std::vector<ChargeLevel> levels(std::from_range, kChargeLevels);
    std::ranges::stable_partition(levels, [&](ChargeLevel level) { return level == terms.level; });
    std::vector<WorkbookSheet> sheets;
    for (const ChargeLevel level : levels) {
        hooks.announce(Text::tr("Splitting the bill"), shareDone(sheets.size(), levels.size()));
        Chargeback chargeback =
            chargebackOf(accounts, bill, {.level = level, .unused = terms.unused}, {.stop = hooks.stop});
        if (!withUsers && terms.level != ChargeLevel::User)
            chargeback = withoutUserNames(std::move(chargeback));
        const QString title = Text::tr("Chargeback: %1").arg(levelName(level));
        sheets.push_back(sheetOf(levelName(level), QStringList{title} + scope, chargebackTable(chargeback)));
    }

    const Conclusion conclusion = billConclusion(bill, accounts);
    sheets.push_back(sheetOf(Text::tr("Bill"), QStringList{Text::tr("The bill")} + scope, billTable(bill)));
    const QStringList method{
        chargebackRule(terms),
        Text::tr("In each currency, the rows of a sheet add up to the bill. Currencies are never added."),
        Text::tr("Unassigned is load without a department, domain or name. Unexplained is load that no operation or "
                 "daily total explains, and time without data."),
        Text::tr("Headroom worked this out from capacity metrics. It is not an invoice.")};
    sheets.push_back({.name = Text::tr("Notes"),
                      .lines = QStringList{Text::tr("Notes")} + scope + QStringList{conclusion.headline} +
                               conclusion.points + method});
    return workbookOf(sheets);
}

QByteArray chargebackCsvOf(const Chargeback& chargeback) {
    Table table = chargebackTable(chargeback);
    ScriptTable& rows = table.forScripts;
    const auto ownColumns = static_cast<std::size_t>(rows.keys.size());
    rows.keys << "from" << "to";
    rows.cell = [ownColumns, own = rows.cell, period = chargeback.bill.period](std::size_t row, std::size_t column) {
        if (column < ownColumns)
            return own(row, column);
        return Value(Instant(column == ownColumns ? period.start : period.end));
    };
    QByteArray csv(kUtf8Mark);
    writeForScripts(table, TableFormat::Csv, [&](std::string_view text) { csv += QByteArrayView(text); });
    return csv;
}

} // namespace headroom
