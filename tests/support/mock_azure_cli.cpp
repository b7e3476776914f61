#include "tests/support/mock_azure_cli.h"

namespace headroom::test {

MockAzureCli::MockAzureCli() {
    files_.write("log", {});
    qputenv("MOCK_AZURE_CLI_DIR", files_.path("").toUtf8());
    // A folder like the real one's on Windows, where az is a batch file.
    const QDir folder(files_.path("Program Files (x86)"));
    QDir().mkpath(folder.path());
    if (isWindows()) {
        const QString program = QDir::toNativeSeparators(QFileInfo(AZURE_CLI_PROGRAM).absoluteFilePath());
        files_.write(folder.dirName() + "/az.cmd", "@\"" + program.toUtf8() + "\" %*\r\n");
    } else {
        QFile::link(AZURE_CLI_PROGRAM, folder.filePath("az"));
    }
    qputenv("PATH", (QDir::toNativeSeparators(folder.path()) + QDir::listSeparator()).toUtf8() + usualPath_);
}

MockAzureCli::~MockAzureCli() {
    qputenv("PATH", usualPath_);
}

} // namespace headroom::test
