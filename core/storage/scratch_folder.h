#pragma once

#include <QDir>
#include <QFile>
#include <QLockFile>

namespace headroom {

/// A private folder for temporary files, which goes with all that is in it. A program that is killed cannot remove its
/// own, so making one also removes those beside it whose programs have ended.
class ScratchFolder {
public:
    /// Throws if it cannot be made.
    explicit ScratchFolder(const QString& parent = QDir::tempPath());
    ~ScratchFolder();
    ScratchFolder(const ScratchFolder&) = delete;
    ScratchFolder& operator=(const ScratchFolder&) = delete;

    QString filePath(const QString& name) const { return path_ + '/' + name; }

    /// Removes what ended programs left in a folder.
    static void removeAbandoned(const QString& parent = QDir::tempPath());

private:
    QString path_;
    /// Held from before the folder is made until after it is removed.
    QLockFile lock_;
};

/// A new file in a ScratchFolder of its own.
class ScratchFile {
public:
    /// Throws if it cannot be made.
    ScratchFile();

    /// Open for reading and writing.
    QFile& file() { return file_; }

private:
    ScratchFolder folder_;
    QFile file_;
};

} // namespace headroom
