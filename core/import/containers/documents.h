#pragma once

#include "core/import/containers/byte_source.h"

#include <QStringList>

namespace headroom {

/// Thrown for a file that is no kind of capacity data. Inside a folder or archive, such a file is passed over.
class NotCapacityData : public Error {
public:
    /// `found` is a sentence that says what it is instead.
    explicit NotCapacityData(const QString& found);
};

/// A text to import: a file, an entry of an archive, or a sheet of a workbook.
struct Document {
    QString name;
    /// If the document cannot be unpacked, this throws the reason.
    Opener open;
    /// Whether `open` is sure to give UTF-8. Text without a byte-order mark comes as it is.
    bool knowsItsEncoding = true;

    /// `encoding` is what the admin gave, if anything.
    SourcePtr openAsUtf8(const QString& encoding) const {
        return knowsItsEncoding || encoding.isEmpty() ? open() : decodedFrom(encoding, open());
    }
};

/// The files in a folder and below it, by name, without hidden files and what tools leave behind.
QStringList filesIn(const QString& folder);

/// Unpacks a file by its content, whatever its name, and visits each document in it.
void forEachDocument(const QString& name, const Opener& open, ReadMeter& meter,
                     const std::function<void(const Document&)>& visit, const QString& pathOnDisk = {});

} // namespace headroom
