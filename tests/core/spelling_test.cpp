#include "core/import/event_decoder.h"
#include "core/import/rows/row_parser.h"
#include "core/import/rows/splitter.h"
#include "tests/support/fixture.h"

#include <QScopeGuard>

using namespace headroom;
using namespace headroom::test;

namespace {

constexpr const char* kNamedHeader = "capacityId;windowStartTime;baseCapacityUnits;capacityUnitMs;capacityName\n";

ImportOptions inEncoding(const QString& encoding) {
    ImportOptions options;
    options.encoding = encoding;
    return options;
}

/// The operations as they are decoded, before the store has them.
std::vector<Operation> operationsIn(const QByteArray& contents) {
    const Scratch folder;
    ReadMeter meter(contents.size(), {});
    const Conventions conventions;
    EventDecoder decoder(conventions);
    std::vector<Operation> operations;
    const auto decode = [&](const Record& record, std::int64_t) {
        decoder.decode(record);
        operations.push_back(decoder.lastOperation());
    };
    splitIntoChunks(*openFile(folder.write("input", contents), meter), {}, [&](const Chunk& chunk) {
        for (const Problem& problem : forEachRecord(chunk, decode))
            throw Error(problem.reason);
    });
    return operations;
}

Operation operationWith(const QByteArray& columns, const QByteArray& cells) {
    return operationsIn("capacityId,operationName,capacityUnitMs,windowStartTime,windowEndTime," + columns +
                        "\na,Run,1,2026-03-17 08:00:00,2026-03-18 08:00:00," + cells)
        .at(0);
}

QString isoOfText(const QString& text, const QTimeZone& zone = QTimeZone::utc()) {
    const auto time = parseTime(text, zone);
    return time ? isoOf(*time) : "refused";
}

} // namespace

class SpellingTest : public QObject {
    Q_OBJECT

private slots:
    void missingValuesAreUnknown_data() {
        QTest::addColumn<QByteArray>("word");
        for (const char* word : {"NaN", "nan", "NaT", "None", "<NA>", "NA", "null", "NULL", "\\N", "#N/A"})
            QTest::newRow(word) << QByteArray(word);
    }
    void missingValuesAreUnknown() {
        QFETCH(QByteArray, word);
        const QByteArray columns = "id,operationId,operationStartTime,durationMs,identityValue,itemId,itemName,"
                                   "utilizationType,billingMode,activationId";
        const Operation operation = operationWith(columns, word + (',' + word).repeated(columns.count(',')));
        QCOMPARE(operation.eventId + operation.operationId + operation.user + operation.activationId, "");
        QCOMPARE(operation.activity.itemId + operation.activity.item, "");
        QVERIFY(!operation.startedAt && !isKnown(operation.durationMs));

        Fixture fixture;
        const QByteArray table =
            "type,capacityId,windowStartTime,baseCapacityUnits,capacityUnitMs,capacitySku,overageAddCapacityUnitMs,"
            "capacityUnitUtilizationBreakdown,transitionTime,capacityState\n"
            "?,a,2026-03-17 08:00:00,2,1,?,?,?,?,?\n";
        QCOMPARE(fixture.import(QByteArray(table).replace('?', word)).counts.windows, 1);
        QVERIFY(!isKnown(fixture.rows().at(0).window.addCuMs));
        QCOMPARE(fixture.store.capacities().at(0).sku, "2 CU");
    }

    void pythonsBareNanIsUnknown() {
        Fixture fixture;
        const QJsonObject data =
            with(with(summaryData(0, 10), "overageAddCapacityUnitMs", 777), "capacityName", R"(a "NaN" \)");
        QCOMPARE(fixture.import(eventLine("Summary", data).replace("777", "NaN")).counts.windows, 1);
        QVERIFY(!isKnown(fixture.rows().at(0).window.addCuMs));
        QCOMPARE(fixture.store.capacities().at(0).name, R"(a "NaN" \)");
    }

    void aNameMayLookLikeAMissingValue() {
        for (const char* name : {"NA", "None", "Nan", "-"}) {
            const Operation operation =
                operationWith("workspaceId,workspaceName,itemName", QByteArray("w1,") + name + ',' + name);
            QCOMPARE(operation.activity.workspace, name);
            QCOMPARE(operation.activity.item, name);
        }
        QCOMPARE(operationWith("workspaceId,workspaceName", "w1,NaN").activity.workspace, "");
    }

