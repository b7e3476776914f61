#include "core/live/folder_watch.h"

#include "core/import/containers/documents.h"
#include "core/import/document_importer.h"
#include "core/import/import_limits.h"
#include "core/import/importer.h"
#include "core/import/rows/kusto_reply.h"
#include "core/storage/mark_table.h"
#include "core/storage/store_editor.h"

#include <QCryptographicHash>
#include <QDir>
#include <QFile>
#include <QFileInfo>
#include <QJsonDocument>
#include <QStringConverter>
#include <QStringDecoder>

#include <deque>
#include <ranges>

namespace headroom {

namespace {

/// A last line without a line break may be half written, so it is taken only once the file has rested.
constexpr Milliseconds kRestBeforeUnendedLine = 2min;
/// An archive or workbook is unreadable until it is whole.
constexpr Milliseconds kRestBeforePackedFile = 3s;
constexpr Milliseconds kRestBeforeRetry = 5min;
/// Files are looked at, read and marked a batch at a time, so that none has long to change between those steps.
constexpr std::size_t kMostFilesPerBatch = 500;
constexpr qint64 kMostBytesPerBatch = 100'000'000;
constexpr qint64 kSampleBytes = 4096;
/// A rejected row may be the start of one with line breaks in a cell, so after one the last rows are read again.
constexpr std::int64_t kRowsReadAgain = 50;

QString stampOf(const QFileInfo& file) {
    return QString("%1 %2").arg(file.size()).arg(file.lastModified().toMSecsSinceEpoch());
}

QByteArray bytesBefore(QFile& file, qint64 end, qint64 count) {
    return file.seek(std::max<qint64>(0, end - count)) ? file.read(std::min(end, count)) : QByteArray();
}

/// Tells a file that has grown from one that was replaced, by both ends of what was read.
QString fingerprintOf(QFile& file, qint64 end) {
    const QByteArray ends =
        bytesBefore(file, std::min(end, kSampleBytes), kSampleBytes) + bytesBefore(file, end, kSampleBytes);
    return QCryptographicHash::hash(ends, QCryptographicHash::Md5).toHex();
}

struct Readable {
    qint64 bytes = 0;
    /// Whether the rows read so far stay as they are when it grows.
    bool growsByRows = false;
    /// How long the file has to rest before more of it can be read.
    Milliseconds restNeeded = Milliseconds::max();
};

Readable readablePartOf(QFile& file, qint64 size, Milliseconds rested) {
    const QByteArray head = bytesBefore(file, std::min(size, kSampleBytes), kSampleBytes);
    const bool isUtf16 = head.startsWith("\xFF\xFE");
    const bool isPacked = !isUtf16 && (head.contains('\0') || head.startsWith("\x1F\x8B") || head.startsWith("PK"));
    if (isPacked && rested < kRestBeforePackedFile)
        return {.bytes = 0, .restNeeded = kRestBeforePackedFile};
    if (isPacked)
        return {.bytes = size};
    const auto textOf = [&](const QByteArray& bytes) -> QString {
        return QStringDecoder(isUtf16 ? QStringConverter::Utf16LE : QStringConverter::Utf8)(bytes);
    };
    const QString start = textOf(head).trimmed();
    if (start.startsWith('[') || isKustoReply(start.toStdString()))
        return {.bytes = size};

    const QByteArray newline = isUtf16 ? QByteArray("\n\0", 2) : QByteArray("\n");
    const QByteArray tail = bytesBefore(file, size, limits::kRowBytes);
    const qsizetype lastBreak = tail.lastIndexOf(newline);
    const QByteArray unended = lastBreak < 0 ? tail : tail.mid(lastBreak + newline.size());
    const QByteArray last = textOf(unended).trimmed().toUtf8();
    const bool endsWithWholeJson = start.startsWith('{') && (last == "}" || QJsonDocument::fromJson(last).isObject());
    if (last.isEmpty() || endsWithWholeJson || rested >= kRestBeforeUnendedLine)
        return {.bytes = size, .growsByRows = true};
    return {.bytes = size - unended.size(), .growsByRows = true, .restNeeded = kRestBeforeUnendedLine};
}

/// The first rows of a file that need not be read again when it grows.
std::int64_t settledRowsOf(const ImportResult& result, std::int64_t rowsReadBefore) {
    if (std::ranges::any_of(result.files, &FileResult::isReadFromStart))
        return 0;
    const FileResult total = result.total();
    return std::max(rowsReadBefore, total.rejected > 0 ? total.rows - kRowsReadAgain : total.rows);
}

FileResult failedFile(const QString& path, const QString& why) {
    return {.name = QDir::toNativeSeparators(path), .outcome = FileResult::Outcome::Failed, .message = why};
}

/// One look at a file that may have changed.
struct FileLook {
    QString path;
    /// Its name in the store's marks.
    QString source;
    QString stamp;
    /// When to look at it again although it has not changed.
    Instant due;
    /// What of it is to be read, if anything.
    std::optional<DocumentPart> news{};
    QString fingerprint{};
    Instant changed{};
    ImportResult result{};
};

FileLook lookAtFile(Store& store, const QString& path, Instant now) {
    const QFileInfo info(path);
    const QString source = info.absoluteFilePath();
    const QJsonObject mark = markOf(store, source);
    FileLook look{.path = path,
                  .source = source,
                  .stamp = stampOf(info),
                  .due = Instant::max(),
                  .changed = instantOf(info.lastModified())};
    if (mark["stamp"] == look.stamp && mark["bytes"].toInteger() == info.size())
        return look;
    QFile file(source);
    if (!file.open(QIODevice::ReadOnly)) {
        look.result.files.push_back(failedFile(source, file.errorString()));
        return look;
    }
    const Readable readable = readablePartOf(file, info.size(), std::chrono::abs(now - look.changed));
    if (readable.restNeeded != Milliseconds::max())
        look.due = look.changed + readable.restNeeded;
    const qint64 bytesRead = mark["bytes"].toInteger();
    const bool hasGrown =
        readable.growsByRows && readable.bytes >= bytesRead && mark["fingerprint"] == fingerprintOf(file, bytesRead);
    if (readable.bytes == 0 || (hasGrown && readable.bytes == bytesRead && readable.bytes < info.size()))
        return look;

    // A file that was written again at the same length is read again: its middle may differ.
    const std::int64_t rowsRead = hasGrown && readable.bytes > bytesRead ? mark["rows"].toInteger() : 0;
    look.news = DocumentPart{.rowsToSkip = rowsRead, .bytes = readable.bytes};
    look.fingerprint = fingerprintOf(file, readable.bytes);
    return look;
}

/// Takes its files off `paths`.
std::vector<FileLook> lookAtNextBatch(Store& store, std::deque<QString>& paths, Instant now) {
    std::vector<FileLook> looks;
    qint64 bytes = 0;
    while (!paths.empty() && looks.size() < kMostFilesPerBatch && bytes < kMostBytesPerBatch) {
        const FileLook& look = looks.emplace_back(lookAtFile(store, paths.front(), now));
        bytes += look.news ? look.news->bytes : 0;
        paths.pop_front();
    }
    return looks;
}

/// Only the admin can import a file that needs answers. Once they have, there is nothing more to say.
void leaveQuestionsToTheAdmin(Store& store, Instant changed, std::vector<FileResult>& files) {
    std::erase_if(files, [&](const FileResult& file) {
        return file.needsAnswers && wasImportedSince(store, file.name, changed);
    });
    for (FileResult& file : files) {
        if (file.needsAnswers)
            file.message = Text::tr("It needs an answer from you, such as its capacity or UTC offset. Import it once "
                                    "by hand, with Ctrl+I.");
    }
}

/// Takes in what came of reading a file's news. Returns its new mark, unless they have to be read again.
std::optional<QJsonObject> takeResult(FileLook& look, ImportResult result, Instant now) {
    const DocumentPart part = look.news.value_or(DocumentPart());
    look.result = std::move(result);
    const bool mayBeBeingWritten = std::chrono::abs(now - look.changed) < kRestBeforeUnendedLine;
    if (mayBeBeingWritten && std::erase_if(look.result.files, std::mem_fn(&FileResult::cutShort)) > 0) {
        look.due = look.changed + kRestBeforeUnendedLine;
        return std::nullopt;
    }
    if (look.result.files.empty() || look.result.has(FileResult::Outcome::Failed) ||
        look.result.has(FileResult::Outcome::Cancelled))
        return std::nullopt;
    return QJsonObject{{"stamp", look.stamp},
                       {"bytes", qint64{part.bytes}},
                       {"rows", qint64{settledRowsOf(look.result, part.rowsToSkip)}},
                       {"fingerprint", look.fingerprint}};
}

/// If it is cancelled, the files before that point still count as read.
void importNewsOf(Store& store, std::span<FileLook> looks, Instant now, const std::stop_token& stop) {
    std::vector<FileLook*> withNews;
    std::vector<FileToRead> news;
    for (FileLook& look : looks) {
        if (look.news) {
            withNews.push_back(&look);
            news.push_back({.path = look.source, .part = look.news});
        }
    }
    std::vector<ImportResult> results = importParts(store, news, stop);
    std::map<QString, QJsonObject> marks;
    for (const auto& [look, result] : std::views::zip(withNews, results)) {
        leaveQuestionsToTheAdmin(store, look->changed, result.files);
        if (const auto mark = takeResult(*look, std::move(result), now))
            marks[look->source] = *mark;
    }
    setMarks(store, marks, stop);
    throwIfStopped(stop);
}

} // namespace

ImportResult FolderWatch::importNews(Store& store, Instant now, const std::stop_token& stop) {
    ImportResult result;
    std::map<QString, Seen> present;
    if (!QFileInfo(folder_).isDir()) {
        if (!seen_.contains(folder_))
            result.files.push_back(failedFile(folder_, Text::tr("The watched folder is not there.")));
        present[folder_] = {};
    }
    std::deque<QString> changed;
    for (const QString& path : filesIn(folder_)) {
        throwIfStopped(stop);
        Seen& seen = present[path];
        seen = seen_[path];
        const bool isAsItWas = seen.stamp == stampOf(QFileInfo(path)) && now < seen.due;
        if (!isAsItWas && !store.owns(path))
            changed.push_back(path);
    }
    while (!changed.empty()) {
        std::vector<FileLook> looks = lookAtNextBatch(store, changed, now);
        importNewsOf(store, looks, now, stop);
        for (FileLook& look : looks) {
            Seen& seen = present[look.path];
            const bool failed = look.result.has(FileResult::Outcome::Failed);
            const bool failedAsBefore = failed && seen.failed && seen.stamp == look.stamp;
            if (!failedAsBefore)
                std::ranges::move(look.result.files, std::back_inserter(result.files));
            seen = {.stamp = look.stamp, .due = failed ? now + kRestBeforeRetry : look.due, .failed = failed};
        }
    }
    seen_ = std::move(present);
    return result;
}

} // namespace headroom
