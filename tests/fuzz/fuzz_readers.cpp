#include "core/import/containers/documents.h"
#include "core/import/decoded_chunk.h"
#include "core/import/department_file.h"
#include "core/import/rows/row_parser.h"
#include "core/import/rows/splitter.h"

#include <QTemporaryDir>

namespace {

using namespace headroom;

class BytesSource final : public PieceSource {
public:
    explicit BytesSource(std::string bytes) : bytes_(std::move(bytes)) {}

private:
    bool makePiece(std::string& piece) override { return !(piece = std::exchange(bytes_, {})).empty(); }

    std::string bytes_;
};

/// Whatever the input, what reaches the store is plausible.
void check(const EventBatch& events) {
    for (const WindowRecord& record : events.windows) {
        const Window& window = record.window;
        const bool finite =
            std::ranges::none_of(figuresOf(window), [](const double* figure) { return std::isinf(*figure); });
        if (!finite || !kPlausibleTime.contains(window.start) || window.usedCuMs < 0 ||
            !(record.breakdown.total().billable() >= 0))
            std::abort();
    }
    if (!events.operations.empty() && !events.operations.starts().overlaps(kPlausibleTime))
        std::abort();
    for (const TotalBatch::Run& run : events.totals.runs) {
        if (std::ranges::any_of(run.rows, [](const PackedTotal& row) { return !(row.costCuMs >= 0); }))
            std::abort();
    }
}

void readAsDepartments(const std::string& bytes) {
    static const QTemporaryDir folder;
    QFile file(folder.filePath("departments"));
    if (!file.open(QIODevice::WriteOnly) || file.write(bytes.data(), std::ssize(bytes)) < 0)
        std::abort();
    file.close();
    try {
        readDepartments(file.fileName()).ruleFor("id", "Sales reports");
    } catch (const Error&) {
    }
}

void readDocument(const Document& document) {
    try {
        splitIntoChunks(*document.open(), {}, [](const Chunk& chunk) {
            Survey survey;
            surveyChunk(chunk, survey);
            const ImportOptions answers{.capacity = "fuzz",
                                        .utcOffset = 1h,
                                        .dateOrder = DateOrder::MonthFirst,
                                        .decimalMark = {},
                                        .exportDate = std::chrono::year(2026) / 3 / 17};
            const Conventions conventions = survey.conventions(answers, {});
            EventDecoder decoder(conventions);
            forEachRecord(chunk, [&](const Record& record, std::int64_t) { decoder.decode(record); });
            std::ranges::for_each(decoder.takeEvents(), check);
        });
    } catch (const Error&) {
    } catch (const ReadAgain&) {
    }
}

} // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    const std::string bytes(reinterpret_cast<const char*>(data), size);
    ReadMeter meter(std::ssize(bytes), {});
    forEachDocument("input", [&] { return std::make_unique<BytesSource>(bytes); }, meter, readDocument);
    readAsDepartments(bytes);
    return 0;
}
