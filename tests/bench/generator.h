#pragma once

#include <QJsonObject>

namespace headroom::bench {

enum class Shape : std::uint8_t { JsonLines, JsonArray, FlatCsv, RawCsv, KustoReply, SheetXml };

inline constexpr const char* kCapacityId = "5b0e7c3a-41d2-4f68-9a57-c2e81d6f03ab";

struct Period {
    /// Counted from 1 January 2025.
    int firstDay = 0;
    int days = 1;
    unsigned seed = 1;
    bool shuffled = false;
    /// Keeps only so many from the start.
    std::size_t mostEvents = SIZE_MAX;
};

/// Writes the Summary events of one F64 in the real shape: 8 workloads, about 1.7 KB an event as JSON. The ledger makes
/// the figures from seeded office-hours load; one event in 500 is doubled and one in 2,000 lost.
void writeEvents(const QString& path, Shape shape, const Period& period);

/// An F64 with 400 items of 8 workloads, 200 users, a backfill each month and a pause each quarter.
QJsonObject busyScenario(int days, double operationsPerDay);
void writeScenario(const QString& path, int days, double operationsPerDay);

} // namespace headroom::bench
