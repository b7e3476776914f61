#include "core/import/rows/json_fields.h"

#include "core/import/import_limits.h"
#include "core/import/missing_values.h"
#include "core/import/number_text.h"
#include "core/import/rows/chunk.h"
#include "core/import/rows/json_keys.h"

#include <QRegularExpression>

#include <simdjson.h>

#include <deque>

namespace headroom {
namespace {

namespace json = simdjson::dom;
using Type = json::element_type;
static_assert(Chunk::kPaddingBytes >= simdjson::SIMDJSON_PADDING);

/// An event in a column, its data as text, and its breakdown as text again.
constexpr int kDeepestData = 3;

[[noreturn]] void rejectShape() {
    throw BadRow(Text::tr("the JSON does not have the shape of an event"));
}

template <class Value>
Value as(json::element element) {
    Value value{};
    if (element.get(value) != simdjson::SUCCESS)
        rejectShape();
    return value;
}

double amountOf(json::element value) {
    double amount = 0;
    if (value.get(amount) != simdjson::SUCCESS && !value.is_null())
        amount = plainNumber(as<std::string_view>(value)).value_or(kUnknown);
    if (!(amount >= 0 && amount <= limits::kLargestFigure))
        throw BadRow(Text::tr("the workload breakdown has an amount that is negative or not a finite number"));
    return amount;
}

[[noreturn]] void rejectSyntax(simdjson::error_code error, std::string_view text) {
    static const QRegularExpression notFinite(R"([:,\[]\s*-?(Inf(inity)?|[\d.]+e\+?\d{3,})\s*[,}\]])",
                                              QRegularExpression::CaseInsensitiveOption);
    // A row that was cut off may end inside a character.
    if (error == simdjson::UTF8_ERROR && (text.ends_with('}') || text.ends_with(']')))
        throw NotUtf8(Text::tr("the row is not UTF-8 text"));
    if (error == simdjson::DEPTH_ERROR)
        throw BadRow(Text::tr("the JSON is nested deeper than the limit of %1 levels").arg(limits::kNesting));
    if (const auto match = notFinite.match(qstr(text)); match.hasMatch())
        throw BadRow(Text::tr("%1 is not a finite number").arg(excerpt(match.captured(1).toStdString())));
    throw BadRow(Text::tr("the row is not valid JSON; it may be cut off"));
}

/// Python writes a missing number as a bare NaN, which is not JSON. Nothing if the text has none.
std::optional<std::string> withNanQuoted(std::string_view text) {
    constexpr std::string_view kNan = "NaN";
    std::string quoted;
    bool inString = false;
    for (std::size_t at = 0; at < text.size();) {
        if (!inString && text.substr(at).starts_with(kNan)) {
            quoted += "\"NaN\"";
            at += kNan.size();
            continue;
        }
        const std::size_t bytes = inString && text[at] == '\\' ? 2 : 1;
        if (text[at] == '"')
            inString = !inString;
        quoted += text.substr(at, bytes);
        at += bytes;
    }
    return quoted.size() > text.size() ? std::optional(std::move(quoted)) : std::nullopt;
}

const ColumnNames& breakdownKeys() {
    static const ColumnNames keys{
        {"WorkloadKind", Field::Workload},           {"Utilization", Field::BillableUsage},
        {"UtilizationPreview", Field::PreviewUsage}, {"Interactive", Field::InteractiveCuMs},
        {"Background", Field::BackgroundCuMs},
    };
    return keys;
}

/// Reads `capacityUnitUtilizationBreakdown`.
class BreakdownReader {
public:
    void read(json::element value, Breakdown& breakdown) {
        if (value.is_array()) {
            const auto entries = as<json::array>(value);
            checkCount(entries.size());
            for (const json::element entry : entries)
                readWorkload(entry, {}, breakdown);
            return;
        }
        // The docs call it an object: one workload, or workloads by their codes.
        const auto members = as<json::object>(value);
        checkCount(members.size());
        for (const auto [key, member] : members) {
            if (const Field field = breakdownKeys().fieldNamed(key);
                field == Field::BillableUsage || field == Field::PreviewUsage) {
                readWorkload(value, {}, breakdown);
                return;
            }
            if (member.is_object())
                readWorkload(member, key, breakdown);
        }
    }

private:
    static void checkCount(std::size_t workloads) {
        if (workloads > limits::kWorkloadsPerWindow)
            throw BadRow(Text::tr("the breakdown has more than %1 workloads").arg(limits::kWorkloadsPerWindow));
    }

    void readWorkload(json::element entry, WorkloadCode code, Breakdown& breakdown) {
        if (entry.is_null())
            return;
        UsageCuMs usage;
        for (const auto [key, value] : as<json::object>(entry)) {
            const Field field = workloadKeys_.fieldOf(key);
            if (field == Field::Workload && value.is_string())
                code = trimmed(as<std::string_view>(value));
            if ((field != Field::BillableUsage && field != Field::PreviewUsage) || value.is_null())
                continue;
            for (const auto [name, amount] : as<json::object>(value)) {
                if (const Field type = usageKeys_.fieldOf(name);
                    type == Field::InteractiveCuMs || type == Field::BackgroundCuMs)
                    usage[usageKind(type == Field::InteractiveCuMs, field == Field::BillableUsage)] = amountOf(amount);
            }
        }
        breakdown.add(code, usage);
    }

