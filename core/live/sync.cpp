#include "core/live/sync.h"

#include "core/import/containers/byte_source.h"
#include "core/import/document_importer.h"
#include "core/live/event_table.h"
#include "core/model/format.h"
#include "core/storage/mark_table.h"

#include <QFileInfo>

#include <utility>

namespace headroom {

namespace {

/// Each sync reads this much again, and allows as much for the difference between the two clocks.
constexpr Milliseconds kOverlap = 1h;
constexpr Milliseconds kFirstSlice = 24h;
constexpr Milliseconds kShortestSlice = 1s;
/// A slice is doubled while its reply stays under this, which keeps well clear of Kusto's 64 MB.
constexpr qint64 kSmallReplyBytes = qint64{16} << 20;

EventTable openTable(KustoClient& client, const Connection& connection, const QString& table) {
    try {
        return {table, client.rowsOf(EventTable::probe(table)).columns, connection.capacities};
    } catch (const UnknownTable&) {
        throw UnknownTable(Text::tr("The database \"%1\" has no table \"%2\". Name the table that your eventstream "
                                    "writes to; capitals matter.")
                               .arg(connection.database, table));
    }
}

std::optional<Instant> firstEventIn(KustoClient& client, const EventTable& table, const Slice& slice) {
    const QJsonArray rows = slice.from < slice.until ? client.rowsOf(table.firstEventIn(slice)).rows : QJsonArray();
    if (rows.isEmpty())
        return std::nullopt;
    return std::clamp(parseTime(rows.first()[0].toString()).value_or(slice.from), slice.from, slice.until - 1ms);
}

Slice periodOf(const Connection& connection, Instant now) {
    return {connection.from.value_or(kPlausibleTime.start),
            std::min(connection.until.value_or(kPlausibleTime.end), now + kOverlap)};
}

class TableSync {
public:
    TableSync(Store& store, KustoClient& client, const SyncRequest& request, FileResult& result)
        : store_(store), client_(client), request_(request), result_(result),
          table_(openTable(client, request.connection, result.name)) {
        const Connection& connection = request.connection;
        source_ =
            (QStringList{connection.origin().toString(), connection.database, result.name} + connection.capacities)
                .join('\n');
    }

    void run() {
        const Instant now = currentInstant();
        const Slice period = periodOf(request_.connection, now);
        // The mark is the time that has been read, and when that was last looked at for late events.
        const QJsonObject mark = request_.again ? QJsonObject() : markOf(store_, source_);
        const auto timeAt = [&](const char* key) { return instantAt(mark[key].toInteger()); };
        const bool continues = timeAt("from") <= period.from && period.from <= timeAt("until");
        const Instant resume =
            continues ? std::max(period.from, std::min(timeAt("until"), period.until) - kOverlap) : period.from;
        pull({period.from, resume, timeAt("checked") - kOverlap}, [](Instant) {});
        pull({resume, period.until}, [&](Instant reached) {
            setMark(store_, source_,
                    {{"from", qint64{epochMs(period.from)}},
                     {"until", qint64{epochMs(std::min(reached, now))}},
                     {"checked", qint64{epochMs(now)}}},
                    request_.stop);
        });
    }

private:
    /// Calls `onReached` with the time before which everything is stored.
    void pull(Slice rest, const std::function<void(Instant)>& onReached) {
        std::optional<Instant> start;
        bool mayBeEmpty = true;
        bool mayGrow = true;
        for (Milliseconds length = kFirstSlice; rest.from < rest.until;) {
            if (std::exchange(mayBeEmpty, false))
                rest.from = firstEventIn(client_, table_, rest).value_or(rest.until);
            start = start.value_or(rest.from);
            const Slice slice{rest.from, std::min(rest.until, rest.from + length), rest.ingestedSince};
            if (slice.from < slice.until) {
                if (request_.progress)
                    request_.progress(Text::tr("Syncing %1").arg(result_.name),
                                      1.0 * (slice.from - *start) / (rest.until - *start));
                try {
                    const auto [bytes, rows] = storeSlice(slice);
                    mayBeEmpty = rows == 0;
                    length *= std::exchange(mayGrow, true) && bytes < kSmallReplyBytes ? 2 : 1;
                } catch (const ResultTooLarge& tooLarge) {
                    length = (slice.until - slice.from) / 2;
                    if (length < kShortestSlice)
                        throw Error(Text::tr("Kusto cuts even the second from %1 short. Choose fewer capacities. %2")
                                        .arg(qstr(format::iso(slice.from)), messageOf(tooLarge)));
                    mayGrow = false;
                    continue;
                }
            }
            onReached(rest.from = slice.until);
        }
    }

    /// Returns the reply's bytes and rows.
    std::pair<qint64, std::int64_t> storeSlice(const Slice& slice) {
        std::pair<qint64, std::int64_t> size;
        client_.query(table_.eventsIn(slice), [&](const QString& path) {
            ReadMeter meter(0, request_.stop);
            // A day's syncs are one entry in the list of imports.
            const QString name = Text::tr("Sync of %1 on %2")
                                     .arg(request_.connection.database, QDate::currentDate().toString(Qt::ISODate));
            const FileResult part = importDocument(store_, {name, [&] { return openFile(path, meter); }}, {},
                                                   {.stop = request_.stop, .part = DocumentPart{}});
            result_.add(part);
            size = {QFileInfo(path).size(), part.rows};
        });
        return size;
    }

    Store& store_;
    KustoClient& client_;
    const SyncRequest& request_;
    FileResult& result_;
    EventTable table_;
    QString source_;
};

} // namespace

ImportResult syncEventhouse(Store& store, const SyncRequest& request) {
    const QStringList tables = request.connection.tablesToRead();
    ImportResult result{{{tables.front(), FileResult::Outcome::Imported}}};
    try {
        KustoClient client(request.connection,
                           {request.stop,
                            [&](const QString& why) { request.progress ? request.progress(why, -1) : void(); },
                            request.firstBackoff});
        for (qsizetype i = 0; i < tables.size(); ++i) {
            if (i > 0)
                result.files.push_back({tables[i], FileResult::Outcome::Imported});
            TableSync(store, client, request, result.files.back()).run();
        }
    } catch (const Cancelled&) {
        result.files.back().outcome = FileResult::Outcome::Cancelled;
        result.files.back().message = Text::tr("Cancelled; the next sync goes on from here.");
    } catch (const std::exception& failure) {
        result.files.back().outcome = FileResult::Outcome::Failed;
        result.files.back().message = explain(failure);
    }
    return result;
}

QString testConnection(const Connection& connection, const std::stop_token& stop) {
    KustoClient client(connection, {stop, {}, 100ms});
    QStringList findings{Text::tr("The connection works.")};
    for (const QString& name : connection.tablesToRead()) {
        const auto first =
            firstEventIn(client, openTable(client, connection, name), periodOf(connection, currentInstant()));
        findings << (first
                         ? Text::tr("%1 has events from %2 UTC.").arg(name, format::timepoint(*first, QTimeZone::utc()))
                         : Text::tr("%1 has no events of these capacities in this period.").arg(name));
    }
    return findings.join(' ');
}

} // namespace headroom
