#pragma once

#include "ui/charts/picture.h"
#include "ui/models/table.h"

namespace headroom {

/// What a manager reads about a range: verdict, charts, incidents, top consumers and coverage.
struct Report {
    struct Section {
        QString heading;
        QString text;
        std::optional<Table> table{};
        /// Short and separate, as bullets between the text and the table.
        QStringList points{};
    };

    Picture caption;
    QString verdict;
    std::vector<std::pair<QString, QString>> figures;
    Figure charts;
    std::vector<Section> sections;
};

struct ReportChoices {
    Look look{};
    Prices prices{};
    SizingTerms terms{};
    /// User names are left out otherwise.
    bool withUsers = false;
};

/// Reads the store on any thread.
Report makeReport(const History& history, TimeRange range, const ReportChoices& choices,
                  const std::stop_token& stop = {});

/// The report as an A4 PDF. Use it on the GUI thread.
QByteArray renderReport(const Report& report);

} // namespace headroom
