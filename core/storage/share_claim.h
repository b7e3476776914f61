#pragma once

#include <QLockFile>
#include <QSysInfo>

namespace headroom {

/// Keeps a store on a network share to one computer at a time. SQLite's log is coordinated through shared memory, so
/// two computers would damage it. Any number of connections on one computer may each hold a claim.
class ShareClaim {
public:
    /// Throws if another computer holds one. That of a program which has died does not count.
    explicit ShareClaim(const QString& storePath, const QString& computer = QSysInfo::machineHostName());

    /// For a reader, which may be unable to leave a claim, and could read wrong figures beside a writer elsewhere.
    static void requireNoneElsewhere(const QString& storePath, const QString& computer = QSysInfo::machineHostName());

private:
    QLockFile lock_;
};

} // namespace headroom
