#include "core/settings/settings.h"
#include "tests/bench/parts.h"

#include <QApplication>
#include <QDir>
#include <QTemporaryDir>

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
        if (wanted == "--features") {
            runFeatures(arguments.value(2));
            return 0;
        }
        bool isKnown = false;
        for (const auto& [name, part] :
             {std::pair("import", &benchImport), std::pair("viewer", &benchViewer), std::pair("growth", &benchGrowth),
              std::pair("containers", &benchContainers), std::pair("sync", &benchSync)}) {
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
        std::fprintf(stderr, "Usage: ./dev bench [all|import|viewer|growth|containers|sync] [DAYS]\n");
    } catch (const std::exception& error) {
        std::fprintf(stderr, "%s\n", error.what());
    }
    return 1;
}
