#include "core/history/comparison.h"
#include "core/model/calendar.h"
#include "tests/support/fixture.h"

using namespace headroom;
using namespace headroom::test;

namespace {

Instant utc(const QString& iso) {
    return instantOf(QDateTime::fromString(iso + 'Z', Qt::ISODate));
}

TimeRange between(const QString& from, const QString& to) {
    return {timepointOf(utc(from)), timepointOf(utc(to))};
}

} // namespace

/// It is Wednesday 1 April 2026 in Berlin, whose clocks went forward on Sunday 29 March.
class CalendarTest : public QObject {
    Q_OBJECT

    QTimeZone berlin_{"Europe/Berlin"};
    TypingContext context_{.zone = berlin_,
                           .present = utc("2026-04-01T09:00"),
                           .data = between("2026-01-01T00:00", "2026-04-01T08:00"),
                           .shown = utc("2026-03-10T12:00")};

private slots:
    void namedRangesFollowTheCalendar() {
        const auto named = [&](NamedRange name) { return rangeNamed(name, context_.present, berlin_, Qt::Monday); };
        QCOMPARE(named(NamedRange::Today), between("2026-03-31T22:00", "2026-04-01T22:00"));
        QCOMPARE(named(NamedRange::Yesterday), between("2026-03-30T22:00", "2026-03-31T22:00"));
        QCOMPARE(named(NamedRange::ThisWeek), between("2026-03-29T22:00", "2026-04-05T22:00"));
        QCOMPARE(named(NamedRange::LastWeek), between("2026-03-22T23:00", "2026-03-29T22:00"));
        QCOMPARE(named(NamedRange::ThisMonth), between("2026-03-31T22:00", "2026-04-30T22:00"));
        QCOMPARE(named(NamedRange::LastMonth), between("2026-02-28T23:00", "2026-03-31T22:00"));
    }

    void typedTimesAreRead_data() {
        QTest::addColumn<QString>("expected");
        QTest::newRow("Tuesday 10:15") << "2026-03-31T08:15";
        QTest::newRow("  tue, 10:15") << "2026-03-31T08:15";
        QTest::newRow("Thursday at 3pm") << "2026-03-26T14:00";
        QTest::newRow("Wednesday 9:05") << "2026-04-01T07:05";
        QTest::newRow("last Wednesday 9:05") << "2026-03-25T08:05";
        QTest::newRow("yesterday 23:59") << "2026-03-31T21:59";
        QTest::newRow("14:10") << "2026-03-10T13:10";
        QTest::newRow("17 Mar 14:10") << "2026-03-17T13:10";
        QTest::newRow("23 Nov 14:10") << "2025-11-23T13:10";
        QTest::newRow("2026-03-17T14:10:00Z") << "2026-03-17T14:10";
        QTest::newRow("Tue 17 Mar 2026 14:10:00") << "2026-03-17T13:10";
        QTest::newRow("Sunday 2:30") << ""; // The hour that was skipped.
        QTest::newRow("someday 10:15") << "";
        QTest::newRow("Tuesday 25:00") << "";
    }
    void typedTimesAreRead() {
        QFETCH(QString, expected);
        const TypedTime typed = readTypedTime(QTest::currentDataTag(), context_);
        QCOMPARE(typed.readings, expected.isEmpty() ? std::vector<Instant>() : std::vector{utc(expected)});
        QVERIFY(!typed.wholeDay);
    }

    void aDateAloneIsAWholeDay() {
        for (const char* text : {"2026-03-17", "17 Mar 2026", "17.03.2026", "17 March"})
            QCOMPARE(readTypedTime(text, context_).wholeDay, QDate(2026, 3, 17));
    }

    void weekdaysOfOldDataCountFromItsEnd() {
        TypingContext later = context_;
        later.present = utc("2027-06-01T00:00");
        QCOMPARE(readTypedTime("Tuesday", later).wholeDay, QDate(2026, 3, 31));
    }

    void comparedDaysLineUpAcrossAChangeOfTheClocks() {
        const TimeRange monday = between("2026-03-29T22:00", "2026-03-30T22:00");
        QCOMPARE(ComparedWith{.period = ComparedWith::Period::WeekBefore}.rangeBeside(monday, berlin_),
                 between("2026-03-22T23:00", "2026-03-23T23:00"));
        QCOMPARE(ComparedWith{}.rangeBeside(between("2026-03-30T10:00", "2026-03-30T12:00"), berlin_),
                 between("2026-03-30T08:00", "2026-03-30T10:00"));
    }
};

QTEST_GUILESS_MAIN(CalendarTest)
#include "calendar_test.moc"
