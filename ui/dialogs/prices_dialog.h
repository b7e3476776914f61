#pragma once

#include "core/model/prices.h"

#include <QWidget>

#include <optional>

namespace headroom {

/// Lets the admin edit the prices. Gives nothing if they cancel.
std::optional<Prices> askPrices(QWidget* parent, const Prices& current);

} // namespace headroom
