#pragma once

#include "core/import/rows/kusto_reply.h"

namespace headroom {

/// Tells a document's format from its content, and hands its rows to `sink` in chunks, in order.
/// Throws NotCapacityData if it has no known format.
void splitIntoChunks(ByteSource& document, const ReplyCorrections& corrections, const ChunkSink& sink);

} // namespace headroom
