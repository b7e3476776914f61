#include "core/results/store_results.h"

#include "core/model/error.h"
#include "core/model/format.h"
#include "core/results/columns.h"

#include <QFileInfo>

namespace headroom {
namespace {

TableColumn countColumn(const QString& title, const QString& key) {
    return {.title = title, .kind = ColumnKind::Count, .key = key};
}

} // namespace

Table importTable(std::vector<ImportEntry> entries, const QTimeZone& zone) {
    using Entry = const ImportEntry&;
    TableBuilder builder(std::move(entries));
    builder.column(
        {.title = Text::tr("File"), .key = "name"}, [](Entry r) { return QFileInfo(r.name).fileName(); },
        [](Entry r) { return r.name; });
    builder.column(
        {.title = Text::tr("Capacity"), .key = "capacities"},
        [](Entry r) { return r.capacityCount > 1 ? Text::tr("%1 capacities").arg(r.capacityCount) : r.capacities; },
        [](Entry r) { return r.capacities; });
    builder.column({.title = Text::tr("Period")}, [zone](Entry r) {
        return r.span.empty() ? Text::tr("A list of names") : format::range(r.span, zone);
    });
    builder.column(countColumn(Text::tr("Timepoints"), "windows"), [](Entry r) { return r.counts.windows; });
    builder.column({.key = "states"}, [](Entry r) { return r.counts.states; });
    builder.column(countColumn(Text::tr("Operations"), "operations"), [](Entry r) { return r.counts.operations; });
    builder.column(countColumn(Text::tr("Daily totals"), "daily_rows"), [](Entry r) { return r.counts.dailyRows; });
    builder.column({.key = "names"}, [](Entry r) { return r.counts.names; });
    builder.column({.key = "updated"}, [](Entry r) { return r.counts.updated; });
    builder.column({.title = Text::tr("Imported"), .kind = ColumnKind::Time, .key = "time"},
                   [](Entry r) { return Instant(std::chrono::floor<std::chrono::seconds>(r.at)); });
    builder.column({.title = Text::tr("Id"), .kind = ColumnKind::Count, .key = "id"},
                   [](Entry r) { return static_cast<std::int64_t>(r.id); });
    Table table = builder.build();
    table.emptyNote = Text::tr("Nothing has been imported.");
    table.forScripts.leadingKeys = {"id", "time", "windows", "states", "operations", "updated", "capacities", "name"};
    return table;
}

Table runTable(std::vector<NamedRun> runs) {
    using Entry = const NamedRun&;
    TableBuilder builder(std::move(runs));
    builder.column({.title = Text::tr("Name"), .key = "name"}, [](Entry r) { return r.name; });
    builder.column(countColumn(Text::tr("Timepoints"), "windows"), [](Entry r) { return r.counts.windows; });
    builder.column(countColumn(Text::tr("Operations"), "operations"), [](Entry r) { return r.counts.operations; });
    builder.column(countColumn(Text::tr("Delayed"), "delayed"), [](Entry r) { return r.counts.delayed; });
    builder.column(countColumn(Text::tr("Rejected"), "rejected"), [](Entry r) { return r.counts.rejected; });
    return builder.build();
}

} // namespace headroom
