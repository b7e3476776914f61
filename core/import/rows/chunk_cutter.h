#pragma once

#include "core/import/containers/byte_source.h"
#include "core/import/rows/chunk.h"

namespace headroom {

using ChunkSink = std::function<void(Chunk)>;

/// A cursor over a document. A splitter marks rows at it, and it hands them on in chunks, without copying them.
class ChunkCutter {
public:
    ChunkCutter(ByteSource& source, ChunkSink sink);

    /// The buffered text from the cursor on. Anything that may read more makes the view invalid.
    std::string_view unread() const { return {chunk_.text.get() + cursor_, size_ - cursor_}; }
    /// Returns false at the end of the document.
    bool readMore();
    std::int64_t line() const { return line_; }
    char newline() const { return newline_; }

    /// The offset of the first line end at or after `from`, or of the document's end. Nothing past the limit on a row.
    std::optional<std::size_t> findLineEnd(std::size_t from = 0);
    /// The next line without its end, or nothing at the end of the document. Rejects and skips lines past the limit.
    std::optional<std::string_view> peekLine();

    /// Marks `size` bytes at the cursor as a row, without moving on.
    void markRow(std::size_t size);
    void advance(std::size_t bytes, std::int64_t lines);
    void reject(Problem problem) { chunk_.problems.push_back(std::move(problem)); }
    void rejectLongRow(std::int64_t line);
    /// Applies to the rows that are marked from now on.
    void setLayout(std::shared_ptr<const RowLayout> layout);
    /// Hands on the last rows.
    void finish();

private:
    struct BufferPool;

    void giveBuffer(Chunk& chunk, std::size_t bytes) const;
    /// Hands on the marked rows, and moves the unread text to a new buffer with `room` to read more into.
    void cut(std::size_t room);

    ByteSource& source_;
    ChunkSink sink_;
    std::shared_ptr<BufferPool> pool_;
    Chunk chunk_;
    std::size_t size_ = 0;
    std::size_t cursor_ = 0;
    std::int64_t line_ = 1;
    char newline_ = '\n';
    bool ended_ = false;
};

} // namespace headroom
