#pragma once

#include "core/import/document_reader.h"
#include "core/import/import_result.h"
#include "core/storage/write_group.h"

namespace headroom {

class CutShort : public Error {
public:
    using Error::Error;
};

/// Thrown where nobody can be asked. Its message names the command line's options.
class AnswersNeeded : public Error {
public:
    using Error::Error;
};

/// What an import can tell and ask whoever started it. It calls these on its own thread; any may be empty.
struct DocumentHooks {
    std::stop_token stop{};
    /// Called as rows are read, and then with the share done of sorting those that were out of order.
    std::function<void(std::optional<double> sorted)> progress{};
    /// Called while another program is writing to the store.
    std::function<void()> waiting{};
    /// Gives the options to read the file with, or nothing to pass it over. Without this, such a file fails.
    std::function<std::optional<ImportOptions>(const Inquiry&)> ask{};
    std::optional<DocumentPart> part{};
};

/// Adds one document to a group, which the caller commits. Throws if nothing was added.
///
/// Conventions are taken from the first rows, which nearly always settles them. When a later row needs more, the
/// document is surveyed further, the admin is asked if need be, and the import starts again.
FileResult importDocument(WriteGroup& group, const Document& document, const ImportOptions& options,
                          const DocumentHooks& hooks, std::optional<DecodedDocument> readEarly = {});

} // namespace headroom
