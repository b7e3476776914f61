#pragma once

#include "core/import/tables/header.h"
#include "core/model/error.h"
#include "core/model/text.h"
#include "core/model/workload.h"

#include <forward_list>

namespace headroom {

/// One row or event as named fields, whatever container it came from. The text is viewed, not owned.
class Record {
public:
    /// The header must outlive the record.
    explicit Record(const Header& header) : header_(&header) {}

    const Header& header() const { return *header_; }
    const SourceTable& table() const { return *header_->table; }
    void setHeader(const Header& header) { header_ = &header; }

    void clear() {
        states_ = {};
        copies_.clear();
        breakdown.clear();
    }

    void set(Field field, std::string_view text) {
        const auto index = static_cast<std::size_t>(field);
        if (!text.empty()) {
            states_[index] = State::Text;
            texts_[index] = text;
        } else if (states_[index] == State::Absent) {
            states_[index] = State::Blank;
        }
    }
    /// For text that nothing else keeps.
    void setCopy(Field field, std::string text) { set(field, copies_.emplace_front(std::move(text))); }
    /// A JSON number, whose spelling no locale has touched.
    void setNumber(Field field, double number) {
        states_[static_cast<std::size_t>(field)] = State::Number;
        numbers_[static_cast<std::size_t>(field)] = number;
    }

    /// Whether the row has such a column or key, even an empty one.
    bool names(Field field) const { return stateOf(field) != State::Absent; }
    bool has(Field field) const { return stateOf(field) > State::Blank; }
    bool isJsonNumber(Field field) const { return stateOf(field) == State::Number; }
    /// Empty unless the field holds text.
    std::string_view text(Field field) const {
        return stateOf(field) == State::Text ? texts_[static_cast<std::size_t>(field)] : std::string_view();
    }
    double jsonNumber(Field field) const { return numbers_[static_cast<std::size_t>(field)]; }

    Breakdown breakdown;

private:
    enum class State : std::uint8_t { Absent, Blank, Text, Number };

    State stateOf(Field field) const { return states_[static_cast<std::size_t>(field)]; }

    const Header* header_;
    std::array<State, kFieldCount> states_{};
    std::array<std::string_view, kFieldCount> texts_;
    std::array<double, kFieldCount> numbers_{};
    std::forward_list<std::string> copies_;
};

/// Rejects one row; the rest of the file goes on.
class BadRow : public Error {
public:
    using Error::Error;
};

/// Rejects a row for text that is not UTF-8, unless the admin can still name the file's encoding.
class NotUtf8 : public BadRow {
public:
    using BadRow::BadRow;
};

inline bool isUtf8(std::string_view text) {
    return QByteArrayView(text).isValidUtf8();
}

/// A value in quotes for a message: short, and without control characters.
QString excerpt(std::string_view text);

} // namespace headroom
