#pragma once

#include <QSaveFile>

#include <functional>
#include <string_view>

namespace headroom {

/// Takes text that is being written. It throws when the text cannot be delivered.
using TextSink = std::function<void(std::string_view)>;

/// A file that appears whole on commit. Until then, and after any failure, an existing file stays as it was.
class SafeFile {
public:
    explicit SafeFile(const QString& path);

    void write(std::string_view bytes);
    TextSink sink() {
        return [this](std::string_view bytes) { write(bytes); };
    }
    void commit();
    /// Whether all was written, and only putting it in the old file's place has failed.
    bool wasNotReplaced() const { return file_.error() == QFileDevice::RenameError; }

private:
    [[noreturn]] void fail() const;

    QSaveFile file_;
};

/// On Windows a virus scanner can hold the old file for a moment, so it tries a few times to replace it.
void writeWholeFile(const QString& path, const QByteArray& bytes);

} // namespace headroom
