#include "core/import/early_reading.h"

#include "core/model/threads.h"

#include <QFileInfo>

namespace headroom {
namespace {

/// A larger file keeps all cores busy by itself.
constexpr std::int64_t kMostBytesReadEarly = 4'000'000;
/// It bounds what a small file may unpack to.
constexpr std::size_t kMostChunksReadEarly = 16;

struct LeftForItsTurn : std::exception {};

DecodedDocument decodeWhole(const Document& document, const std::optional<DocumentPart>& part, Inquiry& inquiry) {
    inquiry.survey = emptySurveyOf(document, part);
    DocumentPass pass{.part = part};
    std::vector<DecodedChunk> chunks;
    pass.run(*document.openAsUtf8(inquiry.options.encoding), inquiry, [&](DocumentPass::Decode decode) {
        if (chunks.size() == kMostChunksReadEarly)
            throw LeftForItsTurn();
        chunks.push_back(decode());
    });
    return {.survey = std::move(inquiry.survey), .pass = std::move(pass), .chunks = std::move(chunks)};
}

std::optional<DecodedDocument> tryToDecode(const FileToRead& file, Inquiry& inquiry, const std::stop_token& stop) {
    const QString& path = file.path;
    ReadMeter meter(QFileInfo(path).size(), stop);
    const auto open = [&] { return openFile(path, meter, file.part.value_or(DocumentPart()).bytes); };
    std::optional<DecodedDocument> decoded;
    const auto visit = [&](const Document& document) {
        if (document.name != path) // It is one entry or sheet of several.
            throw LeftForItsTurn();
        decoded = decodeWhole(document, file.part, inquiry);
    };
    try {
        forEachDocument(path, open, meter, visit, path);
        return decoded;
    } catch (const std::exception&) {
        return std::nullopt;
    }
}

} // namespace

EarlyReading::EarlyReading(Store& store, std::span<const FileToRead> files, ImportOptions options, std::stop_token stop)
    : store_(store), files_(files), options_(std::move(options)), stop_(std::move(stop)) {}

EarlyReading::Reading EarlyReading::start(const FileToRead& file) const {
    const QFileInfo info(file.path);
    if (!info.isFile() || info.size() > kMostBytesReadEarly || store_.owns(file.path))
        return {};
    try {
        Inquiry inquiry{.fileName = file.path, .survey = Survey(), .stored = store_.capacities(), .options = options_};
        return startThread(
            [file, inquiry = std::move(inquiry), stop = stop_]() mutable { return tryToDecode(file, inquiry, stop); });
    } catch (const std::exception&) {
        return {};
    }
}

std::optional<DecodedDocument> EarlyReading::next() {
    // The first file is wanted at once, so all cores share it.
    for (; started_ < files_.size() && std::ssize(readings_) <= threadsForOneJob(); ++started_)
        readings_.push_back(started_ == 0 ? Reading() : start(files_[started_]));
    Reading reading = std::move(readings_.front());
    readings_.pop_front();
    return reading.valid() ? reading.get() : std::nullopt;
}

} // namespace headroom
