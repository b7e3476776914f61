#include "core/model/time_zones.h"

#include <QHash>

namespace headroom {
namespace {

/// On Windows, Qt 6.4 knows these zones only by their former names.
const QHash<QByteArray, QByteArray>& formerZoneNames() {
    static const QHash<QByteArray, QByteArray> names{{"America/Argentina/Buenos_Aires", "America/Buenos_Aires"},
                                                     {"America/Indiana/Indianapolis", "America/Indianapolis"},
                                                     {"America/Kentucky/Louisville", "America/Louisville"},
                                                     {"America/Nuuk", "America/Godthab"},
                                                     {"Asia/Ho_Chi_Minh", "Asia/Saigon"},
                                                     {"Asia/Kathmandu", "Asia/Katmandu"},
                                                     {"Asia/Kolkata", "Asia/Calcutta"},
                                                     {"Asia/Yangon", "Asia/Rangoon"},
                                                     {"Atlantic/Faroe", "Atlantic/Faeroe"},
                                                     {"Europe/Kyiv", "Europe/Kiev"}};
    return names;
}

} // namespace

QTimeZone timeZoneNamed(const QByteArray& name) {
    const QByteArray known = QTimeZone::isTimeZoneIdAvailable(name) ? name : formerZoneNames().value(name);
    return known.isEmpty() ? QTimeZone() : QTimeZone(known);
}

QByteArrayList timeZoneNames() {
    QByteArrayList names = QTimeZone::availableTimeZoneIds() + formerZoneNames().keys();
    std::ranges::sort(names);
    names.erase(std::ranges::unique(names).begin(), names.end());
    return names;
}

} // namespace headroom
