#include "app/printing.h"
#include "app/subcommand.h"
#include "core/import/containers/byte_source.h"
#include "core/import/department_file.h"
#include "core/model/calendar.h"
#include "core/output/safe_file.h"
#include "core/results/money/bill_results.h"
#include "core/results/money/chargeback_results.h"
#include "core/results/money/chargeback_workbook.h"
#include "core/results/money/department_results.h"
#include "core/storage/store_editor.h"

#include <QDir>
#include <QFileInfo>

namespace headroom {
namespace {

std::optional<TimeRange> monthAskedFor(const Invocation& call) {
    if (!call.has("month"))
        return std::nullopt;
    if (call.has("from") || call.has("to"))
        throw UsageError(Text::tr("--month does not go with --from or --to."));
    const QDate first = QDate::fromString(call.text("month") + "-01", Qt::ISODate);
    if (!first.isValid() || !isPlausible(dayOf(first)))
        call.reject("month", Text::tr("Give a month such as 2026-03."));
    return rangeOfDays(first, first.addMonths(1).addDays(-1), call.zone());
}

void withBill(const Invocation& call, const std::function<void(Accounts&, const Bill&)>& use,
              const QString& fileToWrite = {}) {
    const std::optional<TimeRange> month = monthAskedFor(call);
    const auto read = [&](const Tenant& tenant) {
        Accounts accounts = call.accountsOf(tenant);
        const TimeRange period = month ? *month : call.range(spanOfAllData(tenant.capacities, accounts));
        if (period.empty())
            throw Error(
                Text::tr("This period is empty, or lies outside the data. Give both --from and --to, or --month."));
        use(accounts, billOf(accounts, tenant.capacities, period, {.progress = progressPrinter()}));
    };
    call.withCapacities(Invocation::Spanning::Recorded, read, fileToWrite);
}

Exit runBill(const Invocation& call) {
    withBill(call, [&](const Accounts& accounts, const Bill& bill) {
        printConclusion(billConclusion(bill, accounts), call.format());
        printTable(billTable(bill), call.format());
    });
    return Exit::Done;
}

std::optional<DepartmentMap> mapAskedFor(const Invocation& call) {
    if (call.has("encoding") && !isKnownEncoding(call.text("encoding")))
        call.reject("encoding", Text::tr("Give a name such as windows-1252."));
    return call.has("map") ? std::optional(readDepartments(call.required("map"), call.text("encoding"))) : std::nullopt;
}

Exit runChargeback(const Invocation& call) {
    const ChargebackTerms terms{
        .level = static_cast<ChargeLevel>(call.choice("by", {"department", "domain", "workspace", "item", "user"})),
        .unused = static_cast<Unused>(call.choice("unused", {"separate", "spread"}))};
    const QString path = call.has("out") ? call.required("out") : QString();
    const QString suffix = QFileInfo(path).suffix().toLower();
    if (call.has("out") && suffix != "xlsx" && suffix != "csv")
        call.reject("out", Text::tr("Give a file name that ends in .xlsx or .csv."));
    if (call.has("map") && QFileInfo::exists(path) && QFileInfo(path) == QFileInfo(call.text("map")))
        call.reject("out", Text::tr("That is the table of departments. Choose another name."));
    const std::optional<DepartmentMap> map = mapAskedFor(call);

    const auto split = [&](Accounts& accounts, const Bill& bill) {
        accounts.departments = map.value_or(accounts.departments);
        const WorkHooks hooks{.progress = progressPrinter()};
        const Chargeback chargeback = chargebackOf(accounts, bill, terms, hooks);
        if (suffix == "xlsx")
            writeWholeFile(path, chargebackWorkbookOf(accounts, bill, terms, call.has("with-users"), hooks));
        else if (suffix == "csv")
            writeWholeFile(path, chargebackCsvOf(chargeback));
        printConclusion(chargebackConclusion(chargeback, accounts.zone), call.format());
        printTable(chargebackTable(chargeback), call.format());
    };
    withBill(call, split, path);
    if (!path.isEmpty())
        printMessage(Text::tr("Wrote %1").arg(QDir::toNativeSeparators(path)));
    return Exit::Done;
}

Exit runDepartments(const Invocation& call) {
    if (call.has("map") && call.has("clear"))
        throw UsageError(Text::tr("--map does not go with --clear."));
    const std::optional<DepartmentMap> map = call.has("clear") ? DepartmentMap() : mapAskedFor(call);
    Store store = call.openStore(map ? Store::IfMissing::Create : Store::IfMissing::ReadAsEmpty);
    if (map)
        editStore(store, saveDepartmentsEdit(*map).apply);
    printTable(departmentRuleTable(BillingTables(store.database()).departments()), call.format());
    return Exit::Done;
}

QList<QCommandLineOption> periodOptions() {
    return {anyCapacityOption(),
            {"month", Text::tr("A calendar month, such as 2026-03."), "MONTH"},
            {"from", Text::tr("The start, in ISO 8601; in --zone unless it has an offset. Default: that of the data."),
             "TIME"},
            rangeOptions().back(),
            zoneOption(),
            spikeLimitOption()};
}

QCommandLineOption mapEncodingOption() {
    return {"encoding", Text::tr("Of a map that is not UTF-8, such as windows-1252."), "NAME"};
}

} // namespace

Subcommand billCommand() {
    return {.name = "bill",
            .arguments = {},
            .purpose = Text::tr("Work out what each capacity cost in a period."),
            .options = periodOptions(),
            .run = runBill,
            .timesAre = TimesAre::InZone};
}

Subcommand chargebackCommand() {
    const QList<QCommandLineOption> own{
        {"by", Text::tr("department, domain, workspace, item or user. Default: workspace."), "WHAT", "workspace"},
        {"map", Text::tr("A table with the columns workspace and department, in place of the stored ones."), "FILE"},
        mapEncodingOption(),
        {"unused", Text::tr("Unused capacity is a row, or is spread by load. Default: separate."), "separate|spread",
         "separate"},
        {"out", Text::tr("Also write a workbook with every level (.xlsx), or this table (.csv)."), "FILE"},
        {"with-users", Text::tr("Name users in the workbook. They are numbered by default.")}};
    return {.name = "chargeback",
            .arguments = {},
            .purpose = Text::tr("Split the bill by who used the capacities."),
            .options = own + periodOptions(),
            .run = runChargeback,
            .timesAre = TimesAre::InZone};
}

Subcommand departmentsCommand() {
    return {"departments",
            {},
            Text::tr("List the workspaces' departments, or replace them."),
            {{"map", Text::tr("Store a table with the columns workspace and department."), "FILE"},
             mapEncodingOption(),
             {"clear", Text::tr("Remove them all.")}},
            runDepartments};
}

} // namespace headroom
