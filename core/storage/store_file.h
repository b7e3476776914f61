#pragma once

#include <QString>

#include <memory>
#include <stop_token>

namespace headroom {

class Database;

/// Whether a file is a store that has to be upgraded before it can be used, which takes a while.
bool isOlderStore(const QString& path);

/// Checks a store and writes a complete copy in its own format, which may be done while others use it. An existing file
/// is not replaced.
void backUpStore(const QString& storePath, const QString& backupPath, const std::stop_token& stop = {});

// The rest is what Store is made of.

inline constexpr int kBusyTimeoutMs = 10'000;

std::unique_ptr<Database> connectToFile(const QString& path, bool readOnly);
std::unique_ptr<Database> connectToMemory();
/// 0 for a blank file. Throws if it is not a store, or is from a newer Headroom.
int formatOf(Database& database);
/// Reads all of a store, and throws if any of it is damaged.
void requireIntact(Database& database, const std::stop_token& stop);
/// Writes all of a store to a new file.
void copyInto(Database& database, const QString& path, const std::stop_token& stop);

} // namespace headroom
