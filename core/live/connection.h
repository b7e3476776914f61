#pragma once

#include "core/model/timepoint.h"

#include <QUrl>

#include <optional>

namespace headroom {

/// Where an eventhouse's events are, and which of them to take. It holds no secret.
struct Connection {
    /// The query URI, as typed.
    QString cluster;
    QString database;
    /// Without any, the accelerator's two.
    QStringList tables{};
    /// Names or ids; without any, all.
    QStringList capacities{};
    /// Without them, from the first event and up to now.
    std::optional<Instant> from{};
    std::optional<Instant> until{};

    /// Scheme, host and port. Throws unless it is HTTPS, or HTTP to this computer.
    QUrl origin() const;
    /// Throws if anything is missing or at odds.
    void check() const;
    QStringList tablesToRead() const {
        return tables.isEmpty() ? QStringList{"CapacitySummary", "CapacityState"} : tables;
    }
};

bool isLoopback(const QUrl& url);

/// What keeps a store current. It is in the user's settings and not in the store, so that a store from someone else
/// cannot make Headroom call anywhere.
struct LiveSources {
    std::optional<Connection> connection{};
    /// Zero for only when asked.
    std::chrono::minutes syncEvery{};
    QString folder{};

    static LiveSources savedFor(const QString& storePath);
    void saveFor(const QString& storePath) const;
};

/// The group of the settings that belong to one store.
QString settingsGroupOf(const QString& storePath);

} // namespace headroom
