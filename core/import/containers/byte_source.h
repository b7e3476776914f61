#pragma once

#include "core/model/error.h"

#include <atomic>
#include <functional>
#include <memory>
#include <span>
#include <string>

namespace headroom {

/// A stream of bytes. It throws an Error when it cannot be read.
class ByteSource {
public:
    ByteSource() = default;
    virtual ~ByteSource() = default;
    ByteSource(const ByteSource&) = delete;
    ByteSource& operator=(const ByteSource&) = delete;

    /// Fills `into`, or less of it only at the end.
    std::size_t read(std::span<char> into);
    /// The next bytes, which stay to be read.
    std::string_view peek(std::size_t count);

protected:
    /// Returns 0 only at the end.
    virtual std::size_t readSome(std::span<char> into) = 0;

private:
    std::string peeked_;
};

/// A source that makes its bytes a piece at a time.
class PieceSource : public ByteSource {
protected:
    /// Appends to the empty `piece`. Returns false at the end.
    virtual bool makePiece(std::string& piece) = 0;

private:
    std::size_t readSome(std::span<char> into) final;

    std::string piece_;
    std::size_t taken_ = 0;
};

using SourcePtr = std::unique_ptr<ByteSource>;
/// Opens a stream from its start, as often as it is called.
using Opener = std::function<SourcePtr()>;

/// Follows the reading of one file on disk, from any thread: how far it is, whether to stop, how much it has unpacked.
class ReadMeter {
public:
    ReadMeter(std::int64_t fileBytes, std::stop_token stop) : fileBytes_(fileBytes), stop_(std::move(stop)) {}

    void notePosition(std::int64_t position);
    /// Throws once the file has unpacked to more than the limit.
    void noteUnpacked(std::size_t bytes);
    bool isOverLimit() const;
    std::int64_t position() const { return position_; }

private:
    std::int64_t fileBytes_;
    std::stop_token stop_;
    std::atomic<std::int64_t> position_ = 0;
    std::atomic<std::int64_t> unpacked_ = 0;
};

SourcePtr openFile(const QString& path, ReadMeter& meter, std::int64_t mostBytes = INT64_MAX);
/// zlib, not libarchive, since libarchive does not verify a gzip file's checksum.
SourcePtr gunzip(SourcePtr packed, ReadMeter& meter);
/// UTF-8 without a byte-order mark, from UTF-8 or from the encoding that a mark names.
SourcePtr asUtf8(SourcePtr text);

/// Whether a name such as "windows-1252" is that of an encoding that can be read.
bool isKnownEncoding(const QString& name);
/// UTF-8 from text in a known encoding. It throws at bytes that the encoding does not have.
SourcePtr decodedFrom(const QString& encoding, SourcePtr text);
/// The same for a few bytes that are only shown, with a placeholder for those.
std::string decodedFrom(const QString& encoding, std::string_view bytes);

} // namespace headroom
