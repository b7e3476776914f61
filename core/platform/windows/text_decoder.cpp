#include "core/platform/text_decoder.h"

#include <QHash>
#include <QRegularExpression>

#include <windows.h>

namespace headroom {
namespace {

/// 0 if it has none.
UINT codePageOf(const QString& encoding) {
    static const QHash<QString, UINT> kNamed{{"shiftjis", 932},    {"gbk", 936},      {"gb2312", 936},
                                             {"euckr", 949},       {"big5", 950},     {"koi8r", 20866},
                                             {"macintosh", 10000}, {"gb18030", 54936}};
    static const QRegularExpression kNumbered(R"(\A(?:windows|cp|ibm)(\d{3,4})\z)");
    static const QRegularExpression kIso(R"(\Aiso8859(\d\d?)\z)");
    constexpr UINT kBeforeIsoCodePages = 28590;
    const QString name = encoding.toLower().remove('-').remove('_');
    if (const QRegularExpressionMatch numbered = kNumbered.match(name); numbered.hasMatch())
        return numbered.captured(1).toUInt();
    if (const QRegularExpressionMatch iso = kIso.match(name); iso.hasMatch())
        return kBeforeIsoCodePages + iso.captured(1).toUInt();
    return kNamed.value(name);
}

class CodePageDecoder final : public TextDecoder {
public:
    explicit CodePageDecoder(UINT codePage) : codePage_(codePage) {}

    QString decode(QByteArrayView piece) override {
        const QByteArrayView whole = wholeCharactersOf(piece);
        const QByteArray bytes = std::exchange(rest_, piece.sliced(whole.size()).toByteArray()).append(whole);
        if (bytes.isEmpty())
            return {};
        const QString text = converted(bytes, MB_ERR_INVALID_CHARS);
        hasError_ = hasError_ || text.isEmpty();
        return text.isEmpty() ? converted(bytes, 0) : text;
    }
    bool hasError() const override { return hasError_; }

private:
    /// Up to its last line break, space or comma. In none of these code pages is a byte below '0' part of a longer
    /// character.
    static QByteArrayView wholeCharactersOf(QByteArrayView piece) {
        const auto last = std::find_if(piece.rbegin(), piece.rend(), [](unsigned char byte) { return byte < '0'; });
        return last == piece.rend() ? piece : piece.first(piece.rend() - last);
    }

    /// Empty if it fails.
    QString converted(const QByteArray& bytes, DWORD flags) const {
        QString text(bytes.size(), Qt::Uninitialized);
        const int size = static_cast<int>(bytes.size());
        text.truncate(
            MultiByteToWideChar(codePage_, flags, bytes.data(), size, reinterpret_cast<wchar_t*>(text.data()), size));
        return text;
    }

    UINT codePage_;
    /// The end of the last piece.
    QByteArray rest_;
    bool hasError_ = false;
};

} // namespace

std::unique_ptr<TextDecoder> TextDecoder::ofSystem(const QString& encoding) {
    const UINT codePage = codePageOf(encoding);
    if (codePage == 0 || !IsValidCodePage(codePage))
        return nullptr;
    return std::make_unique<CodePageDecoder>(codePage);
}

} // namespace headroom
