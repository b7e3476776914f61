#include "core/import/inquiry.h"

#include "core/import/event_decoder.h"
#include "core/import/rows/row_parser.h"
#include "core/model/format.h"

namespace headroom {
namespace {

void describe(const CapacityEvents& events, Inquiry::Preview& row) {
    for (const WindowRecord& record : events.windows) {
        const Window& window = record.window;
        row.time = window.start;
        row.reading = window.source == Source::AppCharts
                          ? Text::tr("Throttling or overage figures")
                          : Text::tr("%1 CU-s, %2 of %3")
                                .arg(format::number(toCuS(window.usedCuMs)), format::percent(window.utilizationPct()),
                                     sizeName(window.baseCu, qstr(events.capacity.sku)));
    }
    for (const StateChange& change : events.states) {
        row.time = change.at;
        row.reading = qstr(change.state + ' ' + change.reason);
    }
    for (const Operation& operation : events.operations) {
        row.time = operation.smoothing.start;
        row.reading =
            Text::tr("%1, %2 CU-s").arg(qstr(operation.activity.item), format::number(toCuS(operation.costCuMs)));
    }
}

} // namespace

Questions Inquiry::questions(const ImportOptions& answers) const {
    return survey.questions(survey.conventions(answers, stored));
}

std::vector<Inquiry::Preview> Inquiry::preview(ImportOptions answers, std::size_t rows) const {
    if (answers.capacity.isEmpty())
        answers.capacity = "?"; // The rows read the same whatever it will be.
    const Conventions conventions = survey.conventions(answers, stored);
    Chunk sample = firstRows;
    sample.rows.resize(std::min(rows, sample.rows.size()));
    std::vector<Preview> previews;
    forEachRecord(sample, [&](const Record& record, std::int64_t) {
        Preview& row = previews.emplace_back();
        for (const Field field :
             {Field::AppTimepoint, Field::AppSmoothingStart, Field::WindowStart, Field::TransitionTime})
            row.writtenTime = record.has(field) ? qstr(record.text(field)) : row.writtenTime;
        try {
            EventDecoder decoder(conventions);
            decoder.decode(record);
            for (const CapacityEvents& events : decoder.takeEvents())
                describe(events, row);
        } catch (const BadRow& bad) {
            row.reading = Text::tr("Rejected: %1").arg(messageOf(bad));
        } catch (const Unsettled&) {
            row.reading = Text::tr("Waiting for your answer");
        }
    });
    return previews;
}

} // namespace headroom
