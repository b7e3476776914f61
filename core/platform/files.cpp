#include "core/platform/files.h"

#include "core/model/error.h"

#include <QFile>
#include <QFileInfo>

#include <filesystem>

namespace headroom {

void createPrivateFile(const QString& path) {
    QFile file(path);
    if (file.open(QIODevice::WriteOnly | QIODevice::NewOnly, QFile::ReadOwner | QFile::WriteOwner))
        makePrivate(path); // Windows adds the folder's permissions to those that were asked for.
    else if (!file.exists())
        throw Error(Text::tr("It cannot be created: %1. Choose another place for it.").arg(reasonOf(file)));
}

QString reasonOf(const QIODevice& file) {
    const QString reason = file.errorString();
    return reason.endsWith('.') ? reason.chopped(1) : reason;
}

bool isSameFile(const QString& path, const QString& otherPath) {
    std::error_code isMissing;
    return std::filesystem::equivalent(QFileInfo(path).filesystemFilePath(), QFileInfo(otherPath).filesystemFilePath(),
                                       isMissing);
}

} // namespace headroom
