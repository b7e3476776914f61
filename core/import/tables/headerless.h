#pragma once

#include "core/import/tables/header.h"

namespace headroom {

/// The columns of an eventhouse table that was exported without its header, told by the cells of its first row.
std::optional<Header> headerlessExportOf(std::span<const std::string_view> cells);

} // namespace headroom
