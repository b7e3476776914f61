#include "ui/theme/copyable_text.h"

#include <QRegularExpression>

namespace headroom {
namespace {

thread_local int livingCopyableTexts = 0;

} // namespace

CopyableText::CopyableText() {
    ++livingCopyableTexts;
}

CopyableText::~CopyableText() {
    --livingCopyableTexts;
}

bool CopyableText::isWanted() {
    return livingCopyableTexts > 0;
}

QByteArray withCopyableSpaces(QByteArray pdf) {
    // A line of a font's ToUnicode map is a first and a last glyph, and then their characters. The two codes have one
    // length, so the offsets in the file stay right.
    static const QRegularExpression tabInMap(R"(\n<\w{4}> <\w{4}> \[?(?:<\w{4}> )*?<(0009)>)");
    const QByteArray space = "0020";
    for (const QRegularExpressionMatch& match : tabInMap.globalMatch(QString::fromLatin1(pdf.data(), pdf.size())))
        pdf.replace(match.capturedStart(1), space.size(), space);
    return pdf;
}

} // namespace headroom
