#pragma once

#include "core/output/safe_file.h"

#include <memory>

struct z_stream_s; // NOLINT(readability-identifier-naming): zlib's name

namespace headroom {

/// Compresses text on its way to a sink.
class GzipWriter {
public:
    explicit GzipWriter(TextSink sink);
    ~GzipWriter();
    GzipWriter(const GzipWriter&) = delete;
    GzipWriter& operator=(const GzipWriter&) = delete;

    void write(std::string_view text);
    void finish();

private:
    void compress(std::string_view text, int flush);

    TextSink sink_;
    std::unique_ptr<z_stream_s> stream_;
};

} // namespace headroom
