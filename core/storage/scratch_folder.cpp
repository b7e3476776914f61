#include "core/storage/scratch_folder.h"

#include "core/model/error.h"
#include "core/platform/files.h"

#include <QRegularExpression>
#include <QUuid>

namespace headroom {
namespace {

constexpr QLatin1StringView kScratchPrefix(".headroom-scratch-");
constexpr QLatin1StringView kLockSuffix(".lock");

/// Succeeds unless a running program holds the lock, for however long it has.
bool takeLock(QLockFile& lock) {
    lock.setStaleLockTime(0);
    return lock.tryLock(0);
}

[[noreturn]] void throwUnwritable(const QString& folder) {
    throw Error(Text::tr("Nothing can be written in %1. Check that the folder exists, is open to you and has room.")
                    .arg(QDir::toNativeSeparators(folder)));
}

} // namespace

ScratchFolder::ScratchFolder(const QString& parent)
    : path_(QDir(parent).absoluteFilePath(kScratchPrefix + QUuid::createUuid().toString(QUuid::Id128))),
      lock_(path_ + kLockSuffix) {
    removeAbandoned(parent);
    if (!takeLock(lock_) || !QDir().mkdir(path_, QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner))
        throwUnwritable(parent);
    makePrivate(path_);
}

ScratchFolder::~ScratchFolder() {
    QDir(path_).removeRecursively();
}

void ScratchFolder::removeAbandoned(const QString& parent) {
    static const QRegularExpression kLockName(
        QRegularExpression::anchoredPattern(QRegularExpression::escape(QString(kScratchPrefix)) + "[0-9a-f]{32}" +
                                            QRegularExpression::escape(QString(kLockSuffix))));
    const QDir folder(parent);
    for (const QString& name : folder.entryList({kScratchPrefix + QString('*')}, QDir::Files | QDir::Hidden)) {
        if (!kLockName.match(name).hasMatch())
            continue;
        QLockFile lock(folder.absoluteFilePath(name));
        const QFileInfo scratch(folder.absoluteFilePath(name.chopped(kLockSuffix.size())));
        if (takeLock(lock) && !scratch.isSymLink())
            QDir(scratch.filePath()).removeRecursively();
    }
}

ScratchFile::ScratchFile() : file_(folder_.filePath("contents")) {
    if (!file_.open(QIODevice::ReadWrite))
        throwUnwritable(QDir::tempPath());
}

} // namespace headroom
