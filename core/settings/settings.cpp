#include "core/settings/settings.h"

#include "core/model/error.h"
#include "core/model/format.h"
#include "core/model/text.h"
#include "core/model/time_text.h"
#include "core/platform/files.h"

#include <QCryptographicHash>
#include <QDir>
#include <QPoint>
#include <QSettings>
#include <QStandardPaths>

namespace headroom::settings {
namespace {

constexpr std::chrono::minutes kLongestSyncInterval = 24h;

QSettings openSettings() {
    return QSettings(location(), QSettings::IniFormat);
}

QString groupOfStore(const QString& storePath) {
    return "places/" + QCryptographicHash::hash(comparablePath(storePath).toUtf8(), QCryptographicHash::Md5).toHex();
}

template <class Choice>
Choice choiceOf(const QVariant& value, Choice last) {
    return static_cast<Choice>(std::clamp(value.toInt(), 0, static_cast<int>(last)));
}

QPoint pointOfRange(TimeRange range) {
    return {indexOf(range.start), indexOf(range.end)};
}

TimeRange rangeOfPoint(QPoint point) {
    return {timepointAt(point.x()), timepointAt(point.y())};
}

std::chrono::minutes syncIntervalOf(const QVariant& minutes) {
    return std::clamp(std::chrono::minutes(minutes.toInt()), 0min, kLongestSyncInterval);
}

QString isoOrEmpty(std::optional<Instant> time) {
    return time ? qstr(format::iso(*time)) : QString();
}

} // namespace

void useFolder(const QString& folder) {
    qputenv(kFolderVariable, QFile::encodeName(folder));
}

QString location() {
    if (const QString folder = qEnvironmentVariable(kFolderVariable); !folder.isEmpty())
        return QDir(folder).filePath("Headroom.ini");
    // Not Windows's registry, which roams: the settings name this computer's files, and hold a secret.
    return QStandardPaths::writableLocation(QStandardPaths::GenericConfigLocation) + "/Headroom/Headroom.conf";
}

Prices prices() {
    QSettings saved = openSettings();
    saved.beginGroup("prices");
    Prices prices;
    prices.currency = saved.value("currency", prices.currency).toString();
    prices.dated = saved.value("dated", prices.dated).toString();
    for (const PriceField& field : priceFields()) {
        bool isNumber = false;
        const double value = saved.value(field.key).toDouble(&isNumber);
        if (isNumber && value >= 0 && value <= field.most)
            prices.*field.member = value;
    }
    return prices;
}

void savePrices(const Prices& prices) {
    QSettings saved = openSettings();
    saved.beginGroup("prices");
    saved.setValue("currency", prices.currency);
    saved.setValue("dated", prices.dated);
    for (const PriceField& field : priceFields())
        saved.setValue(field.key, prices.*field.member);
    saved.sync();
    if (saved.status() != QSettings::NoError)
        throw Error(Text::tr("The prices could not be saved to %1.").arg(saved.fileName()));
}

Alerts alerts() {
    const QSettings saved = openSettings();
    const Alerts usual;
    const double warnPct = saved.value("alerts/warnPct", usual.rules.warnPct).toDouble();
    const std::chrono::minutes staleAfter(
        saved.value("alerts/staleMinutes", static_cast<int>(usual.rules.staleAfter.count())).toInt());
    return {.rules = {.warnPct = std::clamp(warnPct, 1.0, 100.0), .staleAfter = std::max(staleAfter, 1min)},
            .notifies = saved.value("alerts/notify", usual.notifies).toBool()};
}

void saveAlerts(const Alerts& alerts) {
    QSettings saved = openSettings();
    saved.setValue("alerts/warnPct", alerts.rules.warnPct);
    saved.setValue("alerts/staleMinutes", static_cast<int>(alerts.rules.staleAfter.count()));
    saved.setValue("alerts/notify", alerts.notifies);
}

Posting posting(const QString& storePath) {
    QSettings saved = openSettings();
    saved.beginGroup(groupOfStore(storePath) + "/posting");
    return {.url = saved.value("url").toString(), .withUsers = saved.value("withUsers").toBool()};
}

void savePosting(const QString& storePath, const Posting& posting) {
    QSettings saved = openSettings();
    saved.beginGroup(groupOfStore(storePath) + "/posting");
    saved.setValue("withUsers", posting.withUsers);
    saved.sync(); // So that the file is private before it has the URL. On Windows, its folder decides that.
    makePrivate(saved.fileName());
    saved.setValue("url", posting.url);
    saved.sync();
    if (saved.status() != QSettings::NoError)
        throw Error(Text::tr("The webhook could not be saved to %1.").arg(saved.fileName()));
}

ThemeChoice theme() {
    return choiceOf(openSettings().value("theme"), ThemeChoice::Dark);
}

void saveTheme(ThemeChoice theme) {
    openSettings().setValue("theme", static_cast<int>(theme));
}

Charts charts() {
    const QSettings saved = openSettings();
    const Charts usual;
    const double spikeLimitPct = saved.value("spikeLimitPct", usual.spikeLimitPct).toDouble();
    const QTimeZone zone(saved.value("zone").toByteArray());
    return {.spikeLimitPct = std::max(kLowestSpikeLimitPct, spikeLimitPct),
            .zone = zone.isValid() ? zone : usual.zone,
            .debtUnit = choiceOf(saved.value("debtUnit"), DebtUnit::Percent),
            .scale = choiceOf(saved.value("scale"), ScaleChoice::Logarithmic)};
}

void saveCharts(const Charts& charts) {
    QSettings saved = openSettings();
    saved.setValue("spikeLimitPct", charts.spikeLimitPct);
    saved.setValue("zone", QString::fromUtf8(charts.zone.id()));
    saved.setValue("debtUnit", static_cast<int>(charts.debtUnit));
    saved.setValue("scale", static_cast<int>(charts.scale));
}

Layout layout() {
    const QSettings saved = openSettings();
    return {.geometry = saved.value("geometry").toByteArray(),
            .page = saved.value("page").toInt(),
            .sidebarSplitter = saved.value("sidebar").toByteArray(),
            .drillDownSplitter = saved.value("drillDown").toByteArray()};
}

void saveLayout(const Layout& layout) {
    QSettings saved = openSettings();
    saved.setValue("geometry", layout.geometry);
    saved.setValue("page", layout.page);
    saved.setValue("sidebar", layout.sidebarSplitter);
    saved.setValue("drillDown", layout.drillDownSplitter);
}

QString lastFolder() {
    return openSettings().value("folder", QDir::homePath()).toString();
}

void saveLastFolder(const QString& folder) {
    openSettings().setValue("folder", folder);
}

Place place(const QString& storePath) {
    QSettings saved = openSettings();
    saved.beginGroup(groupOfStore(storePath));
    return {.capacityId = saved.value("capacity").toString(),
            .range = rangeOfPoint(saved.value("range").toPoint()),
            .selection = rangeOfPoint(saved.value("selection").toPoint())};
}

void savePlace(const QString& storePath, const Place& place) {
    QSettings saved = openSettings();
    saved.beginGroup(groupOfStore(storePath));
    saved.setValue("capacity", place.capacityId);
    saved.setValue("range", pointOfRange(place.range));
    saved.setValue("selection", pointOfRange(place.selection));
}

SeenUntil seenUntil(const QString& storePath) {
    const QVariantMap saved = openSettings().value(groupOfStore(storePath) + "/seenUntil").toMap();
    SeenUntil seen;
    for (const auto& [id, index] : saved.asKeyValueRange())
        seen[id] = timepointAt(index.toInt());
    return seen;
}

void saveSeenUntil(const QString& storePath, const SeenUntil& seen) {
    QVariantMap saved;
    for (const auto& [id, timepoint] : seen)
        saved[id] = indexOf(timepoint);
    openSettings().setValue(groupOfStore(storePath) + "/seenUntil", saved);
}

LiveSources liveSources(const QString& storePath) {
    QSettings saved = openSettings();
    saved.beginGroup(groupOfStore(storePath) + "/live");
    LiveSources sources{.syncEvery = syncIntervalOf(saved.value("syncEveryMinutes")),
                        .folder = saved.value("folder").toString(),
                        .syncAppEvery = syncIntervalOf(saved.value("metricsApp/syncEveryMinutes"))};
    if (saved.contains("metricsApp/workspace"))
        sources.metricsApp = {.workspace = saved.value("metricsApp/workspace").toString(),
                              .tenant = saved.value("metricsApp/tenant").toString(),
                              .capacities = saved.value("metricsApp/capacities").toStringList()};
    if (saved.contains("cluster"))
        sources.connection = {.cluster = saved.value("cluster").toString(),
                              .database = saved.value("database").toString(),
                              .tables = saved.value("tables").toStringList(),
                              .capacities = saved.value("capacities").toStringList(),
                              .from = parseTime(saved.value("from").toString()),
                              .until = parseTime(saved.value("until").toString()),
                              .tenant = saved.value("tenant").toString()};
    return sources;
}

void saveLiveSources(const QString& storePath, const LiveSources& sources) {
    QSettings saved = openSettings();
    saved.beginGroup(groupOfStore(storePath) + "/live");
    saved.remove({});
    saved.setValue("folder", sources.folder);
    if (sources.metricsApp) {
        saved.setValue("metricsApp/syncEveryMinutes", static_cast<int>(sources.syncAppEvery.count()));
        saved.setValue("metricsApp/workspace", sources.metricsApp->workspace);
        saved.setValue("metricsApp/tenant", sources.metricsApp->tenant);
        saved.setValue("metricsApp/capacities", sources.metricsApp->capacities);
    }
    if (!sources.connection)
        return;
    const Connection& connection = *sources.connection;
    saved.setValue("syncEveryMinutes", static_cast<int>(sources.syncEvery.count()));
    saved.setValue("cluster", connection.origin().toString());
    saved.setValue("database", connection.database);
    saved.setValue("tenant", connection.tenant);
    saved.setValue("tables", connection.tables);
    saved.setValue("capacities", connection.capacities);
    saved.setValue("from", isoOrEmpty(connection.from));
    saved.setValue("until", isoOrEmpty(connection.until));
}

} // namespace headroom::settings
