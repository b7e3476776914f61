#include "core/notify/alert_card.h"

#include "core/model/text.h"
#include "core/output/table_writer.h"

#include <QJsonArray>

namespace headroom {
namespace {

/// A character takes up to three bytes, so these come to 22 KB at most.
constexpr qsizetype kMostCardParagraphs = 12;
constexpr qsizetype kLongestCardParagraph = 560;

/// A TextBlock would read names as Markdown, and a TextRun does not.
QJsonObject plainBlock(const QString& text, QJsonObject run = {}) {
    // Both fill in {{DATE(...)}} and {{TIME(...)}}, unless the braces are kept apart.
    const QString inert = printable(text).replace("{{", QStringLiteral("{\u200B{"));
    run.insert("type", "TextRun");
    run.insert("text", shortened(inert, kLongestCardParagraph));
    return {{"type", "RichTextBlock"}, {"spacing", "Small"}, {"inlines", QJsonArray{run}}};
}

QString cardColorOf(Health::Level level) {
    if (level == Health::Level::Throttling)
        return "Attention";
    return level == Health::Level::Fine ? "Good" : "Warning";
}

} // namespace

QJsonObject cardMessage(const QString& title, Health::Level level, const QStringList& paragraphs) {
    QJsonArray body{plainBlock(title, {{"weight", "Bolder"}, {"size", "Medium"}, {"color", cardColorOf(level)}})};
    for (const QString& paragraph : paragraphs) {
        if (!paragraph.isEmpty() && body.size() <= kMostCardParagraphs)
            body << plainBlock(paragraph);
    }
    const QJsonObject card{{"$schema", "http://adaptivecards.io/schemas/adaptive-card.json"},
                           {"type", "AdaptiveCard"},
                           {"version", "1.4"},
                           {"body", body}};
    const QJsonObject attachment{{"contentType", "application/vnd.microsoft.card.adaptive"},
                                 {"contentUrl", QJsonValue::Null},
                                 {"content", card}};
    return {{"type", "message"}, {"attachments", QJsonArray{attachment}}};
}

QJsonObject testMessage() {
    return cardMessage(Text::tr("A test from Headroom"), Health::Level::Fine,
                       {Text::tr("Alerts about your Fabric capacities will be posted here.")});
}

} // namespace headroom
