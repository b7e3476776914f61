#pragma once

#include "core/import/decoded_chunk.h"
#include "core/storage/misread_imports.h"
#include "core/storage/write_group.h"

namespace headroom {

/// When a file that an earlier Headroom misread is imported again, puts right what that stored.
class MisreadRepair {
public:
    void note(const DecodedChunk& chunk, const Conventions& conventions);

    /// Call it once the file is written, before it is kept. It takes back the imports that the file replaces.
    /// Returns a sentence for each of those, and for each that the admin has to take back.
    QStringList finish(WriteGroup& group, const std::stop_token& stop) const;

private:
    std::map<std::string, std::vector<CuDetailRow>> cuDetailRows_;
    std::map<std::string, TimeRange> headerlessOperations_;
};

} // namespace headroom
