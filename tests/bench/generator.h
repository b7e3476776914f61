#pragma once

#include <QString>

namespace headroom::bench {

enum class Shape : std::uint8_t { JsonLines, JsonArray, FlatCsv, RawCsv, KustoReply, SheetXml };

/// Writes the Summary events of one F64 in the real shape: 8 workloads, about 1.7 KB an event as JSON. The ledger makes
/// the figures from seeded office-hours load; one event in 500 is doubled and one in 2,000 lost.
void writeEvents(const QString& path, Shape shape, int days, bool shuffled, unsigned seed);

} // namespace headroom::bench
