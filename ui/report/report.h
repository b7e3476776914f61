#pragma once

#include "core/results/report_text.h"
#include "ui/charts/picture.h"

namespace headroom {

/// What a manager reads about a range: verdict, charts, incidents, top consumers and coverage.
struct Report {
    Picture caption;
    Figure charts;
    ReportText text;
};

struct ReportChoices {
    Look look{};
    Prices defaultPrices{};
    SizingTerms terms{};
    /// User names are left out otherwise.
    bool withUsers = false;
};

/// Reads the store on any thread.
Report makeReport(const History& history, TimeRange range, const ReportChoices& choices,
                  const std::stop_token& stop = {});

/// One report for several capacities.
Report makeTenantReport(std::span<const Capacity> capacities, const HistorySource& historyOf, TimeRange range,
                        const ReportChoices& choices, const std::stop_token& stop = {});

/// The report as an A4 PDF. Use it on the GUI thread.
QByteArray renderReport(const Report& report);

} // namespace headroom
