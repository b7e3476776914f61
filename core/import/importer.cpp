#include "core/import/importer.h"

#include "core/import/document_importer.h"

#include <QDir>
#include <QFileInfo>

namespace headroom {
namespace {

using Outcome = FileResult::Outcome;

/// Below this, changing how the store is written costs more than it saves.
constexpr std::int64_t kLeastBytesOfFirstLoad = 20'000'000;

class Importer {
public:
    Importer(Store& store, const ImportRequest& request) : store_(store), request_(request) {}

    ImportResult run() {
        std::vector<QStringList> groups;
        for (const QString& path : request_.paths) {
            groups.push_back(QFileInfo(path).isDir() ? filesIn(path) : QStringList{path});
            for (const QString& file : groups.back())
                totalBytes_ += QFileInfo(file).size();
        }
        try {
            for (qsizetype i = 0; i < request_.paths.size(); ++i)
                importPath(request_.paths[i], groups[static_cast<std::size_t>(i)]);
        } catch (const Cancelled&) {
            noteNotImported(currentName_, Outcome::Cancelled, Text::tr("Cancelled; nothing of it was stored."));
        }
        return std::move(result_);
    }

private:
    void noteNotImported(const QString& name, Outcome outcome, const QString& why) {
        result_.files.push_back({.name = name, .outcome = outcome, .message = why});
    }

    void importPath(const QString& path, const QStringList& files) {
        const auto first = std::ssize(result_.files);
        for (const QString& file : files)
            importFile(file);
        if (files.isEmpty())
            noteNotImported(QDir::toNativeSeparators(path), Outcome::Failed, Text::tr("The folder has no files."));
        // What is not data is passed over only beside something that is.
        const auto results = std::ranges::subrange(result_.files.begin() + first, result_.files.end());
        const auto countOf = [&](Outcome outcome) {
            return std::ranges::count(results, outcome, &FileResult::outcome);
        };
        const bool adminSkippedData = countOf(Outcome::PassedOver) > std::ssize(notCapacityData_);
        const bool holdsData = adminSkippedData || countOf(Outcome::Imported) > 0;
        if (!request_.part && !holdsData) {
            for (const std::size_t index : notCapacityData_)
                result_.files[index].outcome = Outcome::Failed;
        }
        notCapacityData_.clear();
    }

    void importFile(const QString& path) {
        const QFileInfo file(path);
        currentName_ = QDir::toNativeSeparators(path);
        std::optional<FirstLoad> firstLoad;
        ReadMeter meter(file.size(), request_.stop);
        const auto open = [&] {
            // On some systems, closing the store's file here would release the locks that SQLite holds on it.
            if (store_.owns(path))
                throw NotCapacityData(Text::tr("Found the store that is being imported into."));
            if (!firstLoad && file.size() >= kLeastBytesOfFirstLoad)
                firstLoad.emplace(store_);
            return openFile(path, meter, request_.part.value_or(DocumentPart()).bytes);
        };
        const auto visit = [&](const Document& document) { importOne(document, meter); };
        forEachDocument(QDir::toNativeSeparators(path), open, meter, visit, file.isFile() ? path : QString());
        doneBytes_ += file.size();
    }

    void importOne(const Document& document, const ReadMeter& meter) {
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
            tell(sorted ? Text::tr("Storing %1").arg(shortName) : importing, sorted);
        };
        const auto onWait = [&] { tell(Text::tr("Waiting for another import to finish"), std::nullopt); };
        const DocumentHooks hooks{.stop = request_.stop,
                                  .progress = onProgress,
                                  .waiting = onWait,
                                  .ask = request_.ask,
                                  .part = request_.part};
        try {
            result_.files.push_back(importDocument(store_, document, request_.options, hooks));
        } catch (const Cancelled&) {
            throw;
        } catch (const CutShort& cut) {
            noteNotImported(document.name, Outcome::Failed,
                            Text::tr("It is not whole: %1. Export it again.").arg(messageOf(cut)));
            result_.files.back().cutShort = true;
        } catch (const NotCapacityData& found) {
            notCapacityData_.push_back(result_.files.size());
            noteNotImported(document.name, Outcome::PassedOver, messageOf(found));
        } catch (const std::exception& failure) {
            noteNotImported(document.name, Outcome::Failed, explain(failure));
        }
    }

    Store& store_;
    const ImportRequest& request_;
    ImportResult result_;
    /// The places in the result of what the current path holds that is no capacity data.
    std::vector<std::size_t> notCapacityData_;
    QString currentName_;
    std::int64_t totalBytes_ = 0;
    std::int64_t doneBytes_ = 0;
};

} // namespace

ImportResult importFiles(Store& store, const ImportRequest& request) {
    return Importer(store, request).run();
}

} // namespace headroom
