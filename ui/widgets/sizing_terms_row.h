#pragma once

#include "ui/state/view_state.h"

#include <QWidget>

namespace headroom {

/// The fields for the report viewers and the tolerated delay, which follow the view and change it.
QWidget* sizingTermsRow(ViewState& view);

} // namespace headroom
