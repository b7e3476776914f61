#pragma once

#include "ui/charts/canvas.h"

namespace headroom {

/// A line for each note on a time, and a band for each on a range. With `labelled`, as much of its text as fits.
void paintNotes(const Canvas& canvas, const Figure& figure, bool labelled);

} // namespace headroom
