#include "core/platform/files.h"

#include <QFileInfo>
#include <QStorageInfo>

namespace headroom {

void makePrivate(const QString& path) {
    const QFile::Permissions use = QFile::ReadOwner | QFile::WriteOwner;
    QFile::setPermissions(path, QFileInfo(path).isDir() ? use | QFile::ExeOwner : use);
}

bool isWritable(const QString& path) {
    // The second holds back root too.
    const QFileInfo file(path);
    return file.isWritable() && file.permission(QFile::WriteOwner);
}

QString comparablePath(const QString& path) {
    return path;
}

bool isOnNetworkShare(const QString& path) {
    static const QByteArrayList kNetworkFileSystems{"nfs", "nfs4", "cifs", "smb3"};
    return kNetworkFileSystems.contains(QStorageInfo(path).fileSystemType());
}

} // namespace headroom
