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
    /// The id or domain of the Microsoft Entra tenant. Without it, the one that the Azure CLI last signed in to.
    QString tenant{};

    /// Scheme, host and port. Throws unless it is HTTPS, or HTTP to this computer.
    QUrl origin() const;
    /// Throws if anything is missing or at odds.
    void check() const;
    QStringList tablesToRead() const {
        return tables.isEmpty() ? QStringList{"CapacitySummary", "CapacityState"} : tables;
    }
};

bool isLoopback(const QUrl& url);
/// Whether what is sent there is encrypted, or stays on this computer.
bool isSafeForSecrets(const QUrl& url);

} // namespace headroom
