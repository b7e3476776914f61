#pragma once

#include <QString>

namespace headroom::bench {

/// Prints how long the window takes, at 1600 x 900, to open a store, and from input to paint at each span.
void benchWindow(const QString& storePath);

} // namespace headroom::bench
