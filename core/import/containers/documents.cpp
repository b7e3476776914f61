#include "core/import/containers/documents.h"

#include "core/import/containers/workbook.h"
#include "core/import/import_limits.h"
#include "core/platform/files.h"
#include "core/storage/scratch_folder.h"

#include <QDirIterator>
#include <QRegularExpression>
#include <QStringConverter>

namespace headroom {
namespace {

using namespace std::string_view_literals;
using Visitor = std::function<void(const Document&)>;

/// Enough to tell any container by.
constexpr std::size_t kSignatureBytes = 512;
constexpr std::size_t kSpoolBlockBytes = std::size_t{1} << 20U;

bool isClutter(const QString& path) {
    static const QRegularExpression clutter(
        R"((^|/)(\.[^/.][^/]*|__MACOSX)(/|$)|(^|/)(~\$[^/]*|_SUCCESS|_committed_\d+|_started_\d+|Thumbs\.db|desktop\.ini)$)");
    return clutter.match(path).hasMatch();
}

/// Gives `first`, which has been peeked at, before it opens anew: a pipe cannot be opened twice, and an archive slowly.
Opener startingWith(SourcePtr first, Opener again) {
    return [first = std::make_shared<SourcePtr>(std::move(first)), again = std::move(again)] {
        return *first ? std::move(*first) : again();
    };
}

void refuseKnownBinary(std::string_view head) {
    if (head.starts_with("PAR1"))
        throw Error(
            Text::tr("This is a Parquet file, which Headroom does not read. Export the table as CSV instead: in "
                     "a notebook with df.write.csv(path, header=True), or in Kusto with .export to csv."));
    if (head.starts_with("\xD0\xCF\x11\xE0"))
        throw Error(Text::tr("This is an old-style or protected Office file. Save it from Excel as an .xlsx workbook "
                             "without a password or an encrypting label, or as CSV UTF-8."));
    if (head.starts_with("SQLite format 3"))
        throw NotCapacityData(Text::tr("Found a SQLite database (a Headroom store is opened, not imported)."));
}

bool isZip(std::string_view head) {
    return head.starts_with("PK\x03\x04") || head.starts_with("PK\x05\x06");
}

bool isTar(std::string_view head) {
    constexpr std::size_t kMagicOffset = 257;
    return head.find("ustar\0"sv) == kMagicOffset || head.find("ustar  \0"sv) == kMagicOffset;
}

class Unpacker {
public:
    Unpacker(ReadMeter& meter, const Visitor& visit) : meter_(meter), visit_(visit) {}

    // NOLINTNEXTLINE(misc-no-recursion): bounded by limits::kArchiveNesting
    void unpack(const QString& name, const Opener& open, const QString& pathOnDisk, int depth) {
        std::optional<Document> plain;
        try {
            SourcePtr source = open();
            const std::string head(source->peek(kSignatureBytes));
            refuseKnownBinary(head);
            const Opener opener = startingWith(std::move(source), open);
            const bool isGzip = head.starts_with("\x1F\x8B");
            const bool isArchive = isZip(head) || isTar(head);
            if ((isGzip || isArchive) && depth >= limits::kArchiveNesting)
                throw Error(Text::tr("Archives are nested more than %1 deep.").arg(limits::kArchiveNesting));
            if (isGzip)
                unpack(name, [&] { return gunzip(opener(), meter_); }, {}, depth + 1);
            else if (isArchive)
                unpackArchive(name, opener, pathOnDisk, depth + 1);
            else
                plain = {.name = name,
                         .open = [opener] { return asUtf8(opener()); },
                         .knowsItsEncoding = QStringConverter::encodingForData(QByteArrayView(head)).has_value()};
        } catch (const Cancelled&) {
            throw;
        } catch (const Error&) {
            plain = {.name = name,
                     .open = [failure = std::current_exception()]() -> SourcePtr { std::rethrow_exception(failure); }};
        }
        if (plain)
            visit_(*plain);
    }

private:
    // NOLINTNEXTLINE(misc-no-recursion)
    void unpackArchive(const QString& name, const Opener& open, const QString& pathOnDisk, int depth) {
        // A zip is read from its end, so one that is not a file of its own is copied to one.
        std::optional<ScratchFile> copy;
        if (pathOnDisk.isEmpty())
            spool(*open(), copy.emplace().file());
        ZipFile zip(copy ? copy->file().fileName() : pathOnDisk, meter_);
        if (Workbook::isOne(zip)) {
            Workbook book(zip);
            const QStringList sheets = book.sheetNames();
            for (qsizetype i = 0; i < sheets.size(); ++i)
                visit_({.name = sheets.size() == 1 ? name : QString("%1 [%2]").arg(name, sheets[i]),
                        .open = [&] { return book.openSheet(i); }});
            return;
        }
        if (std::ranges::all_of(zip.names(), isClutter))
            throw NotCapacityData(Text::tr("Found an empty archive."));
        for (qsizetype i = 0; i < zip.names().size() && !meter_.isOverLimit(); ++i) {
            if (!isClutter(zip.names()[i]))
                unpack(name + '/' + zip.names()[i], [&] { return zip.open(i); }, {}, depth);
        }
    }

    static void spool(ByteSource& source, QFile& file) {
        std::string block(kSpoolBlockBytes, '\0');
        while (const auto count = static_cast<qint64>(source.read(block))) {
            if (file.write(block.data(), count) != count || !file.flush())
                throw Error(Text::tr("Unpacking needs room in %1: %2.")
                                .arg(QDir::toNativeSeparators(QDir::tempPath()), reasonOf(file)));
        }
    }

    ReadMeter& meter_;
    const Visitor& visit_;
};

} // namespace

NotCapacityData::NotCapacityData(const QString& found)
    : Error(found + ' ' +
            Text::tr("Expected Fabric capacity events as JSON, or a table from an eventhouse, FUAM or the "
                     "Metrics app with columns such as windowStartTime, Timepoint or Date.")) {}

QStringList filesIn(const QString& folder) {
    QStringList files;
    for (QDirIterator entries(folder, QDir::Files, QDirIterator::Subdirectories); entries.hasNext();) {
        if (const QString path = entries.next(); !isClutter(QDir(folder).relativeFilePath(path)))
            files << path;
    }
    files.sort();
    return files;
}

void forEachDocument(const QString& name, const Opener& open, ReadMeter& meter, const Visitor& visit,
                     const QString& pathOnDisk) {
    Unpacker(meter, visit).unpack(name, open, pathOnDisk, 0);
}

} // namespace headroom