    void operationsKeepTheirBillingAndDomain() {
        const Operation operation =
            operationWith("billingMode,billingCategory,workspaceDomain,workspaceParentDomain,activationId",
                          "OnDemand,DataScience,Sales,EMEA,AB-1");
        QCOMPARE(operation.onDemandCategory.value_or("none"), "DataScience");
        QCOMPARE(operation.activity.domain + ' ' + operation.activity.parentDomain + ' ' + operation.activationId,
                 "Sales EMEA ab-1");
        QCOMPARE(operationsIn(sample("cases/spark-on-demand.jsonl")).at(0).onDemandCategory.value_or("none"), "Spark");
        QVERIFY(!operationWith("billingMode,workloadAutoscaleCapacityUnitsLimit", "Capacity,128").onDemandCategory);
        QVERIFY(!operationWith("workloadAutoscaleCapacityUnitsLimit", "0").onDemandCategory);
    }

    void readsLocalWords() {
        for (const char* written :
             {"17. März 2026 13:00:30", "Dienstag, 17. März 2026 13:00:30", "17-mars-26 13:00:30",
              "17/03/2026 1:00:30 p. m.", "17/03/2026 1:00:30\u00a0p.\u00a0m. +00:00",
              "mar., 17 de marzo de 2026 1:00:30 p.m.", "17 марта 2026 г. 13:00:30", "17. maaliskuuta 2026 13.00.30",
              "2026年3月17日下午1:00:30", "2026-03-17 오후 1:00:30", "2026. március 17. du. 1:00:30"})
            QCOMPARE(written + (": " + isoOfText(written)), written + QString(": 2026-03-17T13:00:30Z"));
        QCOMPARE(isoOfText("17/03/2026 12:00:30 a. m."), "2026-03-17T00:00:30Z");
        for (const char* written :
             {"17 Blarg 2026 13:00:30", "17. März 2026 13:00:30 CET", "17/03/2026 1:00:30 abends"})
            QCOMPARE(isoOfText(written), "refused");
    }

    void aMonthOfTwoMeaningsIsReadOnlyInTheUsersLanguage() {
        const auto restore = qScopeGuard([] { QLocale::setDefault(QLocale::system()); });
        const QByteArray written = "17 listopada 2026 13:00:30";
        QLocale::setDefault(QLocale::English);
        VERIFY_HAS(Fixture().import(kNamedHeader + ("a;" + written + ";2;1;A")).message, "one month in one language");
        QLocale::setDefault(QLocale::Polish);
        QCOMPARE(isoOfText(written), "2026-11-17T13:00:30Z");
        QLocale::setDefault(QLocale::Croatian);
        QCOMPARE(isoOfText(written), "2026-10-17T13:00:30Z");
    }

    void readsWhatEachLanguageWrites() {
        const auto restore = qScopeGuard([] { QLocale::setDefault(QLocale::system()); });
        QStringList wrong;
        for (const QString& name : QString("bg ca cs da de el en es es_MX et fi fr fr_CA he hi hr hu id it ja ko lt lv "
                                           "nb nl pl pt pt_PT ro ru sk sl sr sv tr uk vi zh zh_TW")
                                       .split(' ')) {
            const QLocale locale(name);
            QLocale::setDefault(locale);
            for (int month = 1; month <= 12; ++month) {
                const QDateTime time({2026, month, 17}, {month * 2 - 2, 5, 30}, Qt::UTC);
                const QString longDate = locale.dateFormat(QLocale::LongFormat);
                for (const QString& pattern :
                     {longDate + " HH:mm:ss", longDate + " h:mm:ss AP", QString("d MMM yyyy AP h:mm:ss")}) {
                    if (const QString text = locale.toString(time, pattern);
                        isoOfText(text) != time.toString(Qt::ISODate))
                        wrong << name + ": " + text + " as " + isoOfText(text);
                }
            }
        }
        QVERIFY2(wrong.isEmpty(), qPrintable(wrong.join('\n')));
    }

    void theRepeatedHourNeedsItsOffset() {
        const QTimeZone berlin("Europe/Berlin");
        QCOMPARE(isoOfText("2026-10-25 02:30", berlin), "refused");
        QCOMPARE(isoOfText("2026-03-29 02:30", berlin), "refused");
        QCOMPARE(isoOfText("2026-10-25 03:00", berlin), "2026-10-25T02:00:00Z");
        const Instant midnight = parseTime("2026-10-25 00:00").value();
        QCOMPARE(editableTime(midnight - 30s, berlin), "2026-10-25 01:59:30");
        QCOMPARE(editableTime(midnight + 30min, berlin), "2026-10-25 02:30:00 +02:00");
        QCOMPARE(editableTime(midnight + 90min, berlin), "2026-10-25 02:30:00 +01:00");
        for (Instant time = midnight - 2h; time < midnight + 4h; time += 30s)
            QCOMPARE(isoOfText(editableTime(time, berlin), berlin), isoOf(time));
    }

