#include "core/import/importer.h"

#include "core/import/document_importer.h"
#include "core/import/early_reading.h"

#include <QDir>
#include <QFileInfo>
#include <QScopeGuard>

namespace headroom {
namespace {

using Outcome = FileResult::Outcome;

/// A file of this size has a transaction to itself. Below it, changing how an empty store is written costs more than it
/// saves.
constexpr std::int64_t kLeastBytesOfLargeFile = 20'000'000;

/// A file or folder that was asked for.
struct ImportPath {
    QString path;
    QStringList files;
    std::optional<DocumentPart> part{};
};

std::vector<FileToRead> filesOf(std::span<const ImportPath> paths) {
    std::vector<FileToRead> files;
    for (const ImportPath& path : paths) {
        for (const QString& file : path.files)
            files.push_back({.path = file, .part = path.part});
    }
    return files;
}

FileResult notStoredBecauseOf(const std::exception& failure, const QString& name) {
    if (dynamic_cast<const Cancelled*>(&failure) != nullptr)
        return {
            .name = name, .outcome = Outcome::Cancelled, .message = Text::tr("Cancelled; nothing of it was stored.")};
    if (dynamic_cast<const CutShort*>(&failure) != nullptr)
        return {.name = name,
                .outcome = Outcome::Failed,
                .message = Text::tr("It is not whole: %1. Export it again.").arg(messageOf(failure)),
                .cutShort = true};
    return {.name = name,
            .outcome = Outcome::Failed,
            .message = explain(failure),
            .needsAnswers = dynamic_cast<const AnswersNeeded*>(&failure) != nullptr};
}

class Importer {
public:
    Importer(Store& store, std::span<const ImportPath> paths, const ImportRequest& request)
        : store_(store), paths_(paths), request_(request), group_(store), files_(filesOf(paths)),
          early_(store, files_, request.options, request.stop) {
        for (const FileToRead& file : files_)
            totalBytes_ += QFileInfo(file.path).size();
    }

    /// A result for each path that was begun.
    std::vector<ImportResult> run() {
        try {
            for (const ImportPath& path : paths_)
                importPath(path);
            commit();
        } catch (const Cancelled& cancelled) {
            const bool isReported = results_.back().has(Outcome::Cancelled);
            if (!isReported)
                note(notStoredBecauseOf(cancelled, currentName_));
            commit();
        }
        return std::move(results_);
    }

private:
    /// Where a result lies in `results_`.
    struct Place {
        std::size_t path = 0;
        std::size_t file = 0;
    };

    Place note(FileResult result) {
        results_.back().files.push_back(std::move(result));
        return {.path = results_.size() - 1, .file = results_.back().files.size() - 1};
    }
    FileResult& resultAt(Place place) { return results_[place.path].files[place.file]; }

    /// If it fails, the files that it was to store say so.
    void commit() {
        const std::vector<Place> places = std::exchange(uncommitted_, {});
        try {
            // Files that were finished before the admin cancelled are kept.
            group_.commit(request_.stop.stop_requested() ? std::stop_token() : request_.stop);
        } catch (const std::exception& failure) {
            for (const Place place : places)
                resultAt(place) = notStoredBecauseOf(failure, resultAt(place).name);
        }
    }

    void importPath(const ImportPath& path) {
        results_.emplace_back();
        part_ = path.part;
        for (const QString& file : path.files)
            importFile(file);
        if (path.files.isEmpty())
            note({.name = QDir::toNativeSeparators(path.path),
                  .outcome = Outcome::Failed,
                  .message = Text::tr("The folder has no files.")});
        // What is not data is passed over only beside something that is.
        const ImportResult& result = results_.back();
        const auto passedOver = std::ranges::count(result.files, Outcome::PassedOver, &FileResult::outcome);
        const bool adminSkippedData = passedOver > std::ssize(notCapacityData_);
        const bool holdsData = adminSkippedData || result.has(Outcome::Imported);
        if (!part_ && !holdsData) {
            for (const Place place : notCapacityData_)
                resultAt(place).outcome = Outcome::Failed;
        }
        notCapacityData_.clear();
    }

