#include "core/import/rows/json_fields.h"

#include "core/import/import_limits.h"
#include "core/import/number_text.h"
#include "core/import/rows/chunk.h"

#include <simdjson.h>

#include <deque>

namespace headroom {
namespace {

namespace json = simdjson::ondemand;
static_assert(Chunk::kPaddingBytes >= simdjson::SIMDJSON_PADDING);

/// An event in a column, its data as text, and its breakdown as text again.
constexpr int kDeepestData = 3;

/// Learns the keys of one kind of object. They come in the same order every time, so the first guess is nearly always
/// right, and the table of names is seldom asked.
class KeyMatcher {
public:
    Field fieldOf(json::field& member) {
        const json::raw_json_string key = member.key();
        for (std::size_t tries = known_.size(); tries > 0; --tries) {
            const Known& guess = known_[next_];
            next_ = next_ + 1 == known_.size() ? 0 : next_ + 1;
            if (guess.quoted.front() == *key.raw() &&
                std::memcmp(guess.quoted.data(), key.raw(), guess.quoted.size()) == 0)
                return guess.field;
        }
        const std::string_view name = member.unescaped_key();
        const Field field = fieldNamed(name);
        if (known_.size() < kMostKnown && name.size() < simdjson::SIMDJSON_PADDING - 1 &&
            name.find_first_of("\\\"") == std::string_view::npos) {
            known_.push_back({std::string(name) + '"', field});
            next_ = 0;
        }
        return field;
    }

private:
    static constexpr std::size_t kMostKnown = 64;
    struct Known {
        /// With the closing quote, so that a longer key does not match.
        std::string quoted;
        Field field;
    };

    std::vector<Known> known_;
    std::size_t next_ = 0;
};

/// The text of a string. Most have no escapes, and are used where they are.
std::string_view stringOf(json::value& value, std::string_view token) {
    if (token.size() >= 2 && token.find('\\') == std::string_view::npos)
        return trimmed(token.substr(1, token.size() - 2));
    return trimmed(value.get_string().value());
}

void skipNested(json::value& value) {
    int depth = 1;
    bool inString = false;
    const std::string_view text = simdjson::to_json_string(value);
    for (std::size_t i = 0; i < text.size(); i += text[i] == '\\' ? 2U : 1U) {
        inString = inString != (text[i] == '"');
        depth += inString ? 0 : text[i] == '{' || text[i] == '[' ? 1 : text[i] == '}' || text[i] == ']' ? -1 : 0;
        if (depth > limits::kNesting)
            throw BadRow(Text::tr("the JSON is nested deeper than the limit of %1 levels").arg(limits::kNesting));
    }
}

double amountOf(json::value& value) {
    const std::string_view token = trimmed(value.raw_json_token());
    const auto amount = plainNumber(token.starts_with('"') ? stringOf(value, token) : token);
    if (amount && *amount >= 0 && *amount <= limits::kLargestFigure)
        return *amount;
    if (token == "null")
        return 0;
    throw BadRow(
        Text::tr("the workload breakdown has %1, which is negative or not a finite number").arg(excerpt(token)));
}

QString reasonFor(simdjson::error_code error) {
    switch (error) {
    case simdjson::UTF8_ERROR: return Text::tr("the row is not UTF-8 text");
    case simdjson::INCORRECT_TYPE: return Text::tr("the JSON does not have the shape of an event");
    default: return Text::tr("the row is not valid JSON; it may be cut off");
    }
}

} // namespace

// NOLINTBEGIN(misc-no-recursion): bounded by kDeepestData
class JsonFields::Parser {
public:
    /// Parses one JSON text. A row may hold several, and each needs a parser of its own while the record views it.
    template <class Read>
    void parse(std::string_view text, Read read) {
        if (inUse_ == kMostTextsInRow)
            throw BadRow(Text::tr("the row holds too many JSON texts"));
        if (inUse_ == parsers_.size())
            parsers_.emplace_back();
        try {
            json::document document = parsers_[inUse_++].iterate(text, text.size() + Chunk::kPaddingBytes);
            json::value root = document.get_value();
            read(root);
            if (document.current_location().error() != simdjson::OUT_OF_BOUNDS)
                throw BadRow(Text::tr("more text follows the JSON value"));
        } catch (const simdjson::simdjson_error& error) {
            throw BadRow(reasonFor(error.error()));
        }
    }

    void readMembers(json::value& object, Record& record, int depth) {
        if (depth > kDeepestData)
            throw BadRow(Text::tr("the event's data is nested too deeply"));
        KeyMatcher& keys = keysAtDepth_[static_cast<std::size_t>(depth)];
        for (json::field member : object.get_object())
            readValue(keys.fieldOf(member), member.value(), record, depth);
    }

