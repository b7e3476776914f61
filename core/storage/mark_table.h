#pragma once

#include "core/model/capacity.h"
#include "core/model/window.h"

#include <QJsonObject>

#include <functional>
#include <map>
#include <stop_token>

namespace headroom {

class Database;
class Store;

inline constexpr const char* kMetricsAppSource = "https://api.powerbi.com\nMetrics app";

/// How far a source that keeps growing has been read: an eventhouse table or the Metrics app, whose name starts with
/// its URL, or a file in a watched folder. Empty if it has not been read.
QJsonObject markOf(Store& store, const QString& source);

/// In a Transaction of its own. Set it after what it stands for is stored: a crash between only causes a second read.
void setMark(Store& store, const QString& source, const QJsonObject& mark, const std::stop_token& stop);

/// The same for several sources at once.
void setMarks(Store& store, const std::map<QString, QJsonObject>& marks, const std::stop_token& stop);

/// Like `setMark`, but no other writer can come between reading the mark and setting it.
void editMark(Store& store, const QString& source, const std::function<void(QJsonObject&)>& edit,
              const std::stop_token& stop);

/// Makes the next sync of each service pull a recorded capacity's time again. A watched file stays read until it
/// changes, or what was just removed would come straight back.
void markForSyncAgain(Database& database, CapacityKey capacity, TimeRange range);
/// The same for the days of an import's daily totals, which only the Metrics app has.
void markTotalsForSyncAgain(Database& database, ImportId import);

/// A time that a source had read, and has to read again.
struct SourceGap {
    std::int64_t id = 0;
    QString capacityId;
    TimeRange range;
};

std::vector<SourceGap> gapsOf(Store& store, const QString& source);
/// In a Transaction of its own, like `setMark`.
void closeGap(Store& store, const SourceGap& gap, const std::stop_token& stop);

} // namespace headroom
