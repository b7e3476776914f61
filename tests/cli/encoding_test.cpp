#include "tests/support/program.h"

#include <QJsonArray>

using namespace headroom;
using namespace headroom::test;

class EncodingTest : public QObject {
    Q_OBJECT

private slots:
    void aFileThatIsNotUtf8NeedsTheOption() {
        const Program program;
        const QString file =
            program.write("ansi.csv", QString(sample("summary-table.csv")).remove(QChar(0xFEFF)).toLatin1());
        const Outcome refused = program.run({"import", file});
        QCOMPARE(refused.exit, 1);
        VERIFY_HAS(refused.messages, "--encoding NAME");
        QCOMPARE(program.run({"import", file, "--encoding", "klingon"}).exit, 2);
        QCOMPARE(program.run({"import", file, "--encoding", "windows-1252"}).exit, 0);
        VERIFY_HAS(program.run({"capacities"}).out, "Finanzen München");
    }
};

QTEST_GUILESS_MAIN(EncodingTest)
#include "encoding_test.moc"