    void readValue(Field field, json::value& value, Record& record, int depth) {
        const std::string_view token = trimmed(value.raw_json_token());
        const bool holdsJson = field == Field::Data || field == Field::Breakdown;
        if (token.starts_with('{') || token.starts_with('[')) {
            if (holdsJson)
                readNested(field, value, record, depth);
            else if (field == Field::Ignored || field == Field::BillableUsage || field == Field::PreviewUsage)
                skipNested(value);
            else
                throw BadRow(Text::tr("%1 is not a single value").arg(nameOf(field)));
        } else if (field == Field::Ignored) {
            return;
        } else if (!token.starts_with('"')) {
            record.set(field, token == "null" ? "" : token, true);
        } else if (holdsJson) {
            readText(field, stringOf(value, token), record, depth);
        } else {
            record.set(field, stringOf(value, token));
        }
    }

    void readText(Field field, std::string_view text, Record& record, int depth) {
        if (!text.empty() && !meansBlank(text))
            parse(text, [&](json::value& root) { readNested(field, root, record, depth); });
    }

    void beginRow() { inUse_ = 0; }

private:
    static constexpr std::size_t kMostTextsInRow = 8;

    void readNested(Field field, json::value& value, Record& record, int depth) {
        if (field == Field::Data) {
            readMembers(value, record, depth + 1);
            return;
        }
        std::size_t workloads = 0;
        const auto readOne = [&](json::value& entry, WorkloadCode code) {
            if (++workloads > limits::kWorkloadsPerWindow)
                throw BadRow(Text::tr("the breakdown has more than %1 workloads").arg(limits::kWorkloadsPerWindow));
            readWorkload(entry, code, record.breakdown);
        };
        if (value.type() == json::json_type::array) {
            for (json::value entry : value.get_array())
                readOne(entry, {});
            return;
        }
        // The docs call it an object: one workload, or workloads by their codes.
        Usage single;
        for (json::field member : value.get_object()) {
            const std::string_view key = member.unescaped_key();
            if (!readPart(fieldNamed(key), member.value(), single) && member.value().type() == json::json_type::object)
                readOne(member.value(), key);
        }
        if (single.amounts != UsageCuMs{})
            record.breakdown.add(single.code, single.amounts);
    }

    struct Usage {
        WorkloadCode code;
        UsageCuMs amounts;
    };

    void readWorkload(json::value& entry, WorkloadCode code, Breakdown& breakdown) {
        if (entry.raw_json_token().starts_with("null"))
            return;
        Usage usage{code, {}};
        for (json::field member : entry.get_object())
            readPart(workloadKeys_.fieldOf(member), member.value(), usage);
        breakdown.add(usage.code, usage.amounts);
    }

    bool readPart(Field field, json::value& value, Usage& usage) {
        if (field != Field::Workload && field != Field::BillableUsage && field != Field::PreviewUsage)
            return false;
        const std::string_view token = trimmed(value.raw_json_token());
        if (field == Field::Workload && token.starts_with('"')) {
            usage.code = stringOf(value, token);
        } else if (field != Field::Workload && token != "null") {
            for (json::field member : value.get_object()) {
                const Field type = usageKeys_.fieldOf(member);
                if (type == Field::InteractiveCuMs || type == Field::BackgroundCuMs)
                    usage.amounts[usageKind(type == Field::InteractiveCuMs, field == Field::BillableUsage)] =
                        amountOf(member.value());
            }
        }
        return true;
    }

    std::deque<json::parser> parsers_;
    std::size_t inUse_ = 0;
    std::array<KeyMatcher, kDeepestData + 1> keysAtDepth_;
    KeyMatcher workloadKeys_;
    KeyMatcher usageKeys_;
};
// NOLINTEND(misc-no-recursion)

JsonFields::JsonFields() : parser_(std::make_unique<Parser>()) {}
JsonFields::~JsonFields() = default;

void JsonFields::beginRow() {
    parser_->beginRow();
}

void JsonFields::readObject(std::string_view text, Record& record) {
    parser_->parse(text, [&](json::value& root) { parser_->readMembers(root, record, 0); });
}

void JsonFields::readArray(std::string_view text, std::span<const Field> columns, Record& record) {
    parser_->parse(text, [&](json::value& root) {
        std::size_t count = 0;
        for (json::value cell : root.get_array()) {
            parser_->readValue(count < columns.size() ? columns[count] : Field::Ignored, cell, record, 0);
            ++count;
        }
        if (count != columns.size())
            throw BadRow(
                Text::tr("the row has %1 values where the table has %2 columns").arg(count).arg(columns.size()));
    });
}

void JsonFields::readCell(Field field, std::string_view text, Record& record) {
    parser_->readText(field, text, record, 0);
}

} // namespace headroom
