#pragma once

#include <QCoreApplication>
#include <QString>

#include <stdexcept>
#include <stop_token>

namespace headroom {

/// The translation context of everything that is not a QObject.
struct Text {
    Q_DECLARE_TR_FUNCTIONS(Text)
};

/// A failure whose message is written for the admin.
class Error : public std::runtime_error {
public:
    explicit Error(const QString& message) : std::runtime_error(message.toStdString()) {}
};

/// Unwinds work that was asked to stop.
class Cancelled : public Error {
public:
    Cancelled() : Error(Text::tr("Cancelled.")) {}
};

inline void throwIfStopped(const std::stop_token& stop) {
    if (stop.stop_requested())
        throw Cancelled();
}

inline QString messageOf(const std::exception& error) {
    return QString::fromUtf8(error.what());
}

} // namespace headroom
