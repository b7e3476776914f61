#include "core/import/containers/byte_source.h"

#include "core/import/import_limits.h"
#include "core/platform/files.h"
#include "core/platform/text_decoder.h"

#include <QFile>
#include <QStringDecoder>
#include <QStringEncoder>
#include <zlib.h>

#include <algorithm>

namespace headroom {
namespace {

constexpr std::size_t kBlockBytes = std::size_t{64} << 10U;

class FileSource final : public ByteSource {
public:
    FileSource(const QString& path, ReadMeter& meter, std::int64_t end) : file_(path), meter_(meter), end_(end) {
        if (!file_.open(QIODevice::ReadOnly | QIODevice::Unbuffered))
            fail();
    }

private:
    std::size_t readSome(std::span<char> into) override {
        const qint64 count = file_.read(into.data(), std::min<std::int64_t>(std::ssize(into), end_ - position_));
        if (count < 0)
            fail();
        position_ += count;
        meter_.notePosition(position_);
        return static_cast<std::size_t>(count);
    }
    [[noreturn]] void fail() const { throw Error(Text::tr("The file cannot be read: %1.").arg(reasonOf(file_))); }

    QFile file_;
    ReadMeter& meter_;
    std::int64_t end_;
    std::int64_t position_ = 0;
};

class GzipSource final : public ByteSource {
public:
    GzipSource(SourcePtr packed, ReadMeter& meter) : packed_(std::move(packed)), meter_(meter) {
        constexpr int kGzipHeader = 16;
        if (inflateInit2(&stream_, kGzipHeader + MAX_WBITS) != Z_OK)
            throw std::bad_alloc();
    }
    ~GzipSource() override { inflateEnd(&stream_); }

private:
    std::size_t readSome(std::span<char> into) override {
        stream_.next_out = reinterpret_cast<Bytef*>(into.data());
        stream_.avail_out = static_cast<uInt>(into.size());
        while (stream_.avail_out == into.size()) {
            if (stream_.avail_in == 0) {
                stream_.next_in = reinterpret_cast<Bytef*>(block_.data());
                stream_.avail_in = static_cast<uInt>(packed_->read(block_));
            }
            if (stream_.avail_in == 0 && betweenMembers_)
                return 0;
            const int status = inflate(&stream_, Z_NO_FLUSH);
            if (status != Z_OK && status != Z_STREAM_END)
                throw Error(Text::tr("The gzip file is damaged or cut short. Download it again."));
            betweenMembers_ = status == Z_STREAM_END;
            if (betweenMembers_)
                inflateReset(&stream_);
        }
        meter_.noteUnpacked(into.size() - stream_.avail_out);
        return into.size() - stream_.avail_out;
    }

    SourcePtr packed_;
    ReadMeter& meter_;
    z_stream stream_{};
    std::string block_ = std::string(kBlockBytes, '\0');
    bool betweenMembers_ = false;
};

std::unique_ptr<TextDecoder> decoderOf(const QString& encoding) {
    std::unique_ptr<TextDecoder> decoder = TextDecoder::of(encoding);
    if (!decoder)
        throw Error(Text::tr("This computer cannot read the encoding %1.").arg(encoding));
    return decoder;
}

class Transcoder final : public PieceSource {
public:
    Transcoder(SourcePtr text, QStringConverter::Encoding encoding)
        : text_(std::move(text)), decoder_(decoderOf(QStringConverter::nameForEncoding(encoding))) {}
    /// This one throws at bytes that the encoding does not have.
    Transcoder(SourcePtr text, const QString& encoding)
        : text_(std::move(text)), decoder_(decoderOf(encoding)), givenEncoding_(encoding) {}

private:
    bool makePiece(std::string& piece) override {
        const auto count = static_cast<qsizetype>(text_->read(block_));
        const QString text = decoder_->decode(QByteArrayView(block_.data(), count));
        if (decoder_->hasError() && !givenEncoding_.isEmpty())
            throw Error(
                Text::tr("The file is not %1 text. Give the encoding that it was saved in.").arg(givenEncoding_));
        piece = QByteArray(encoder_(text)).toStdString();
        return count > 0 || !piece.empty();
    }

    SourcePtr text_;
    std::unique_ptr<TextDecoder> decoder_;
    QString givenEncoding_;
    QStringEncoder encoder_{QStringConverter::Utf8};
    std::string block_ = std::string(kBlockBytes, '\0');
};

} // namespace

std::size_t ByteSource::read(std::span<char> into) {
    std::size_t filled = peeked_.copy(into.data(), into.size());
    peeked_.erase(0, filled);
    while (filled < into.size()) {
        const std::size_t more = readSome(into.subspan(filled));
        if (more == 0)
            break;
        filled += more;
    }
    return filled;
}

std::string_view ByteSource::peek(std::size_t count) {
    std::string head(count, '\0');
    head.resize(read(head));
    peeked_.insert(0, head);
    return std::string_view(peeked_).substr(0, count);
}

std::size_t PieceSource::readSome(std::span<char> into) {
    while (taken_ == piece_.size()) {
        piece_.clear();
        taken_ = 0;
        if (!makePiece(piece_) && piece_.empty())
            return 0;
    }
    const std::size_t count = piece_.copy(into.data(), into.size(), taken_);
    taken_ += count;
    return count;
}

void ReadMeter::notePosition(std::int64_t position) {
    throwIfStopped(stop_);
    position_ = position;
}

void ReadMeter::noteUnpacked(std::size_t bytes) {
    throwIfStopped(stop_);
    unpacked_ += static_cast<std::int64_t>(bytes);
    if (isOverLimit())
        throw Error(Text::tr("The archive unpacks to more than %1 times its size, which no export does. If it is one, "
                             "unpack it and import its files.")
                        .arg(limits::kUnpackRatio));
}

bool ReadMeter::isOverLimit() const {
    return unpacked_ > std::max(limits::kUnpackAllowanceBytes, limits::kUnpackRatio * fileBytes_);
}

SourcePtr openFile(const QString& path, ReadMeter& meter, std::int64_t mostBytes) {
    return std::make_unique<FileSource>(path, meter, mostBytes);
}

SourcePtr gunzip(SourcePtr packed, ReadMeter& meter) {
    return std::make_unique<GzipSource>(std::move(packed), meter);
}

SourcePtr asUtf8(SourcePtr text) {
    constexpr std::size_t kLongestMarkBytes = 4;
    constexpr std::size_t kUtf8MarkBytes = 3;
    const auto encoding = QStringConverter::encodingForData(QByteArrayView(text->peek(kLongestMarkBytes)));
    if (encoding && encoding != QStringConverter::Utf8)
        return std::make_unique<Transcoder>(std::move(text), *encoding);
    if (encoding) {
        std::array<char, kUtf8MarkBytes> skippedMark{};
        text->read(skippedMark);
    }
    return text;
}

bool isKnownEncoding(const QString& name) {
    return TextDecoder::of(name) != nullptr;
}

SourcePtr decodedFrom(const QString& encoding, SourcePtr text) {
    // UTF-8 stays as it is, so that a damaged row is rejected alone.
    if (QStringConverter::encodingForName(encoding.toUtf8().constData()) == QStringConverter::Utf8)
        return text;
    return std::make_unique<Transcoder>(std::move(text), encoding);
}

std::string decodedFrom(const QString& encoding, std::string_view bytes) {
    const std::unique_ptr<TextDecoder> decoder = decoderOf(encoding);
    const QString start = decoder->decode(QByteArrayView(bytes));
    return (start + decoder->decode({})).toStdString();
}

} // namespace headroom
