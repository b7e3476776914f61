#pragma once

#include <cstdint>

/// The settings hold these as numbers, so a new choice goes last.
namespace headroom {

enum class DebtUnit : std::uint8_t { Minutes, CuSeconds, Percent };
/// Automatic turns logarithmic where 100% would otherwise be hard to read.
enum class ScaleChoice : std::uint8_t { Automatic, Linear, Logarithmic };
enum class ThemeChoice : std::uint8_t { System, Light, Dark };

} // namespace headroom
