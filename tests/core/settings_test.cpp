#include "core/settings/settings.h"
#include "tests/support/program.h"

using namespace headroom;
using namespace headroom::test;

namespace {

/// With the keys of Headroom 0.1.0. The group of the place is the MD5 of "/data/store.db".
const QByteArray kReleasedSettings = R"([General]
debtUnit=2
folder=/data
page=3
scale=1
spikeLimitPct=750
theme=2
zone=Europe/Berlin

[alerts]
notify=false
staleMinutes=45
warnPct=70

[places]
17ab83bdf26e941dcca9f4632f1c6768\capacity=abc
17ab83bdf26e941dcca9f4632f1c6768\live\cluster=https://example.invalid
17ab83bdf26e941dcca9f4632f1c6768\live\database=Fabric
17ab83bdf26e941dcca9f4632f1c6768\live\folder=/data/in
17ab83bdf26e941dcca9f4632f1c6768\live\syncEveryMinutes=5
17ab83bdf26e941dcca9f4632f1c6768\live\tables=Events, States
17ab83bdf26e941dcca9f4632f1c6768\range=@Point(100 200)

[prices]
cu-hour=0.25
currency=EUR
)";

} // namespace

class SettingsTest : public QObject {
    Q_OBJECT

private slots:
    void readsWhatTheReleaseSaved() {
        const Scratch scratch;
        scratch.write("Headroom.ini", kReleasedSettings);
        settings::useFolder(scratch.path(""));
        QCOMPARE(settings::theme(), ThemeChoice::Dark);
        QCOMPARE(settings::charts().debtUnit, DebtUnit::Percent);
        QCOMPARE(settings::charts().scale, ScaleChoice::Linear);
        QCOMPARE(settings::charts().spikeLimitPct, 750);
        QCOMPARE(settings::charts().zone.id(), "Europe/Berlin");
        QCOMPARE(settings::layout().page, 3);
        QCOMPARE(settings::lastFolder(), "/data");
        QCOMPARE(settings::alerts().rules, AlertRules({.warnPct = 70, .staleAfter = 45min}));
        QVERIFY(!settings::alerts().notifies);
        QCOMPARE(settings::prices(), Prices({.currency = "EUR", .perCuHour = 0.25}));
        QCOMPARE(settings::place("/data/store.db").capacityId, "abc");
        QCOMPARE(settings::place("/data/store.db").range, TimeRange(timepointAt(100), timepointAt(200)));
        const LiveSources sources = settings::liveSources("/data/store.db");
        QCOMPARE(sources.folder, "/data/in");
        QCOMPARE(sources.syncEvery, 5min);
        QCOMPARE(sources.connection.value().tables, QStringList({"Events", "States"}));
    }

    void mendsValuesOutOfBounds() {
        const Scratch scratch;
        scratch.write("Headroom.ini", "theme=9\nzone=No/Where\nspikeLimitPct=3\n[prices]\ncu-hour=-1\n");
        settings::useFolder(scratch.path(""));
        QCOMPARE(settings::theme(), ThemeChoice::Dark);
        QCOMPARE(settings::charts().zone.id(), QTimeZone::systemTimeZoneId());
        QCOMPARE(settings::charts().spikeLimitPct, 100);
        QCOMPARE(settings::prices().perCuHour, 0.18);
    }

    void theProgramWritesToTheNamedFolder() {
        const Program program;
        QCOMPARE(program.run({"prices", "--cu-hour", "0.5"}).exit, 0);
        VERIFY_HAS(contentsOf(program.settingsFolder() + "/Headroom.ini"), "cu-hour=0.5");
    }
};

QTEST_GUILESS_MAIN(SettingsTest)
#include "settings_test.moc"
