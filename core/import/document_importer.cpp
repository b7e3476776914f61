#include "core/import/document_importer.h"

#include "core/import/misread_repair.h"
#include "core/import/rows/splitter.h"
#include "core/import/tally.h"
#include "core/model/ordered_pipeline.h"
#include "core/storage/event_writer.h"

namespace headroom {
namespace {

class DocumentImport {
public:
    DocumentImport(WriteGroup& group, const Document& document, const ImportOptions& options,
                   const DocumentHooks& hooks)
        : group_(group), document_(document), hooks_(hooks),
          inquiry_{.fileName = document.name, .survey = newSurvey(), .options = options} {}

    FileResult run() {
        for (;;) {
            try {
                inquiry_.stored = group_.store().capacities();
                return readAndStore();
            } catch (const ReadAgain& again) {
                corrections_ = again.corrections;
            } catch (const UnknownConvention&) {
                if (!settleConventions())
                    return {.name = document_.name,
                            .outcome = FileResult::Outcome::PassedOver,
                            .message = Text::tr("You chose to skip it.")};
            }
        }
    }

private:
    /// Nobody can be asked about a source that keeps growing, so there a row that is not UTF-8 is a bad row.
    Survey newSurvey() const { return Survey(document_.knowsItsEncoding || hooks_.part.has_value()); }

    SourcePtr openAsUtf8() const { return document_.openAsUtf8(inquiry_.options.encoding); }

    /// Of a source that keeps growing, the first rows were imported before.
    void dropImportedRows(Chunk& chunk, std::int64_t rowsBefore) const {
        if (!hooks_.part)
            return;
        const auto count = std::clamp<std::int64_t>(hooks_.part->rowsToSkip - rowsBefore, 0, std::ssize(chunk.rows));
        chunk.rows.erase(chunk.rows.begin(), chunk.rows.begin() + count);
    }

    /// A part of a source that keeps growing is stored whole or not at all.
    void requireWholePart(const DecodedChunk& chunk) const {
        for (const Problem& problem : chunk.problems) {
            if (hooks_.part && problem.cutOff)
                throw CutShort(*problem.cutOff);
        }
    }

    FileResult readAndStore() {
        const SourcePtr source = openAsUtf8();
        WriteGroup::Member member(group_, hooks_.stop, hooks_.waiting);
        EventWriter writer(member, document_.name, hooks_.stop, hooks_.part.has_value());
        Tally tally(document_.name);
        MisreadRepair repair;
        std::optional<Conventions> conventions;
        std::int64_t rows = 0;
        const auto produce = [&](const auto& submit) {
            splitIntoChunks(*source, corrections_, [&](Chunk chunk) {
                if (!conventions && !surveyed_)
                    surveyChunk(chunk, inquiry_.survey);
                if (!conventions)
                    conventions = inquiry_.survey.conventions(inquiry_.options, inquiry_.stored);
                const std::int64_t rowsBefore = rows;
                rows += std::ssize(chunk.rows);
                dropImportedRows(chunk, rowsBefore);
                submit([chunk = std::move(chunk), &conventions]() mutable {
                    return decodeChunk(std::exchange(chunk, {}), *conventions);
                });
            });
        };
        runOrderedPipeline<DecodedChunk>(produce, [&](DecodedChunk chunk) {
            requireWholePart(chunk);
            tally.add(chunk);
            repair.note(chunk, *conventions);
            for (EventBatch& events : chunk.events)
                writer.add(std::move(events));
            writer.add(std::move(chunk.names));
            writer.add(chunk.adminNotes);
            announceProgress(std::nullopt);
        });
        if (hooks_.part && !tally.hasUsableRows())
            return tally.finish({}, rows);
        tally.requireUsableRows();
        const WriteCounts counts = writer.finish([this](double sorted) { announceProgress(sorted); });
        const std::set<std::string>& withOffset = tally.capacitiesWithOffset();
        for (const std::string& id : withOffset) {
            if (inquiry_.options.utcOffset)
                writer.rememberUtcOffset(id, *inquiry_.options.utcOffset);
        }
        const QStringList repairs = repair.finish(group_, hooks_.stop);
        member.keep();
        FileResult result = tally.finish(counts, rows, repairs);
        if (!withOffset.empty())
            result.utcOffset = conventions->offsetFor(*withOffset.begin());
        return result;
    }

    void announceProgress(std::optional<double> sorted) const {
        throwIfStopped(hooks_.stop);
        if (hooks_.progress)
            hooks_.progress(sorted);
    }

    /// Reads on until the rest of the document could not change what has to be asked.
    void surveyDocument() {
        struct Enough {};
        inquiry_.survey = newSurvey();
        inquiry_.firstRows = {};
        try {
            splitIntoChunks(*openAsUtf8(), corrections_, [&](const Chunk& chunk) {
                if (inquiry_.firstRows.rows.empty())
                    inquiry_.firstRows = chunk;
                surveyChunk(chunk, inquiry_.survey);
                const Questions open = inquiry_.questions(inquiry_.options);
                if (open.any() && open.ambiguousDate.isEmpty() && open.ambiguousNumber.isEmpty())
                    throw Enough();
                announceProgress(std::nullopt);
            });
        } catch (const Enough&) {
        } catch (const ReadAgain& again) {
            corrections_ = again.corrections;
        }
    }

    /// Returns false if the admin would rather skip the document.
    bool settleConventions() {
        const bool surveyedBefore = std::exchange(surveyed_, true);
        surveyDocument();
        if (surveyedBefore && !inquiry_.questions(inquiry_.options).any())
            ++fruitlessSurveys_;
        if (fruitlessSurveys_ > 1)
            throw Error(Text::tr("The file's dates or numbers are written in more than one way."));
        while (inquiry_.questions(inquiry_.options).any()) {
            if (!hooks_.ask)
                throw Error(inquiry_.questions(inquiry_.options).asMessage());
            const auto answers = hooks_.ask(inquiry_);
            throwIfStopped(hooks_.stop);
            if (!answers)
                return false;
            takeAnswers(*answers);
        }
        return true;
    }

    /// Answers may have been given for another file, whose encoding says nothing of one that is UTF-8.
    void takeAnswers(ImportOptions answers) {
        const bool encodingWasAsked = inquiry_.questions(inquiry_.options).undecoded.has_value();
        if (!encodingWasAsked)
            answers.encoding = inquiry_.options.encoding;
        inquiry_.options = std::move(answers);
        if (encodingWasAsked)
            surveyDocument();
    }

    WriteGroup& group_;
    const Document& document_;
    const DocumentHooks& hooks_;
    Inquiry inquiry_;
    ReplyCorrections corrections_;
    bool surveyed_ = false;
    int fruitlessSurveys_ = 0;
};

} // namespace

FileResult importDocument(WriteGroup& group, const Document& document, const ImportOptions& options,
                          const DocumentHooks& hooks) {
    return DocumentImport(group, document, options, hooks).run();
}

} // namespace headroom
