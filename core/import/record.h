#pragma once

#include "core/import/fields.h"
#include "core/model/error.h"
#include "core/model/text.h"
#include "core/model/workload.h"

#include <bitset>

namespace headroom {

/// One row or event as named fields, whatever container it came from. The text is viewed, not owned.
class Record {
public:
    void clear() {
        named_.reset();
        filled_.reset();
        breakdown.clear();
    }

    /// `isJsonNumber` says that the text is a JSON number, whose spelling no locale has touched.
    void set(Field field, std::string_view text, bool isJsonNumber = false) {
        const auto index = static_cast<std::size_t>(field);
        named_[index] = true;
        if (text.empty())
            return;
        filled_[index] = true;
        cells_[index] = {text, isJsonNumber};
    }

    /// Whether the row has such a column or key, even an empty one.
    bool names(Field field) const { return named_[static_cast<std::size_t>(field)]; }
    bool has(Field field) const { return filled_[static_cast<std::size_t>(field)]; }
    std::string_view text(Field field) const {
        return has(field) ? cells_[static_cast<std::size_t>(field)].text : std::string_view();
    }
    bool isJsonNumber(Field field) const { return has(field) && cells_[static_cast<std::size_t>(field)].isJsonNumber; }

    Breakdown breakdown;

private:
    struct Cell {
        std::string_view text;
        bool isJsonNumber = false;
    };

    std::bitset<kFieldCount> named_;
    std::bitset<kFieldCount> filled_;
    std::array<Cell, kFieldCount> cells_;
};

/// Whether a row comes from the Metrics app or FUAM, whose times are not in UTC.
inline bool isFromApp(const Record& record) {
    return !record.names(Field::WindowStart) && (record.names(Field::AppTimepoint) || record.names(Field::AppStart) ||
                                                 record.names(Field::AppSmoothingStart));
}

/// Rejects one row; the rest of the file goes on.
class BadRow : public Error {
public:
    using Error::Error;
};

/// A value in quotes for a message: short, and without control characters.
QString excerpt(std::string_view text);

} // namespace headroom
