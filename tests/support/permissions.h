#pragma once

#include <QString>

namespace headroom::test {

/// Whether other users, administrators aside, may read a file.
bool isOpenToOthers(const QString& path);

} // namespace headroom::test
