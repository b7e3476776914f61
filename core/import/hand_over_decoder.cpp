#include "core/import/hand_over_decoder.h"

#include "core/import/operation_decoder.h"

namespace headroom {

Source handedOverSource(const FieldReader& in, Source usual, std::initializer_list<Source> allowed) {
    if (!in.record().has(Field::SourceRank))
        return usual;
    for (const Source source : allowed) {
        if (std::to_underlying(source) == in.number(Field::SourceRank))
            return source;
    }
    in.reject(Field::SourceRank, Text::tr("is no source that this Headroom knows"));
}

void decodeHandedOverTotal(const FieldReader& in, DailyTotal& total) {
    constexpr double kLargestOffsetMinutes = 14 * 60;
    total = {};
    readActivity(in, total.activity);
    total.activity.kind = usageKind(false, isBillableRow(in.record()));
    const double offsetMinutes = in.number(Field::UtcOffsetMinutes);
    if (!(std::abs(offsetMinutes) <= kLargestOffsetMinutes))
        in.reject(Field::UtcOffsetMinutes, Text::tr("is not a UTC offset in minutes"));
    total.utcOffset = std::chrono::minutes(std::lround(offsetMinutes));
    total.date = std::chrono::floor<std::chrono::days>(in.timepoint(Field::WindowStart) + total.utcOffset);
    total.hasBillingType = in.record().has(Field::ReleaseType);
    total.user = in.code(Field::User);
    total.costCuMs = in.amount(Field::UsedCuMs);
    if (!isKnown(total.costCuMs))
        in.rejectMissing({Field::UsedCuMs});
    total.durationMs = in.amount(Field::DurationMs);
    total.delayMs = in.amount(Field::DelayMs);
    total.operations = in.amount(Field::OperationCount);
}

Note decodeNote(const FieldReader& in, const std::string& capacityId) {
    const std::optional<Instant> at = in.time(Field::WindowStart);
    if (!at)
        in.rejectMissing({Field::WindowStart});
    Note note{.capacityId = qstr(capacityId),
              .at = *at,
              .to = in.time(Field::WindowEnd),
              .text = qstr(in.record().text(Field::NoteText))};
    if (const QString fault = faultOf(note); !fault.isEmpty())
        throw BadRow(fault.chopped(1));
    return note;
}

} // namespace headroom
