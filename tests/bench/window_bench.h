#pragma once

#include <QString>

namespace headroom::bench {

/// Prints how long the window takes, at 1600 x 900, to open a store, and from input to paint at each span.
void benchWindow(const QString& storePath);

/// Prints how long each page takes over a whole history, and how a table of 100,000 rows responds.
void benchPages(const QString& storePath);

} // namespace headroom::bench
