#include "core/platform/text_decoder.h"

namespace headroom {

std::unique_ptr<TextDecoder> TextDecoder::ofSystem(const QString& /*encoding*/) {
    return nullptr; // Qt has them all, through ICU.
}

} // namespace headroom
