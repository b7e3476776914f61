#pragma once

#include "core/planning/demand.h"

namespace headroom {

/// What work that is already booked puts into each window of a day, from one timepoint on.
using BookedCuMs = std::vector<double>;

/// From costs that are each smoothed over a span from the first window on.
BookedCuMs smoothed(std::span<const std::pair<double, Timepoints>> costsCuMs);

/// Each window's usage, with what is booked from it to each line's horizon.
std::vector<Load> loadsOf(const BookedCuMs& booked);

/// Nothing unless the stored operations account for the demand's load.
std::optional<BookedCuMs> bookingsOfOperations(const History& history, const Demand& demand);

/// The ways in which the bookings of the last of some demands may run out, judged from the lines alone. The first runs
/// up the most debt, and the last the least. `demands` are consecutive; with a day of them, the ways hardly differ.
std::vector<BookedCuMs> possibleBookings(std::span<const Demand> demands);

/// The bookings of the first of a day's demands, judged from how its usage went on.
BookedCuMs bookingsFromLaterUsage(std::span<const Demand> day);

} // namespace headroom
