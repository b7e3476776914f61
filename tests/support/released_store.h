#pragma once

#include <QString>

namespace headroom::test {

/// Unpacks a file of tests/data/stores, which a released Headroom wrote.
void unpackReleasedStore(const QString& name, const QString& storePath);

/// Runs one statement as a plain SQLite client would. Columns are joined by | and rows by a line break.
QString sqlResult(const QString& storePath, const QString& sql);

} // namespace headroom::test
