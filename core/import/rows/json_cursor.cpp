#include "core/import/rows/json_cursor.h"

#include "core/import/import_limits.h"
#include "core/model/text.h"

#include <QJsonArray>
#include <QJsonDocument>

#include <cstring>

namespace headroom {
namespace {

/// The indentation of what is not the first thing on its line.
constexpr int kMidLine = -1;

/// Finds the end of one JSON value in text that comes in parts. It does not validate.
class ValueScanner {
public:
    ValueScanner(char newline, int indent) : newline_(newline), siblingIndent_(indent) {}

    int depth() const { return depth_; }
    bool metNextRow() const { return metNextRow_; }
    std::int64_t lines() const { return lines_; }

    /// Goes on from `at`. Returns true with `at` just past the value, or false when it needs more text.
    /// `text` must be followed by a zero byte.
    bool scan(std::string_view text, std::size_t& at) {
        while (at < text.size() && depth_ <= limits::kNesting) {
            if (inString_ ? scanString(text, at) : scanStructure(text, at))
                return true;
        }
        return false;
    }

private:
    bool scanString(std::string_view text, std::size_t& at) {
        if (escaped_)
            ++at;
        else
            at += std::strcspn(&text[at], "\"\\\n");
        escaped_ = false;
        if (at >= text.size())
            return false;
        const char c = text[at];
        // A string cannot hold a line break: its row was cut off.
        if (c != '\n')
            ++at;
        if (c == '\n' || c == '"') {
            inString_ = false;
            return depth_ == 0;
        }
        escaped_ = c == '\\';
        return false;
    }

    bool scanStructure(std::string_view text, std::size_t& at) {
        // Numbers, colons and commas change nothing in the middle of a line.
        while (depth_ > 0 && indent_ == kMidLine && text[at] >= '+' && text[at] <= ':' && at + 1 < text.size())
            ++at;
        const char c = text[at];
        if (depth_ == 0 && started_ && (isSpace(c) || c == ',' || c == ']' || c == '}' || c == ':'))
            return true;
        started_ = true;
        if (c == newline_) {
            ++lines_;
            indent_ = 0;
        } else if (indent_ != kMidLine && isSpace(c)) {
            ++indent_;
        } else if (const int indent = std::exchange(indent_, kMidLine);
                   indent != kMidLine && indent == siblingIndent_) {
            // An object that begins level with this one is the next row, so this one was cut off. That holds unless
            // the text is not indented at all.
            metNextRow_ = c == '{';
            if (metNextRow_)
                return true;
            siblingIndent_ = kMidLine;
        }
        ++at;
        inString_ = c == '"';
        if (c == '{' || c == '[')
            ++depth_;
        if (c != '}' && c != ']')
            return false;
        --depth_;
        return depth_ <= 0;
    }

    char newline_;
    int siblingIndent_;
    int indent_ = kMidLine;
    int depth_ = 0;
    std::int64_t lines_ = 0;
    bool started_ = false;
    bool inString_ = false;
    bool escaped_ = false;
    bool metNextRow_ = false;
};

} // namespace

char JsonCursor::peek() {
    while (!text_.unread().empty() || text_.readMore()) {
        const char c = text_.unread().front();
        if (!isSpace(c) && c != ',')
            return c;
        const bool endsLine = c == text_.newline();
        if (endsLine)
            indent_ = 0;
        else if (c == ',')
            indent_ = kMidLine;
        else if (indent_ != kMidLine && indent_ < INT_MAX)
            ++indent_;
        text_.advance(1, endsLine ? 1 : 0);
    }
    return '\0';
}

bool JsonCursor::take(char wanted) {
    if (peek() != wanted)
        return false;
    text_.advance(1, 0);
    indent_ = kMidLine;
    return true;
}

void JsonCursor::expect(char wanted) {
    if (!take(wanted))
        throw BrokenJson();
}

JsonCursor::Extent JsonCursor::measureValue() {
    if (peek() == '\0')
        throw BrokenJson();
    ValueScanner scanner(text_.newline(), indent_);
    Extent extent;
    while (!scanner.scan(text_.unread(), extent.bytes)) {
        if (scanner.depth() > limits::kNesting)
            throw Error(Text::tr("The JSON on line %1 is nested deeper than the limit of %2 levels.")
                            .arg(text_.line())
                            .arg(limits::kNesting));
        if (extent.bytes > limits::kRowBytes) {
            extent.tooLong = true;
            text_.advance(std::exchange(extent.bytes, 0), 0);
        }
        if (!text_.readMore())
            throw BrokenJson();
    }
    extent.tooLong = extent.tooLong || extent.bytes > limits::kRowBytes;
    extent.lines = scanner.lines();
    if (!scanner.metNextRow())
        indent_ = kMidLine;
    return extent;
}

void JsonCursor::markValue() {
    const Extent extent = measureValue();
    if (extent.tooLong)
        text_.rejectLongRow(text_.line());
    else
        text_.markRow(extent.bytes);
    text_.advance(extent.bytes, extent.lines);
}

void JsonCursor::skipValue() {
    const Extent extent = measureValue();
    text_.advance(extent.bytes, extent.lines);
}

QJsonValue JsonCursor::readValue() {
    const Extent extent = measureValue();
    const QByteArray value(text_.unread().data(), extent.tooLong ? 0 : static_cast<qsizetype>(extent.bytes));
    text_.advance(extent.bytes, extent.lines);
    return QJsonDocument::fromJson('[' + value + ']').array().at(0);
}

} // namespace headroom
