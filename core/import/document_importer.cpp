#include "core/import/document_importer.h"

#include "core/import/event_decoder.h"
#include "core/import/import_limits.h"
#include "core/import/ordered_pipeline.h"
#include "core/import/rows/row_parser.h"
#include "core/import/rows/splitter.h"
#include "core/model/format.h"
#include "core/storage/event_writer.h"

namespace headroom {
namespace {

struct DecodedChunk {
    std::vector<EventBatch> events;
    std::set<std::string> withOffset;
    std::vector<Problem> problems;
    std::int64_t used = 0;
    std::int64_t skipped = 0;
};

DecodedChunk decodeChunk(const Chunk& chunk, const Conventions& conventions) {
    DecodedChunk decoded;
    EventDecoder decoder(conventions);
    decoded.problems = forEachRecord(chunk, [&](const Record& record, std::int64_t) {
        ++(decoder.decode(record) ? decoded.used : decoded.skipped);
    });
    for (CapacityEvents& events : decoder.takeEvents())
        decoded.events.emplace_back(std::move(events));
    decoded.withOffset = decoder.capacitiesWithOffset();
    return decoded;
}

void surveyChunk(const Chunk& chunk, Survey& survey) {
    const bool pointByDefault = chunk.layout->syntax != RowLayout::Syntax::Delimited || chunk.layout->delimiter == ',';
    forEachRecord(chunk,
                  [&](const Record& record, std::int64_t line) { survey.observe(record, line, pointByDefault); });
}

/// Gathers the report of one pass over a document.
class Tally {
public:
    explicit Tally(const QString& name) : report_{name, FileReport::Outcome::Imported} {}

    void add(const DecodedChunk& chunk) {
        used_ += chunk.used;
        report_.skipped += chunk.skipped;
        report_.rejected += std::ssize(chunk.problems);
        const std::size_t room = limits::kListedProblems - report_.problems.size();
        std::copy_n(chunk.problems.begin(), std::min(room, chunk.problems.size()),
                    std::back_inserter(report_.problems));
        for (const EventBatch& events : chunk.events) {
            if (!events.empty())
                capacities_.insert(events.capacity.id);
            for (const WindowRecord& record : events.windows)
                report_.span = report_.span.joined(TimeRange::of(record.window.start));
            report_.countsEqualRows = report_.countsEqualRows ||
                                      std::ranges::any_of(events.operations.entries, &OperationBatch::Entry::anonymous);
            if (!events.windows.empty())
                sources_.insert(events.windows.front().window.source);
        }
        if (capacities_.size() > limits::kCapacitiesPerFile)
            throw Error(Text::tr("The file names more than %1 capacities.").arg(limits::kCapacitiesPerFile));
        if (report_.rejected >= limits::kRejectedBeforeGivingUp)
            requireUsableRows();
    }

    bool hasUsableRows() const { return used_ > 0; }
    void requireUsableRows() const {
        if (hasUsableRows())
            return;
        if (report_.problems.empty() && report_.skipped > 0)
            throw NotCapacityData(format::counted(report_.skipped, Text::tr("only %1 row or event of another type"),
                                                  Text::tr("only %1 rows or events of other types")));
        if (report_.problems.empty())
            throw NotCapacityData(Text::tr("no rows (check the period and filters of the export)"));
        const Problem& first = report_.problems.front();
        throw Error(Text::tr("No row could be used (%1 rejected). Line %2: %3. Expected Fabric capacity events, or a "
                             "table from an eventhouse, FUAM or the Metrics app.")
                        .arg(format::count(report_.rejected), QString::number(first.line), first.reason));
    }

    FileReport finish(const WriteCounts& counts, std::int64_t rows) {
        report_.rows = rows;
        report_.counts = counts;
        for (const std::string& id : capacities_)
            report_.capacityIds << qstr(id);
        if (sources_.contains(Source::AppPeaks))
            report_.message =
                Text::tr("This export holds only the peak of every 6 minutes, so it is drawn but kept out "
                         "of averages. Export with a date filter to get every timepoint.");
        if (sources_.contains(Source::AppCharts))
            report_.message =
                Text::tr("This chart has no usage, so it only fills in windows. Its figures show once the "
                         "utilization chart of the same period is imported too.");
        if (counts.misfits > 0)
            report_.message = Text::tr("%1 of its timepoints were already stored with another size. If the capacity or "
                                       "the UTC offset is wrong, take this import back.")
                                  .arg(format::count(counts.misfits));
        return report_;
    }

private:
    FileReport report_;
    std::int64_t used_ = 0;
    std::set<std::string> capacities_;
    std::set<Source> sources_;
};

class DocumentImport {
public:
    DocumentImport(Store& store, const Document& document, const ImportOptions& options, const DocumentHooks& hooks)
        : store_(store), document_(document), hooks_(hooks), inquiry_{document.name, {}, {}, {}, options} {}

