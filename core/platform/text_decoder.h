#pragma once

#include <QString>

#include <memory>

namespace headroom {

/// Turns bytes into text, a piece at a time. A character may lie across two pieces.
class TextDecoder {
public:
    /// Null unless it knows the name, such as "UTF-16LE" or "windows-1252".
    static std::unique_ptr<TextDecoder> of(const QString& encoding);

    virtual ~TextDecoder() = default;
    /// An empty piece ends the text.
    virtual QString decode(QByteArrayView piece) = 0;
    /// Whether there have been bytes that the encoding does not have.
    virtual bool hasError() const = 0;

private:
    /// For the encodings that Qt lacks on this platform.
    static std::unique_ptr<TextDecoder> ofSystem(const QString& encoding);
};

} // namespace headroom
