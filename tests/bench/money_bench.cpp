#include "tests/bench/columns.h"
#include "tests/bench/generator.h"
#include "tests/bench/many_capacities.h"
#include "tests/bench/parts.h"

namespace headroom::bench {
namespace {

void addCommands(Columns& columns, const QStringList& commands, const QString& storePath) {
    for (const QString& command : commands)
        columns.add('`' + command + '`', race({headroom(command + " --db " + storePath)}, 3).front().msText());
}

void benchPlans(int days) {
    Columns columns;
    for (const int operations : {300'000, 3'000'000}) {
        writeScenario("busy.json", days, operations / 90.0);
        const QString store = QString("plans%1.db").arg(operations);
        measure(headroom("simulate busy.json --db " + store));
        columns.addLines(measure(self("--plans " + store)).output);
        addCommands(columns, {"plan", "forecast"}, store);
    }
    columns.print({"90 days, in ms (longest stall)", "300,000 operations", "3 million"});
}

void benchBills(int days) {
    Columns columns;
    int stored = 0;
    for (const int capacities : {10, 100}) {
        addCapacities("bills.db", stored, capacities, days);
        addOperations("bills.db", stored, capacities, std::int64_t{100'000} * days / 30);
        stored = capacities;
        columns.addLines(measure(self("--bills bills.db")).output);
        addCommands(columns, {"bill", "chargeback", "chargeback --by item", "chargeback --out all.xlsx", "plan --all"},
                    "bills.db");
    }
    columns.print({"A month, in ms (longest stall)", "10 capacities, 1 million operations", "100 and 10 million"});
}

} // namespace

void benchMoney(int days) {
    benchPlans(std::max(1, days * 90 / 365));
    benchBills(std::max(1, days / 12));
}

} // namespace headroom::bench
