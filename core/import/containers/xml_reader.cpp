#include "core/import/containers/xml_reader.h"

#include "core/import/import_limits.h"

#include <expat.h>

namespace headroom {
namespace {

std::string_view localName(std::string_view name) {
    return name.substr(name.find(':') + 1);
}

XmlReader& readerOf(void* self) {
    return *static_cast<XmlReader*>(self);
}

} // namespace

std::string_view XmlElement::attribute(std::string_view wanted) const {
    for (const char** pair = attributes; *pair != nullptr; pair += 2) {
        if (localName(pair[0]) == wanted)
            return pair[1];
    }
    return {};
}

/// An exception must not pass through Expat's C frames.
template <class Handler, class Argument>
void XmlReader::call(const Handler& handler, const Argument& argument) noexcept {
    try {
        if (handler && !failure_)
            handler(argument);
    } catch (...) {
        failure_ = std::current_exception();
    }
    if (failure_ || depth_ > limits::kNesting)
        XML_StopParser(parser_, XML_FALSE);
}

XmlReader::XmlReader(SourcePtr source, Handlers handlers)
    : source_(std::move(source)), handlers_(std::move(handlers)), parser_(XML_ParserCreate(nullptr)) {
    XML_SetUserData(parser_, this);
    XML_SetElementHandler(
        parser_,
        [](void* self, const char* name, const char** attributes) {
            XmlReader& reader = readerOf(self);
            ++reader.depth_;
            reader.bytesSinceTag_ = 0;
            reader.call(reader.handlers_.begin, XmlElement{localName(name), attributes});
        },
        [](void* self, const char* name) {
            --readerOf(self).depth_;
            readerOf(self).call(readerOf(self).handlers_.end, localName(name));
        });
    XML_SetCharacterDataHandler(parser_, [](void* self, const char* text, int size) {
        readerOf(self).call(readerOf(self).handlers_.text, std::string_view(text, static_cast<std::size_t>(size)));
    });
    // A workbook declares no entities, and a file that does could use them to grow without bound.
    XML_SetStartDoctypeDeclHandler(parser_, [](void* self, const char*, const char*, const char*, int) {
        XML_StopParser(readerOf(self).parser_, XML_FALSE);
    });
}

XmlReader::~XmlReader() {
    XML_ParserFree(parser_);
}

bool XmlReader::readMore() {
    constexpr int kXmlBlockBytes = 1 << 16;
    if (finished_)
        return false;
    auto* block = static_cast<char*>(XML_GetBuffer(parser_, kXmlBlockBytes));
    if (block == nullptr)
        throw std::bad_alloc();
    const std::size_t count = source_->read({block, kXmlBlockBytes});
    finished_ = count == 0;
    bytesSinceTag_ += count;
    const XML_Status status = XML_ParseBuffer(parser_, static_cast<int>(count), finished_ ? XML_TRUE : XML_FALSE);
    if (failure_)
        std::rethrow_exception(failure_);
    if (status != XML_STATUS_OK || bytesSinceTag_ > limits::kRowBytes)
        throw Error(Text::tr("The workbook is damaged, or past the limits on length and nesting. Open it in Excel and "
                             "save it again, or export the data as CSV."));
    return !finished_;
}

} // namespace headroom
