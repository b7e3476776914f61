#include "core/output/gzip_writer.h"

#define ZLIB_CONST
#include <zlib.h>

#include <array>

namespace headroom {

GzipWriter::GzipWriter(TextSink sink) : sink_(std::move(sink)), stream_(std::make_unique<z_stream>()) {
    constexpr int kWithGzipHeader = 16;
    if (deflateInit2(stream_.get(), Z_DEFAULT_COMPRESSION, Z_DEFLATED, MAX_WBITS + kWithGzipHeader, MAX_MEM_LEVEL,
                     Z_DEFAULT_STRATEGY) != Z_OK)
        throw std::bad_alloc();
}

GzipWriter::~GzipWriter() {
    deflateEnd(stream_.get());
}

void GzipWriter::write(std::string_view text) {
    compress(text, Z_NO_FLUSH);
}

void GzipWriter::finish() {
    compress({}, Z_FINISH);
}

void GzipWriter::compress(std::string_view text, int flush) {
    std::array<char, 65536> packed{};
    stream_->next_in = reinterpret_cast<const Bytef*>(text.data());
    stream_->avail_in = static_cast<uInt>(text.size());
    do {
        stream_->next_out = reinterpret_cast<Bytef*>(packed.data());
        stream_->avail_out = packed.size();
        deflate(stream_.get(), flush);
        sink_({packed.data(), packed.size() - stream_->avail_out});
    } while (stream_->avail_out == 0);
}

} // namespace headroom
