#pragma once

#include "core/history/range_summary.h"
#include "core/import/importer.h"
#include "core/simulation/scenario.h"
#include "tests/support/event_text.h"

#include <QTemporaryDir>
#include <QTest>

#define VERIFY_NEAR(actual, expected, tolerance)                                                                       \
    QVERIFY2(std::abs((actual) - (expected)) <= (tolerance), qPrintable(QString("%1 is %2, not %3")                    \
                                                                            .arg(#actual)                              \
                                                                            .arg(double(actual), 0, 'g', 12)           \
                                                                            .arg(double(expected), 0, 'g', 12)))

#define VERIFY_HAS(text, part)                                                                                         \
    do {                                                                                                               \
        const QString& searchedText = QString(text);                                                                   \
        QVERIFY2(searchedText.contains(part), qPrintable(searchedText));                                               \
    } while (false)

namespace headroom::test {

/// False when either is not a number.
inline bool isNear(double actual, double expected, double tolerance) {
    return std::abs(actual - expected) <= tolerance;
}

inline bool isWindows() {
    return QSysInfo::productType() == "windows";
}

QString samplePath(const QString& name);
QByteArray contentsOf(const QString& path);
inline QByteArray sample(const QString& name) {
    return contentsOf(samplePath(name));
}

inline Scenario parseScenario(const QByteArray& contents) {
    return scenarioOf(scenarioJsonOf(contents));
}

/// How CSV output of `series` differs from expected-series.csv in its first `columns`; empty if it does not.
QString differenceFromExpectedSeries(const QByteArray& csv, int columns = 12);

/// A scratch folder.
class Scratch {
public:
    QString path(const QString& name) const { return folder_.filePath(name); }
    QString write(const QString& name, const QByteArray& contents) const;

private:
    QTemporaryDir folder_;
};

/// A store in a scratch folder.
class Fixture : public Scratch {
public:
    Store store{path("store.db")};

    ImportResult importPath(const QString& file, const ImportOptions& options = {});
    FileResult import(const QByteArray& contents, const ImportOptions& options = {});
    /// Of the first capacity, unless one is named.
    History history(SpikePolicy policy = {}, const QString& capacity = {});
    std::vector<SeriesRow> rows(const QString& capacity = {});
    RangeSummary summary(SpikePolicy policy = {});
    QByteArray seriesCsv();
};

/// How the stored summaries of a store differ from its windows, found with plain SQL; empty if they agree.
QString summariesAgainstWindows(const QString& storePath);

} // namespace headroom::test
