#pragma once

#include "core/import/containers/byte_source.h"

#include <QFile>
#include <QStringList>

struct archive;

namespace headroom {

/// A zip or tar file on disk. One entry can be open at a time, and reading them in order takes a single pass.
class ZipFile {
public:
    ZipFile(const QString& path, ReadMeter& meter);
    ~ZipFile();
    ZipFile(const ZipFile&) = delete;
    ZipFile& operator=(const ZipFile&) = delete;

    /// The files in it. Their names are only ever shown: nothing is unpacked to disk under them.
    const QStringList& names() const { return names_; }
    /// The source must not outlive this object.
    SourcePtr open(qsizetype index);

private:
    class Entry;

    void rewind();
    /// Moves to the next file and gives its name.
    std::optional<QString> advance();
    [[noreturn]] void fail() const;

    QFile file_;
    ReadMeter& meter_;
    std::string block_;
    archive* archive_ = nullptr;
    QStringList names_;
    qsizetype nextIndex_ = 0;
};

} // namespace headroom
