#include "core/platform/text_decoder.h"

#include <QStringDecoder>

namespace headroom {
namespace {

class QtDecoder final : public TextDecoder {
public:
    /// The decoder is made in place: before Qt 6.7.1, one that was moved writes to the stack at a bad byte
    /// (CVE-2024-33861).
    explicit QtDecoder(const QString& encoding) : decoder_(encoding.toUtf8().constData()) {}

    bool isValid() const { return decoder_.isValid(); }
    QString decode(QByteArrayView piece) override { return decoder_(piece); }
    bool hasError() const override { return decoder_.hasError(); }

private:
    QStringDecoder decoder_;
};

} // namespace

std::unique_ptr<TextDecoder> TextDecoder::of(const QString& encoding) {
    if (auto decoder = std::make_unique<QtDecoder>(encoding); decoder->isValid())
        return decoder;
    return ofSystem(encoding);
}

} // namespace headroom
