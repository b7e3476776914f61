#pragma once

#include <QByteArray>

namespace headroom {

/// While one lives, `uiFont` on this thread gives each character its own glyph. Hold one while painting a PDF.
///
/// Inter swaps a colon, dash or sign beside digits and capitals for a raised form that stands for no character, so it
/// would vanish from text that is copied or searched. Qt 6.4 can turn that off only with all shaping.
class CopyableText {
public:
    CopyableText();
    ~CopyableText();
    CopyableText(const CopyableText&) = delete;
    CopyableText& operator=(const CopyableText&) = delete;

    static bool isWanted();
};

/// Mends a PDF that Qt has written, in which every space would be copied as a tab.
QByteArray withCopyableSpaces(QByteArray pdf);

} // namespace headroom
