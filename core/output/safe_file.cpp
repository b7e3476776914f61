#include "core/output/safe_file.h"

#include "core/model/error.h"
#include "core/platform/files.h"

#include <QDir>
#include <QThread>

namespace headroom {

SafeFile::SafeFile(const QString& path) : file_(path) {
    // The finished file is renamed into place, which would put it where a device or a pipe was.
    if (const QFileInfo target(path); target.exists() && !target.isFile())
        throw Error(Text::tr("%1 could not be written: it is not a regular file.").arg(QDir::toNativeSeparators(path)));
    if (!file_.open(QIODevice::WriteOnly))
        fail();
}

void SafeFile::write(std::string_view bytes) {
    if (file_.write(bytes.data(), std::ssize(bytes)) != std::ssize(bytes))
        fail();
}

void SafeFile::commit() {
    // Qt 6.4 does not notice a write that fails while it commits.
    if (!file_.flush() || !file_.commit())
        fail();
}

void SafeFile::fail() const {
    throw Error(
        Text::tr("%1 could not be written: %2.").arg(QDir::toNativeSeparators(file_.fileName()), reasonOf(file_)));
}

void writeWholeFile(const QString& path, const QByteArray& bytes) {
    constexpr int kMostTries = 5;
    constexpr unsigned long kPauseMs = 250;
    for (int tries = 1;; ++tries) {
        SafeFile file(path);
        file.write({bytes.data(), static_cast<std::size_t>(bytes.size())});
        try {
            file.commit();
            return;
        } catch (const Error&) {
            if (tries == kMostTries || !file.wasNotReplaced())
                throw;
        }
        QThread::msleep(kPauseMs);
    }
}

} // namespace headroom
