#include "tests/bench/columns.h"
#include "tests/bench/many_capacities.h"
#include "tests/bench/parts.h"

namespace headroom::bench {

void benchHome(int days) {
    const int length = std::max(1, days / 12);
    Columns window;
    Columns commands;
    int stored = 0;
    for (const int capacities : {10, 100}) {
        addCapacities("home.db", stored, capacities, length);
        addOperations("home.db", stored, capacities, std::int64_t{100'000} * length / 30);
        stored = capacities;
        const Cost features = measure(self("--home home.db"));
        window.addLines(features.output);
        window.add("Peak memory, in MB", QString::number(features.megabytes, 'f', 0));
        for (const QString command : {"search 2701", "item 00000000-0000-4000-8000-000000000000", "status",
                                      "incidents --all", "report --all --out all.pdf"})
            commands.add('`' + command.section(' ', 0, command.contains("--all") ? 1 : 0) + '`',
                         race({headroom(command + " --db home.db")}, 2).front().text());
    }
    const QStringList sizes{"10 capacities, 1 million operations", "100 and 10 million"};
    window.print(QStringList{"Once, in ms (longest stall)"} + sizes);
    commands.print(QStringList{"Command"} + sizes);
}

} // namespace headroom::bench