    FileReport run() {
        for (;;) {
            try {
                inquiry_.stored = store_.capacities();
                return readAndStore();
            } catch (const ReadAgain& again) {
                hindsight_ = again.hindsight;
            } catch (const Unsettled&) {
                if (!settle())
                    return {document_.name, FileReport::Outcome::PassedOver, Text::tr("You chose to skip it.")};
            }
        }
    }

private:
    FileReport readAndStore() {
        const SourcePtr source = document_.open();
        Transaction transaction(store_, hooks_.stop, hooks_.waiting);
        EventWriter writer(store_, document_.name, hooks_.stop, hooks_.part.has_value());
        Tally tally(document_.name);
        std::set<std::string> withOffset;
        std::optional<Conventions> conventions;
        std::int64_t rows = 0;
        const auto produce = [&](const auto& submit) {
            splitIntoChunks(*source, hindsight_, [&](Chunk chunk) {
                if (!conventions && !surveyed_)
                    surveyChunk(chunk, inquiry_.survey);
                if (!conventions)
                    conventions = inquiry_.survey.conventions(inquiry_.options, inquiry_.stored);
                const std::int64_t known = hooks_.part.value_or(DocumentPart()).rowsToSkip -
                                           std::exchange(rows, rows + std::ssize(chunk.rows));
                chunk.rows.erase(chunk.rows.begin(),
                                 chunk.rows.begin() + std::clamp<std::int64_t>(known, 0, std::ssize(chunk.rows)));
                submit([chunk = std::move(chunk), &conventions]() mutable {
                    return decodeChunk(std::exchange(chunk, {}), *conventions);
                });
            });
        };
        runOrderedPipeline<DecodedChunk>(produce, [&](DecodedChunk chunk) {
            for (const Problem& problem : chunk.problems) {
                if (hooks_.part && problem.cutOff)
                    throw CutShort(*problem.cutOff);
            }
            tally.add(chunk);
            withOffset.merge(chunk.withOffset);
            for (EventBatch& events : chunk.events)
                writer.add(std::move(events));
            reportProgress(std::nullopt);
        });
        if (hooks_.part && !tally.hasUsableRows())
            return tally.finish({}, rows);
        tally.requireUsableRows();
        const WriteCounts counts = writer.finish([this](double sorted) { reportProgress(sorted); });
        for (const std::string& id : withOffset) {
            if (inquiry_.options.utcOffset)
                writer.rememberUtcOffset(id, *inquiry_.options.utcOffset);
        }
        transaction.commit();
        FileReport report = tally.finish(counts, rows);
        if (!withOffset.empty())
            report.utcOffset = conventions->offsetFor(*withOffset.begin());
        return report;
    }

    void reportProgress(std::optional<double> sorted) const {
        throwIfStopped(hooks_.stop);
        if (hooks_.progress)
            hooks_.progress(sorted);
    }

    /// Reads on until the rest of the document could not change what has to be asked.
    void surveyDocument() {
        struct Enough {};
        inquiry_.survey = {};
        try {
            splitIntoChunks(*document_.open(), hindsight_, [&](const Chunk& chunk) {
                if (inquiry_.firstRows.rows.empty())
                    inquiry_.firstRows = chunk;
                surveyChunk(chunk, inquiry_.survey);
                const Questions open = inquiry_.questions(inquiry_.options);
                if (open.any() && open.ambiguousDate.isEmpty() && open.ambiguousNumber.isEmpty())
                    throw Enough();
                reportProgress(std::nullopt);
            });
        } catch (const Enough&) {
        } catch (const ReadAgain& again) {
            hindsight_ = again.hindsight;
        }
    }

    /// Returns false if the admin would rather skip the document.
    bool settle() {
        const bool surveyedBefore = std::exchange(surveyed_, true);
        surveyDocument();
        if (!inquiry_.questions(inquiry_.options).any() && surveyedBefore && ++fruitlessSurveys_ > 1)
            throw Error(Text::tr("The file's dates or numbers are written in more than one way."));
        while (inquiry_.questions(inquiry_.options).any()) {
            if (!hooks_.ask)
                throw Error(inquiry_.questions(inquiry_.options).asMessage());
            const auto answers = hooks_.ask(inquiry_);
            throwIfStopped(hooks_.stop);
            if (!answers)
                return false;
            inquiry_.options = *answers;
        }
        return true;
    }

    Store& store_;
    const Document& document_;
    const DocumentHooks& hooks_;
    Inquiry inquiry_;
    ReplyHindsight hindsight_;
    bool surveyed_ = false;
    int fruitlessSurveys_ = 0;
};

} // namespace

FileReport importDocument(Store& store, const Document& document, const ImportOptions& options,
                          const DocumentHooks& hooks) {
    return DocumentImport(store, document, options, hooks).run();
}

} // namespace headroom