    void importFile(const QString& path) {
        const QFileInfo file(path);
        currentName_ = QDir::toNativeSeparators(path);
        isLarge_ = file.size() >= kLeastBytesOfLargeFile;
        if (isLarge_ || !file.isFile()) // A pipe may keep the earlier files waiting.
            commit();
        std::optional<FirstLoad> firstLoad;
        // Before the first load ends, since that cannot happen inside a transaction.
        const auto commitLargeFile = qScopeGuard([&] {
            if (isLarge_)
                commit();
        });
        ReadMeter meter(file.size(), request_.stop);
        const auto open = [&] {
            // On some systems, closing the store's file here would release the locks that SQLite holds on it.
            if (store_.owns(path))
                throw NotCapacityData(Text::tr("Found the store that is being imported into."));
            if (!firstLoad && isLarge_)
                firstLoad.emplace(store_);
            return openFile(path, meter, part_.value_or(DocumentPart()).bytes);
        };
        std::optional<DecodedDocument> readEarly = early_.next();
        const auto visit = [&](const Document& document) {
            importOne(document, meter, std::exchange(readEarly, std::nullopt));
            if (group_.isDue())
                commit();
        };
        forEachDocument(QDir::toNativeSeparators(path), open, meter, visit, file.isFile() ? path : QString());
        doneBytes_ += file.size();
    }

    void importOne(const Document& document, const ReadMeter& meter, std::optional<DecodedDocument> readEarly) {
        currentName_ = document.name;
        const QString shortName = QFileInfo(document.name).fileName();
        const auto tell = [&](const QString& doing, std::optional<double> done) {
            const double read =
                static_cast<double>(doneBytes_ + meter.position()) / std::max(1.0, static_cast<double>(totalBytes_));
            if (request_.progress)
                request_.progress(doing, std::min(1.0, done.value_or(read)));
        };
        const QString importing = Text::tr("Importing %1").arg(shortName);
        const auto onProgress = [&](std::optional<double> sorted) {
            // Among other files, a small one's sorting would only make the bar jump.
            if (sorted && (isLarge_ || files_.size() == 1))
                tell(Text::tr("Storing %1").arg(shortName), sorted);
            else
                tell(importing, std::nullopt);
        };
        const auto onWait = [&] { tell(Text::tr("Waiting for another import to finish"), std::nullopt); };
        DocumentHooks hooks{.stop = request_.stop, .progress = onProgress, .waiting = onWait, .part = part_};
        if (request_.ask) {
            hooks.ask = [&](const Inquiry& inquiry) {
                commit(); // The store is not held while the admin thinks.
                return request_.ask(inquiry);
            };
        }
        try {
            const Place place = note(importDocument(group_, document, request_.options, hooks, std::move(readEarly)));
            if (resultAt(place).outcome == Outcome::Imported)
                uncommitted_.push_back(place);
        } catch (const Cancelled&) {
            throw;
        } catch (const NotCapacityData& found) {
            notCapacityData_.push_back(
                note({.name = document.name, .outcome = Outcome::PassedOver, .message = messageOf(found)}));
        } catch (const std::exception& failure) {
            note(notStoredBecauseOf(failure, document.name));
        }
    }

    Store& store_;
    std::span<const ImportPath> paths_;
    const ImportRequest& request_;
    WriteGroup group_;
    std::vector<FileToRead> files_;
    EarlyReading early_;
    std::vector<ImportResult> results_;
    std::vector<Place> uncommitted_;
    /// What the current path holds that is no capacity data.
    std::vector<Place> notCapacityData_;
    /// Of the current file.
    std::optional<DocumentPart> part_;
    bool isLarge_ = false;
    QString currentName_;
    std::int64_t totalBytes_ = 0;
    std::int64_t doneBytes_ = 0;
};

} // namespace

ImportResult importFiles(Store& store, const ImportRequest& request) {
    std::vector<ImportPath> paths;
    paths.reserve(request.paths.size());
    for (const QString& path : request.paths)
        paths.push_back({.path = path, .files = QFileInfo(path).isDir() ? filesIn(path) : QStringList{path}});
    ImportResult all;
    for (ImportResult& ofPath : Importer(store, paths, request).run())
        std::ranges::move(ofPath.files, std::back_inserter(all.files));
    return all;
}

std::vector<ImportResult> importParts(Store& store, std::span<const FileToRead> files, const std::stop_token& stop) {
    std::vector<ImportPath> paths;
    paths.reserve(files.size());
    for (const FileToRead& file : files)
        paths.push_back({.path = file.path, .files = {file.path}, .part = file.part});
    return Importer(store, paths, {.paths = {}, .stop = stop}).run();
}

} // namespace headroom
