#pragma once

#include "core/import/containers/byte_source.h"

struct XML_ParserStruct;

namespace headroom {

/// A start tag. Names are without their namespace prefix.
struct XmlElement {
    std::string_view name;
    const char** attributes = nullptr;

    /// Empty when absent.
    std::string_view attribute(std::string_view wanted) const;
};

/// Streams XML through Expat, which is several times as fast as Qt's reader and stays in UTF-8.
class XmlReader {
public:
    /// Any may be empty. They may throw.
    struct Handlers {
        std::function<void(const XmlElement&)> begin{};
        std::function<void(std::string_view name)> end{};
        std::function<void(std::string_view text)> text{};
    };

    XmlReader(SourcePtr source, Handlers handlers);
    ~XmlReader();
    XmlReader(const XmlReader&) = delete;
    XmlReader& operator=(const XmlReader&) = delete;

    /// Parses the next block. Returns false at the end.
    bool readMore();

private:
    template <class Handler, class Argument>
    void call(const Handler& handler, const Argument& argument) noexcept;

    SourcePtr source_;
    Handlers handlers_;
    XML_ParserStruct* parser_;
    std::exception_ptr failure_;
    int depth_ = 0;
    std::size_t bytesSinceTag_ = 0;
    bool finished_ = false;
};

} // namespace headroom
