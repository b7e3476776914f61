#include "tests/support/fixture.h"

#include "core/output/series_table.h"

#include <SQLiteCpp/SQLiteCpp.h>

namespace headroom::test {

namespace {

bool isSameCell(const QByteArray& got, const QByteArray& wanted) {
    bool wantsNumber = false;
    const double wantedNumber = wanted.toDouble(&wantsNumber);
    if (!wantsNumber)
        return got == wanted;
    bool gotNumber = false;
    const double number = got.toDouble(&gotNumber);
    return gotNumber && isNear(number, wantedNumber, 1e-5);
}

} // namespace

QString samplePath(const QString& name) {
    return QFileInfo(TEST_DATA_DIR "/" + name).absoluteFilePath(); // Under Wine, this adds the drive.
}

QByteArray contentsOf(const QString& path) {
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly))
        qFatal("Cannot read %s", qPrintable(path));
    return file.readAll();
}

QString differenceFromExpectedSeries(const QByteArray& csv, int columns) {
    const QByteArrayList expected = sample("expected-series.csv").trimmed().split('\n');
    const QByteArrayList actual = csv.trimmed().split('\n');
    if (actual.size() != expected.size())
        return QString("%1 lines, not %2").arg(actual.size()).arg(expected.size());
    for (qsizetype line = 0; line < expected.size(); ++line) {
        for (int column = 0; column < columns; ++column) {
            const QByteArray want = expected[line].trimmed().split(',').value(column);
            const QByteArray got = actual[line].split(',').value(column);
            if (!isSameCell(got, want))
                return "Got " + actual[line] + " for " + expected[line];
        }
    }
    return {};
}

QString Scratch::write(const QString& name, const QByteArray& contents) const {
    QDir().mkpath(QFileInfo(path(name)).path());
    QFile file(path(name));
    if (!file.open(QIODevice::WriteOnly) || file.write(contents) != contents.size())
        qFatal("Cannot write %s", qPrintable(name));
    return path(name);
}

ImportResult Fixture::importPath(const QString& file, const ImportOptions& options) {
    return importFiles(store, {{file}, options});
}

FileResult Fixture::import(const QByteArray& contents, const ImportOptions& options) {
    return importPath(write("input", contents), options).files.at(0);
}

History Fixture::history(SpikePolicy policy, const QString& capacity) {
    const auto all = store.capacities();
    return {store, capacity.isEmpty() ? all.at(0) : findCapacity(all, capacity).value(), policy};
}

std::vector<SeriesRow> Fixture::rows(const QString& capacity) {
    std::vector<SeriesRow> all;
    history({}, capacity).forEachRow(kPlausibleTime, [&](const SeriesRow& row) { all.push_back(row); });
    return all;
}

RangeSummary Fixture::summary(SpikePolicy policy) {
    return summarize(history(policy), kPlausibleTime);
}

QByteArray Fixture::seriesCsv() {
    QByteArray csv;
    writeSeries(history(), kPlausibleTime, TableFormat::Csv,
                [&](std::string_view text) { csv += QByteArrayView(text); });
    return csv;
}

QString summariesAgainstWindows(const QString& storePath) {
    Store store(storePath);
    SQLite::Database sql(storePath.toStdString());
    if (sql.execAndGet("PRAGMA integrity_check").getString() != "ok")
        return "The file is damaged";
    std::int64_t windows = 0;
    for (const Capacity& capacity : store.capacities()) {
        SQLite::Statement row(
            sql, "SELECT count(*), total(used_cu_s), total(utilization_pct) FROM windows WHERE capacity_id = ?");
        row.bind(1, capacity.id.toStdString());
        row.executeStep();
        const Aggregate all = History(store, capacity, {500, false}).aggregate(kPlausibleTime);
        const auto differs = [&](double value, int column) {
            return !isNear(value, row.getColumn(column).getDouble(), 1e-9 * value);
        };
        if (differs(all.presence.windows, 0) || differs(all.usedCuMs / 1000, 1) || differs(all.utilizationSumPct, 2))
            return "The summaries of " + capacity.id + " differ from its windows";
        windows += capacity.windows;
    }
    return windows == sql.execAndGet("SELECT count(*) FROM windows").getInt64() ? "" : "Some windows have no summary";
}

} // namespace headroom::test
