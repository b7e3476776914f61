#include "tests/support/released_store.h"

#include "tests/support/fixture.h"

#include <SQLiteCpp/SQLiteCpp.h>
#include <zlib.h>

#include <array>

namespace headroom::test {

void unpackReleasedStore(const QString& name, const QString& storePath) {
    const std::unique_ptr<gzFile_s, int (*)(gzFile)> packed(
        gzopen(QFile::encodeName(samplePath("stores/" + name)).constData(), "rb"), gzclose);
    QFile store(storePath);
    if (!packed || !store.open(QIODevice::WriteOnly))
        qFatal("Cannot unpack %s", qPrintable(name));
    std::array<char, 65536> buffer{};
    while (const int bytes = gzread(packed.get(), buffer.data(), buffer.size())) {
        if (bytes < 0 || store.write(buffer.data(), bytes) != bytes)
            qFatal("Cannot unpack %s", qPrintable(name));
    }
}

QString sqlResult(const QString& storePath, const QString& sql) {
    const SQLite::Database database(storePath.toStdString(), SQLite::OPEN_READWRITE);
    SQLite::Statement statement(database, sql.toStdString());
    QStringList rows;
    while (statement.executeStep()) {
        QStringList cells;
        for (int column = 0; column < statement.getColumnCount(); ++column)
            cells << QString::fromUtf8(statement.getColumn(column).getText());
        rows << cells.join('|');
    }
    return rows.join('\n');
}

} // namespace headroom::test
