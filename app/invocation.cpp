#include "app/invocation.h"

#include "core/history/history_cache.h"
#include "core/history/incident_analysis.h"
#include "core/model/calendar.h"
#include "core/model/time_text.h"
#include "core/model/time_zones.h"
#include "core/results/import_results.h"
#include "core/settings/settings.h"

#include <QDir>

namespace headroom {

Invocation::Invocation(const QCommandLineParser& parser, const QList<QCommandLineOption>& options, TimesAre timesAre)
    : parser_(parser), timesAre_(timesAre) {
    for (const QCommandLineOption& option : options)
        options_ += option.names();
}

QString Invocation::required(const QString& option) const {
    if (text(option).isEmpty())
        throw UsageError(Text::tr("--%1 is required.").arg(option));
    return text(option);
}

void Invocation::reject(const QString& option, const QString& advice) const {
    throw UsageError(Text::tr("--%1 cannot be \"%2\".").arg(option, text(option)) + ' ' + advice);
}

qsizetype Invocation::choice(const QString& option, const QStringList& choices) const {
    const qsizetype place = choices.indexOf(text(option).toLower());
    if (place < 0)
        reject(option, Text::tr("Give one of %1.").arg(choices.join(", ")));
    return place;
}

Instant Invocation::time(const QString& option) const {
    const auto time = parseTime(required(option), timesAre_ == TimesAre::InZone ? zone() : QTimeZone::utc());
    if (!time)
        reject(option, Text::tr("Give an ISO 8601 time such as 2026-03-02T08:00:00Z."));
    return std::clamp<Instant>(*time, kPlausibleTime.start, kPlausibleTime.end);
}

std::optional<double> Invocation::number(const QString& option, double most) const {
    if (!has(option))
        return std::nullopt;
    bool isNumber = false;
    const double value = text(option).remove('%').toDouble(&isNumber);
    if (!isNumber || !(value >= 0 && value <= most))
        reject(option, Text::tr("Give a number from 0 to %1, without separators.").arg(most, 0, 'f', 0));
    return value;
}

SizingTerms Invocation::sizingTerms() const {
    const auto viewers = number("viewers", 1e7);
    return {number("tolerance", 100).value_or(SizingTerms().delayTolerancePct),
            viewers ? std::optional(std::llround(*viewers)) : std::nullopt};
}

double Invocation::sizeCu() const {
    const auto units = capacityUnitsOf(required("sku"));
    if (!units)
        reject("sku", Text::tr("Give a SKU from F2 to F8192."));
    return *units;
}

QString Invocation::storePath() const {
    return has("db") ? required("db") : Store::defaultPath();
}

Store Invocation::openStore(Store::IfMissing ifMissing) const {
    return Store(storePath(), ifMissing, {.progress = progressPrinter()});
}

TableFormat Invocation::format() const {
    constexpr std::array kFormats{TableFormat::Table, TableFormat::Csv, TableFormat::Json};
    return kFormats[static_cast<std::size_t>(choice("format", {"table", "csv", "json"}))];
}

double Invocation::spikeLimitPct() const {
    if (!has("spike-limit"))
        return SpikePolicy().limitPct;
    const double limitPct = text("spike-limit").remove('%').toDouble();
    if (!(limitPct >= kLowestSpikeLimitPct))
        reject("spike-limit", Text::tr("Give a percentage of 100 or more."));
    return limitPct;
}

SpikePolicy Invocation::spikePolicy() const {
    return {.limitPct = spikeLimitPct(), .hide = !has("keep-pause-spikes")};
}

QTimeZone Invocation::zone() const {
    if (!has("zone"))
        return QTimeZone::utc();
    if (text("zone") == "local")
        return QTimeZone::systemTimeZone();
    QTimeZone named = timeZoneNamed(text("zone").toUtf8());
    if (!named.isValid())
        reject("zone", Text::tr("Give UTC, local, or a name such as Europe/Berlin."));
    return named;
}

TimeRange Invocation::range(TimeRange span) const {
    if (has("from") && has("to") && time("to") < time("from"))
        throw UsageError(Text::tr("--to comes before --from."));
    return {has("from") ? std::chrono::ceil<Timepoints>(time("from")) : span.start,
            has("to") ? std::chrono::ceil<Timepoints>(time("to")) : span.end};
}

Capacity Invocation::capacity(Store& store) const {
    const std::vector<Capacity> stored = store.capacities();
    if (stored.empty())
        throw Error(Text::tr("The store %1 has no data. Run \"headroom import\" or \"headroom demo\" first.")
                        .arg(QDir::toNativeSeparators(store.path())));
    try {
        if (const auto found = findCapacity(stored, text("capacity")))
            return *found;
    } catch (const Error& several) {
        throw UsageError(Text::tr("--capacity is needed. %1").arg(messageOf(several)));
    }
    throw Error(
        Text::tr("The store has no capacity \"%1\". \"headroom capacities\" lists them.").arg(text("capacity")));
}

void Invocation::withHistory(const std::function<void(const History&, TimeRange)>& read,
                             const QString& fileToWrite) const {
    withStore(fileToWrite, [&](Store& store) {
        const History history(store, capacity(store), spikePolicy());
        read(history, range(history.capacity().span));
    });
}

void Invocation::withCapacities(Spanning spanning, const std::function<void(const Tenant&)>& read,
                                const QString& fileToWrite) const {
    withStore(fileToWrite, [&](Store& store) {
        std::vector<Capacity> capacities = store.capacities();
        if (has("capacity") || capacities.empty())
            capacities = {capacity(store)};
        else if (spanning == Spanning::Recorded)
            capacities = recordedOrAll(capacities);
        HistoryCache histories(store);
        read({.store = store, .capacities = capacities, .historyOf = histories.source(spikePolicy())});
    });
}

void Invocation::withStore(const QString& fileToWrite, const std::function<void(Store&)>& read) const {
    // Wrong usage is reported before anything about the store.
    spikePolicy();
    range({});
    Store store = openStore(Store::IfMissing::ReadAsEmpty);
    if (!fileToWrite.isEmpty())
        store.refuseToOverwrite(fileToWrite);
    const Snapshot snapshot(store);
    read(store);
}

Incident Invocation::incident(const History& history) const {
    const auto found = describeIncidents(history, TimeRange::of(timepointOf(time("incident"))));
    if (found.empty())
        throw Error(Text::tr("There was no incident at that time. \"headroom incidents\" lists them."));
    return found.front().incident;
}

Accounts Invocation::accountsOf(const Tenant& tenant) const {
    return Accounts::of(tenant.store, tenant.historyOf, settings::prices(), zone());
}

Accounts Invocation::accountsAround(const History& history) const {
    return Accounts::around(history, settings::prices(), zone());
}

Exit Invocation::printImport(const ImportResult& result) const {
    for (const FileResult& file : result.files)
        std::ranges::for_each(file.messages(file.name), printMessage);
    const FileResult total = result.total();
    printRecord(importRecord(result), format());
    if (result.has(FileResult::Outcome::Failed))
        return Exit::Failed;
    return total.rejected > 0 ? Exit::RowsRejected : Exit::Done;
}

} // namespace headroom
