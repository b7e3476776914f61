#pragma once

#include "core/history/health.h"

#include <QJsonObject>
#include <QStringList>

namespace headroom {

/// A message with one Adaptive Card, as a Teams workflow takes it. Its text is never read as Markdown, and is cut to
/// keep the message under Teams' limit of 28 KB.
QJsonObject cardMessage(const QString& title, Health::Level level, const QStringList& paragraphs);

/// For trying a webhook out.
QJsonObject testMessage();

} // namespace headroom
