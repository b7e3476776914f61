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
          inquiry_{.fileName = document.name, .survey = emptySurveyOf(document, hooks.part), .options = options} {}

    FileResult run(std::optional<DecodedDocument> readEarly) {
        if (readEarly && readEarly->stillHolds(inquiry_.options, group_.store().capacities()))
            return store(readEarly->pass, [&](const DecodedSink& consume) {
                for (DecodedChunk& chunk : readEarly->chunks)
                    consume(std::move(chunk));
            });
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
    using DecodedSink = std::function<void(DecodedChunk)>;

    SourcePtr openAsUtf8() const { return document_.openAsUtf8(inquiry_.options.encoding); }

    /// A part of a source that keeps growing is stored whole or not at all.
    void requireWholePart(const DecodedChunk& chunk) const {
        for (const Problem& problem : chunk.problems) {
            if (hooks_.part && problem.cutOff)
                throw CutShort(*problem.cutOff);
        }
    }

    FileResult readAndStore() {
        const SourcePtr source = openAsUtf8();
        DocumentPass pass{.part = hooks_.part, .corrections = corrections_, .isSurveyed = surveyed_};
        const auto produce = [&](const auto& submit) { pass.run(*source, inquiry_, submit); };
        return store(pass, [&](const DecodedSink& consume) { runOrderedPipeline<DecodedChunk>(produce, consume); });
    }

    /// `feed` gives it the chunks of `pass`.
    FileResult store(const DocumentPass& pass, const std::function<void(const DecodedSink&)>& feed) {
        WriteGroup::Member member(group_, hooks_.stop, hooks_.waiting);
        EventWriter writer(member, document_.name, hooks_.stop, hooks_.part.has_value());
        Tally tally(document_.name);
        MisreadRepair repair;
        feed([&](DecodedChunk chunk) {
            requireWholePart(chunk);
            tally.add(chunk);
            repair.note(chunk, *pass.conventions);
            for (EventBatch& events : chunk.events)
                writer.add(std::move(events));
            writer.add(std::move(chunk.names));
            writer.add(chunk.adminNotes);
            announceProgress(std::nullopt);
        });
        if (hooks_.part && !tally.hasUsableRows())
            return tally.finish({}, pass.rows);
        tally.requireUsableRows();
        const WriteCounts counts = writer.finish([this](double sorted) { announceProgress(sorted); });
        const std::set<std::string>& withOffset = tally.capacitiesWithOffset();
        for (const std::string& id : withOffset) {
            if (inquiry_.options.utcOffset)
                writer.rememberUtcOffset(id, *inquiry_.options.utcOffset);
        }
        const QStringList repairs = repair.finish(group_, hooks_.stop);
        member.keep();
        FileResult result = tally.finish(counts, pass.rows, repairs);
        if (!withOffset.empty())
            result.utcOffset = pass.conventions->offsetFor(*withOffset.begin());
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
        inquiry_.survey = emptySurveyOf(document_, hooks_.part);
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
                throw AnswersNeeded(inquiry_.questions(inquiry_.options).asMessage());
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
                          const DocumentHooks& hooks, std::optional<DecodedDocument> readEarly) {
    return DocumentImport(group, document, options, hooks).run(std::move(readEarly));
}

} // namespace headroom
