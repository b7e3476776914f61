#pragma once

#include "core/planning/sizing.h"
#include "core/results/key_figures.h"
#include "core/results/table.h"

namespace headroom {

struct ReportSection {
    QString heading;
    QString text;
    std::optional<Table> table{};
    QStringList points{};
};

/// All that a manager reads about a range, apart from its charts.
struct ReportText {
    QString verdict;
    std::vector<KeyFigure> figures;
    std::vector<ReportSection> sections{};
};

struct ReportTerms {
    QTimeZone zone;
    Prices defaultPrices;
    SizingTerms sizing;
    bool withUsers = false;
};

/// `capacities` are named in it, if there are any.
ReportSection notesSection(std::vector<Note> notes, std::vector<Capacity> capacities);

/// A range that frames one incident gives a report on that incident.
ReportText reportTextOf(const History& history, TimeRange range, const ReportTerms& terms,
                        const std::stop_token& stop = {});

} // namespace headroom
