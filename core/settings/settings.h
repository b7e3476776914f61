#pragma once

#include "core/analysis/pause_spike.h"
#include "core/history/health.h"
#include "core/live/live_sources.h"
#include "core/model/display_choices.h"
#include "core/model/prices.h"

#include <QTimeZone>

/// All that Headroom remembers outside its stores. The window and the command line share it. A value that is missing
/// or out of bounds is read as its default or as the nearest bound. Any thread may call these.
namespace headroom::settings {

/// The environment variable that names a folder for the settings, in place of the platform's own place.
inline constexpr const char* kFolderVariable = "HEADROOM_SETTINGS_DIR";
/// Sets that variable for this process and those that it starts. Call it while no other thread runs.
void useFolder(const QString& folder);
/// The file that holds them.
QString location();

Prices prices();
/// Throws if they could not be written.
void savePrices(const Prices& prices);

struct Alerts {
    AlertRules rules{};
    bool notifies = true;
};
Alerts alerts();
void saveAlerts(const Alerts& alerts);

/// Where one store's alerts are posted. The URL is a secret, so the file is made readable by its owner alone.
struct Posting {
    QString url;
    bool withUsers = false;

    bool operator==(const Posting&) const = default;
};
Posting posting(const QString& storePath);
void savePosting(const QString& storePath, const Posting& posting);

ThemeChoice theme();
void saveTheme(ThemeChoice theme);

struct Charts {
    double spikeLimitPct = SpikePolicy().limitPct;
    QTimeZone zone = QTimeZone::systemTimeZone();
    DebtUnit debtUnit = DebtUnit::Minutes;
    ScaleChoice scale = ScaleChoice::Automatic;
};
Charts charts();
void saveCharts(const Charts& charts);

/// The byte arrays are as Qt's widgets save themselves.
struct Layout {
    QByteArray geometry;
    int page = 0;
    QByteArray sidebarSplitter;
    QByteArray drillDownSplitter;
};
Layout layout();
void saveLayout(const Layout& layout);

/// Where the last file dialog ended; at first, the home folder.
QString lastFolder();
void saveLastFolder(const QString& folder);

/// Where the admin was in one store.
struct Place {
    QString capacityId;
    /// Empty for all the data, so that it takes in what is imported meanwhile.
    TimeRange range;
    TimeRange selection;
};
Place place(const QString& storePath);
void savePlace(const QString& storePath, const Place& place);

/// By the id of each capacity: where its data ended when the admin last left the page of all capacities.
using SeenUntil = std::map<QString, Timepoint>;
SeenUntil seenUntil(const QString& storePath);
void saveSeenUntil(const QString& storePath, const SeenUntil& seen);

LiveSources liveSources(const QString& storePath);
void saveLiveSources(const QString& storePath, const LiveSources& sources);

} // namespace headroom::settings