    void theEncodingIsAskedFor_data() {
        QTest::addColumn<QByteArray>("contents");
        QTest::addColumn<QString>("encoding");
        QTest::addColumn<QString>("name");
        const QByteArray row = kNamedHeader + QByteArray("a;2026-03-17 13:00:30;2;1;");
        QTest::newRow("a name") << row + "M\xFCnchen \x80" << "windows-1252"
                                << "München €";
        QTest::newRow("the same bytes") << row + "M\xFCnchen \x80" << "windows-1251"
                                        << "Mьnchen Ђ";
        QTest::newRow("a month") << kNamedHeader + QByteArray("a;17. M\xE4rz 2026 13:00:30;2;1;A") << "cp1252"
                                 << "A";
        QTest::newRow("JSON")
            << eventLine("Summary", with(summaryData(0, 10), "capacityName", "Caf?")).replace('?', '\xE9') << "latin1"
            << "Café";
        // The bytes are those of Python's codecs.
        QTest::newRow("Thai") << row + "\xE4\xB7\xC2" << "windows-874" << "ไทย";
        QTest::newRow("Simplified Chinese") << row + "\xB1\xB1\xBE\xA9" << "GBK" << "北京";
        QTest::newRow("Traditional Chinese") << row + "\xA5\x78\xA5\x5F" << "Big5" << "台北";
        QTest::newRow("Korean") << row + "\xBC\xAD\xBF\xEF" << "windows-949" << "서울";
        QTest::newRow("a Mac") << row + "M\x9Fnchen" << "macintosh" << "München";
        QTest::newRow("MS-DOS") << row + "M\x81nchen" << "IBM850" << "München";
        QTest::newRow("ISO") << row + "\xA3\xF3"
                                      "d\xBC"
                             << "ISO-8859-2" << "Łódź";
        QByteArray late = kNamedHeader;
        for (int window = 0; window < 40'000; ++window) // Many blocks, whose ends fall inside characters.
            late += "a;" + isoOf(nth(window)).toLatin1() + ";2;1;" +
                    (window < 20'000 ? "A" : "\x93\x8C\x8B\x9E\x93\x8C\x8B\x9E\x93\x8C\x8B\x9E") + '\n';
        QTest::newRow("late, in two bytes a character") << late << "Shift_JIS"
                                                        << "東京東京東京";
    }
    void theEncodingIsAskedFor() {
        QFETCH(QByteArray, contents);
        QFETCH(QString, encoding);
        QFETCH(QString, name);
        Fixture fixture;
        VERIFY_HAS(fixture.import(contents).message, "--encoding NAME");
        QVERIFY(fixture.store.capacities().empty());
        QCOMPARE(fixture.import(contents, inEncoding(encoding)).messages("file").join('\n'), "");
        QCOMPARE(fixture.store.capacities().at(0).name, name);
    }

    void aFileThatNamesItsEncodingKeepsIt() {
        for (const char* name : {"raw-table.csv", "summary-table.xlsx"}) {
            Fixture fixture;
            fixture.import(sample(name), inEncoding("windows-1252"));
            QCOMPARE(fixture.store.capacities().at(0).name, "Finanzen München");
        }
    }

    void aDamagedRowOfUtf8IsRejectedAlone() {
        const QByteArray table =
            kNamedHeader + QByteArray("a;2026-03-17 13:00:00;2;1;A\na;2026-03-17 13:00:30;2;1;\xFF!\n");
        Fixture fixture;
        VERIFY_HAS(fixture.import(table, inEncoding("Shift_JIS")).message, "is not Shift_JIS text");
        const FileResult result = fixture.import(table, inEncoding("utf-8"));
        QCOMPARE(result.counts.windows, 1);
        QCOMPARE(result.rejected, 1);
    }

    void anAnswerForAnotherFileDoesNotRecodeUtf8() {
        Fixture fixture;
        ImportOptions answers = inEncoding("windows-1252");
        answers.utcOffset = 0h;
        const QString file = fixture.write(
            "fuam",
            "CapacityId,CapacityName,TimePoint,TotalCUs,SKUCUByTimePoint\na,München,2026-03-17 13:00:30,1,60\n");
        importFiles(fixture.store, {.paths = {file}, .ask = [&](const Inquiry&) { return answers; }});
        QCOMPARE(fixture.store.capacities().at(0).name, "München");
    }
};

QTEST_GUILESS_MAIN(SpellingTest)
#include "spelling_test.moc"
