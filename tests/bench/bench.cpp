#include "core/settings/settings.h"
#include "tests/bench/parts.h"

#include <QApplication>
#include <QDir>
#include <QTemporaryDir>

#include <print>

// NOLINTNEXTLINE(bugprone-exception-escape): only if the message of a failure cannot be printed
int main(int argc, char** argv) {
    using namespace headroom::bench;
    const QApplication application(argc, argv);
    QApplication::setOrganizationName("Headroom benchmark");
    std::setvbuf(stdout, nullptr, _IONBF, 0);
    const QStringList arguments = QApplication::arguments();
    const QString wanted = arguments.value(1, "all");
    try {
        if (wanted == "--plain" || wanted == "--frames") {
            (wanted == "--plain" ? runPlainViewer : runFrames)(arguments.value(2), arguments.contains("--only-start"));
            return 0;
        }
        for (const auto& [name, run] :
             {std::pair("--features", &runFeatures), std::pair("--tenant", &runTenantFeatures),
              std::pair("--overview", &runOverview), std::pair("--home", &runHome), std::pair("--plans", &runPlans),
              std::pair("--bills", &runBills)}) {
            if (wanted == name) {
                run(arguments.value(2));
                return 0;
            }
        }
        bool isKnown = false;
        QStringList names{"all"};
        for (const auto& [name, part] :
             {std::pair("import", &benchImport), std::pair("operations", &benchOperations),
              std::pair("export", &benchExport), std::pair("viewer", &benchViewer), std::pair("growth", &benchGrowth),
              std::pair("tenant", &benchTenant), std::pair("appends", &benchAppends),
              std::pair("capacities", &benchCapacities), std::pair("home", &benchHome), std::pair("money", &benchMoney),
              std::pair("totals", &benchTotals), std::pair("containers", &benchContainers),
              std::pair("sync", &benchSync)}) {
            names << name;
            if (wanted != "all" && wanted != name)
                continue;
            isKnown = true;
            const QTemporaryDir scratch;
            QDir::setCurrent(scratch.path());
            headroom::settings::useFolder(scratch.path());
            part(std::max(1, arguments.value(2, "365").toInt()));
        }
        if (isKnown)
            return 0;
        std::println(stderr, "Usage: ./dev bench [{}] [DAYS]", qPrintable(names.join('|')));
    } catch (const std::exception& error) {
        std::println(stderr, "{}", error.what());
    }
    return 1;
}
