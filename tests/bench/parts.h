#pragma once

#include <QString>

/// Each part of the benchmark works in the current folder, and prints its tables. `days` stands for a year.
namespace headroom::bench {

void benchImport(int days);
void benchExport(int days);
void benchContainers(int days);
void benchSync(int days);
/// Start-up and frames, beside the plain viewer.
void benchViewer(int days);
/// Every feature on a day, a year, and ten times that.
void benchGrowth(int days);
/// Importing and ranking a busy tenant's operations, beside DuckDB.
void benchOperations(int days);
/// Appending to, and browsing, 1 and 10 million operations.
void benchTenant(int days);
/// Histories of operations alone that grow an hour at a time.
void benchAppends(int days);
/// Importing and ranking daily totals, beside DuckDB.
void benchTotals(int days);
/// 30 and 300 capacities.
void benchCapacities(int days);
/// Home, search and an item's page on 10 and 100 capacities with operations.
void benchHome(int days);
/// Plans and forecasts of one capacity, and the bill and chargeback of 100.
void benchMoney(int days);

/// These need a process of their own, and print a line for each figure: its name, a tab, and its value.
void runPlainViewer(const QString& storePath, bool onlyStart);
void runFrames(const QString& storePath, bool onlyStart);
void runFeatures(const QString& storePath);
void runTenantFeatures(const QString& storePath);
void runOverview(const QString& storePath);
void runHome(const QString& storePath);
void runPlans(const QString& storePath);
void runBills(const QString& storePath);

} // namespace headroom::bench
