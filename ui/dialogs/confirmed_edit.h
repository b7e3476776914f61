#pragma once

#include "core/results/edits.h"
#include "ui/state/session.h"

#include <QWidget>

namespace headroom {

/// Asks an edit's question, and starts it if the admin confirms.
void startIfConfirmed(Session& session, const Edit& edit, QWidget* parent);

} // namespace headroom
