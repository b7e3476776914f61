#include "core/platform/scripts.h"

namespace headroom {

void startScript(QProcess& process, const QString& path, const QStringList& arguments) {
    process.start(path, arguments);
}

void endScript(QProcess& process) {
    process.kill();
}

} // namespace headroom
