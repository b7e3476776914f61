#pragma once

#include "core/import/number_text.h"
#include "core/import/record.h"
#include "core/model/capacity.h"
#include "core/model/events.h"
#include "core/model/time_text.h"

#include <map>
#include <set>

namespace headroom {

/// What the admin can say that a file cannot.
struct ImportOptions {
    /// For files that name no capacity: the name or id of a stored one, or a new name.
    QString capacity{};
    std::optional<std::chrono::minutes> utcOffset{};
    std::optional<DateOrder> dateOrder{};
    std::optional<DecimalMark> decimalMark{};
    /// Of text that has no byte-order mark, such as "windows-1252". Empty if it was not given.
    QString encoding{};
    /// For a table that has no dates.
    std::optional<Day> exportDate{};
};

/// How the rows of one file are to be read. Whatever is empty is not known.
struct Conventions {
    std::optional<CapacityIdentity> capacity;
    std::optional<std::chrono::minutes> utcOffset;
    std::map<std::string, std::chrono::minutes, std::less<>> rememberedOffsets;
    std::optional<DateOrder> dateOrder;
    std::optional<DecimalMark> decimalMark;
    std::optional<Day> exportDate;
    bool peaksOnly = false;
    /// Once it is, a row that is not UTF-8 is just a bad row.
    bool encodingIsSettled = false;

    std::optional<std::chrono::minutes> offsetFor(std::string_view capacityId) const;
    bool operator==(const Conventions&) const = default;
};

/// Thrown by a row that needs a convention which is not known.
struct UnknownConvention : std::exception {};

struct UndecodedText {
    std::int64_t line = 0;
    std::string bytes;
};

/// What is left to ask about a file.
struct Questions {
    bool capacity = false;
    bool utcOffset = false;
    bool exportDate = false;
    /// A date or number of the file that can be read in two ways, with its line.
    QString ambiguousDate;
    QString ambiguousNumber;
    /// Text that is not UTF-8, if the encoding has not been given.
    std::optional<UndecodedText> undecoded;

    bool any() const {
        return capacity || utcOffset || exportDate || undecoded || !ambiguousDate.isEmpty() ||
               !ambiguousNumber.isEmpty();
    }
    /// The questions with the command line's options that answer them.
    QString asMessage() const;
};

/// What the rows seen so far show of a file's conventions.
class Survey {
public:
    /// The encoding is known where the document is sure to be UTF-8.
    explicit Survey(bool encodingIsKnown = false) : encodingIsKnown_(encodingIsKnown) {}

    /// `pointByDefault` is true for JSON and comma-separated text, where a decimal comma would be unusual.
    void observe(const Record& record, std::int64_t line, bool pointByDefault);
    /// Notes a row that was rejected as not UTF-8.
    void observeUndecoded(std::string_view row, std::int64_t line);

    /// Throws if the times have lost their seconds.
    Conventions conventions(const ImportOptions& options, std::span<const Capacity> stored) const;
    Questions questions(const Conventions& conventions) const;

private:
    void observeCapacity(const Record& record);
    void observeTime(const Record& record, Field field, std::int64_t line);
    void observeNumber(Field field, std::string_view text, std::int64_t line);
    std::optional<DecimalMark> provenMark() const;
    void checkSeconds() const;
    bool looksPeaksOnly() const;

    std::map<DateOrder, std::int64_t> orderVotes_;
    std::map<std::pair<Field, DecimalMark>, std::int64_t> markVotes_;
    std::set<Field> ambiguousFields_;
    bool pointByDefault_ = false;
    bool dottedDates_ = false;
    QString ambiguousDate_;
    QString ambiguousNumber_;
    bool encodingIsKnown_;
    std::optional<UndecodedText> undecoded_;

    /// The first rows' own times: what the window, state change or smoothing is dated by.
    std::vector<Instant> times_;
    bool anySeconds_ = false;
    /// Whether the rows are a table with one for each window.
    bool rowPerWindow_ = false;
    QString timeWithoutSeconds_;

    bool namesNoCapacity_ = false;
    bool hasNoDates_ = false;
    /// The capacities whose rows have times in the Metrics app's offset; "" for rows that name none.
    std::set<std::string> needOffset_;
};

/// The capacity id of a row as it is stored: in lower case, without braces. Empty if it has none.
std::string capacityIdOf(const Record& record);
/// The time that says where in the history a row belongs.
Field datingFieldOf(const Record& record);

} // namespace headroom