    KeyMatcher workloadKeys_{breakdownKeys()};
    KeyMatcher usageKeys_{breakdownKeys()};
};

} // namespace

// NOLINTBEGIN(misc-no-recursion): bounded by kDeepestData
class JsonFields::Parser {
public:
    void beginRow() { inUse_ = 0; }

    /// Parses one JSON text. A row may hold several, and each needs a parser of its own while the record views it.
    json::element parse(std::string_view text) {
        constexpr std::size_t kMostTextsInRow = 8;
        if (inUse_ == kMostTextsInRow)
            throw BadRow(Text::tr("the row holds too many JSON texts"));
        if (inUse_ == parsers_.size())
            addParser();
        json::parser& parser = parsers_[inUse_];
        ++inUse_;
        json::element root;
        auto error = parser.parse(text.data(), text.size(), false).get(root);
        if (const auto mended = error != simdjson::SUCCESS ? withNanQuoted(text) : std::nullopt)
            error = parser.parse(mended->data(), mended->size(), true).get(root);
        if (error != simdjson::SUCCESS)
            rejectSyntax(error, text);
        return root;
    }

    /// Nearly every row is an event, so it is read as one first. Any other row's table is told by its keys.
    void readRow(json::element object, Record& record) {
        record.setHeader(eventKeys_);
        readMembers(object, record, 0);
        if (std::ranges::any_of(kFieldsOnlyInEvents, [&](Field field) { return record.names(field); }))
            return;
        keys_.clear();
        for (const auto member : as<json::object>(object))
            keys_.push_back(member.key);
        const Header& header = rowHeaders_.of(keys_);
        if (header.table == &eventsTable())
            return;
        record.clear();
        record.setHeader(header);
        for (auto field = header.fields.begin(); const auto member : as<json::object>(object))
            readValue(*field++, member.value, record, 0);
    }

    void readMembers(json::element object, Record& record, int depth) {
        if (depth > kDeepestData)
            throw BadRow(Text::tr("the event's data is nested too deeply"));
        KeyMatcher& keys = keysAtDepth_[static_cast<std::size_t>(depth)];
        for (const auto [key, value] : as<json::object>(object))
            readValue(keys.fieldOf(key), value, record, depth);
    }

    void readValue(Field field, json::element value, Record& record, int depth) {
        if (field == Field::Ignored)
            return;
        const bool holdsJson = field == Field::Data || field == Field::Breakdown;
        switch (value.type()) {
        case Type::STRING:
            if (holdsJson)
                readText(field, trimmed(as<std::string_view>(value)), record, depth);
            else
                record.set(field, trimmed(as<std::string_view>(value)));
            break;
        case Type::NULL_VALUE: record.set(field, {}); break;
        case Type::BOOL: record.set(field, as<bool>(value) ? "true" : "false"); break;
        case Type::ARRAY:
        case Type::OBJECT: readNested(field, value, record, depth); break;
        default:
            if (isNumber(field))
                record.setNumber(field, as<double>(value));
            else
                record.setCopy(field, simdjson::minify(value));
        }
    }

    void readText(Field field, std::string_view text, Record& record, int depth) {
        if (!text.empty() && !meansBlank(text))
            readNested(field, parse(text), record, depth);
    }

private:
    void addParser() {
        constexpr std::size_t kFirstCapacityBytes = 4096;
        if (parsers_.emplace_back().allocate(kFirstCapacityBytes, limits::kNesting + 1) != simdjson::SUCCESS)
            throw std::bad_alloc();
    }

    void readNested(Field field, json::element value, Record& record, int depth) {
        if (field == Field::Data)
            readMembers(value, record, depth + 1);
        else if (field == Field::Breakdown)
            breakdowns_.read(value, record.breakdown);
        else
            throw BadRow(Text::tr("%1 is not a single value").arg(record.header().nameOf(field)));
    }

    std::deque<json::parser> parsers_;
    std::size_t inUse_ = 0;
    /// The keys of events as this file spells them.
    Header eventKeys_;
    std::vector<KeyMatcher> keysAtDepth_ =
        std::vector(kDeepestData + 1, KeyMatcher(eventsTable().columns, &eventKeys_));
    std::vector<std::string_view> keys_;
    RowHeaders rowHeaders_;
    BreakdownReader breakdowns_;
};
// NOLINTEND(misc-no-recursion)

JsonFields::JsonFields() : parser_(std::make_unique<Parser>()) {}
JsonFields::~JsonFields() = default;

void JsonFields::beginRow() {
    parser_->beginRow();
}

void JsonFields::readObject(std::string_view text, Record& record) {
    parser_->readRow(parser_->parse(text), record);
}

void JsonFields::readArray(std::string_view text, std::span<const Field> columns, Record& record) {
    const auto cells = as<json::array>(parser_->parse(text));
    if (cells.size() != columns.size())
        throw BadRow(
            Text::tr("the row has %1 values where the table has %2 columns").arg(cells.size()).arg(columns.size()));
    for (auto column = columns.begin(); const json::element cell : cells)
        parser_->readValue(*column++, cell, record, 0);
}

void JsonFields::readCell(Field field, std::string_view text, Record& record) {
    parser_->readText(field, text, record, 0);
}

} // namespace headroom
