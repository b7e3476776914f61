#pragma once

#include <QIODevice>

namespace headroom {

/// Leaves a file, or a folder and all that is made in it, to its owner. On Windows, administrators keep their access.
void makePrivate(const QString& path);
/// Makes an empty private file, unless it exists. Throws if there is none afterwards.
void createPrivateFile(const QString& path);
/// Whether this user may change an existing file.
bool isWritable(const QString& path);

/// Why it failed, to end a sentence with. Windows gives its reasons with a full stop, and Unix without.
QString reasonOf(const QIODevice& file);

/// Whether both exist and are one file, however they are spelled or linked.
bool isSameFile(const QString& path, const QString& otherPath);
/// The same text for the spellings of an absolute path that the system does not tell apart.
QString comparablePath(const QString& path);
bool isOnNetworkShare(const QString& path);

} // namespace headroom
