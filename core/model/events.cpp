#include "core/model/events.h"

#include <QUuid>

namespace headroom {

std::string capacityIdFor(const QString& kind, const QString& name) {
    const QUuid space("6f1c2d0e-8a47-4b53-9d3e-51b7c0a9e244");
    return QUuid::createUuidV5(space, kind + ':' + name.toCaseFolded()).toString(QUuid::WithoutBraces).toStdString();
}

} // namespace headroom
