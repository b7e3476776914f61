#pragma once

#include "core/model/display_choices.h"
#include "ui/theme/colors.h"

#include <QFont>
#include <QIcon>

namespace headroom {

/// Sets the application's style, palette and font.
void applyTheme(ThemeChoice choice);
/// False also when the system has changed its theme since it was followed.
bool isApplied(ThemeChoice choice);
/// Those of the theme that was last applied.
const Colors& themeColors();

/// The interface font at a size in pixels, which is the same on screen and in exports.
QFont uiFont(int pixels, QFont::Weight weight = QFont::Normal);

/// A tooltip that wraps, and shows `text` as it is, whatever markup it holds.
QString plainToolTip(const QString& text);

/// A line icon from the resources, in the text colour of whichever theme applies when it is drawn.
QIcon themedIcon(const QString& name);
QIcon applicationIcon();

} // namespace headroom
