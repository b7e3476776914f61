// Stands in for the Azure CLI. Its files are in the folder that MockAzureCli names.

#include <QDir>

#include <cstdio>

namespace {

QString pathOf(const QString& name) {
    return QDir(qEnvironmentVariable("MOCK_AZURE_CLI_DIR")).filePath(name);
}

QByteArray readFile(const QString& name) {
    QFile file(pathOf(name));
    return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
}

bool writeFile(const QString& name, const QByteArray& contents) {
    QFile file(pathOf(name));
    return file.open(QIODevice::WriteOnly) && file.write(contents) == contents.size();
}

bool answer(const QByteArrayList& arguments) {
    if (!writeFile("log", readFile("log") + arguments.join(' ') + '\n'))
        return false;
    if (arguments.value(0) == "login")
        return writeFile("token", "secret-token");
    const QByteArray token = readFile("token");
    const QByteArray tenant = readFile("tenant");
    if (token.isEmpty() || (!tenant.isEmpty() && !arguments.endsWith(tenant)))
        return false;
    std::puts(token.constData());
    return writeFile("token", "next-token");
}

} // namespace

int main(int argc, char** argv) {
    return answer(QByteArrayList(argv + 1, argv + argc)) ? 0 : 1;
}
