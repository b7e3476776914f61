#pragma once

#include <QTimeZone>

namespace headroom {

/// By its IANA name. Invalid if there is none.
QTimeZone timeZoneNamed(const QByteArray& name);
/// All names that it takes, in order.
QByteArrayList timeZoneNames();

} // namespace headroom
