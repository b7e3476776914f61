#pragma once

#include "core/model/units.h"

#include <algorithm>
#include <vector>

namespace headroom {

/// Unknown without values.
inline double medianOf(std::vector<double> values) {
    if (values.empty())
        return kUnknown;
    std::ranges::sort(values);
    return (values[(values.size() - 1) / 2] + values[values.size() / 2]) / 2;
}

} // namespace headroom
