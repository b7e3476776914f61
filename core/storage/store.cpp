#include "core/storage/store.h"

#include "core/model/text.h"
#include "core/storage/database.h"
#include "core/storage/scratch_folder.h"

#include <QDeadlineTimer>
#include <QDir>
#include <QFileInfo>
#include <QStandardPaths>
#include <QThread>
#include <QUrl>

#include <QCryptographicHash>
#include <sqlite3.h>

#include <mutex>

namespace headroom {
namespace {

constexpr auto kLongestWaitToWrite = 30min;
constexpr int kBusyTimeoutMs = 10'000;
constexpr QFile::Permissions kOwnerOnly = QFile::ReadOwner | QFile::WriteOwner;

bool isBusy(const SQLite::Exception& failure) {
    return (failure.getErrorCode() & 0xFF) == SQLITE_BUSY;
}

/// Runs `sql` when the store is free. SQLite's own waiting cannot be cancelled, and skips a change of journal mode.
void runWhenFree(Database& database, const char* sql, const std::stop_token& stop,
                 const std::function<void()>& onWait) {
    database.connection().setBusyTimeout(100);
    const auto restore = qScopeGuard([&] { sqlite3_busy_timeout(database.connection().getHandle(), kBusyTimeoutMs); });
    for (const QDeadlineTimer deadline(kLongestWaitToWrite);; QThread::msleep(5)) {
        try {
            database.connection().exec(sql);
            return;
        } catch (const SQLite::Exception& failure) {
            if (!isBusy(failure) || deadline.hasExpired())
                throw;
        }
        throwIfStopped(stop);
        if (onWait)
            onWait();
    }
}

void rollBack(Store& store) {
    // After a full disk or an I/O error SQLite has rolled back already.
    if (sqlite3_get_autocommit(store.database().connection().getHandle()) == 0)
        store.database().connection().tryExec("ROLLBACK");
}

void createOwnerOnly(const QFileInfo& file) {
    QDir().mkpath(file.absolutePath());
    QFile created(file.absoluteFilePath());
    if (!created.open(QIODevice::WriteOnly | QIODevice::NewOnly, kOwnerOnly) && !created.exists())
        throw Error(Text::tr("It cannot be created: %1. Choose another place for it.").arg(created.errorString()));
}

std::string uriOf(const QFileInfo& file, bool readOnly) {
    // Opened plainly, a read-only store would get side files that are read-only too, and block later writing.
    const bool untouchable = readOnly && !QFileInfo::exists(file.canonicalFilePath() + "-wal");
    return QUrl::fromLocalFile(file.absoluteFilePath()).toEncoded().toStdString() + (untouchable ? "?immutable=1" : "");
}

std::unique_ptr<Database> connectTo(const std::string& uri, bool readOnly) {
    const int access = readOnly ? SQLite::OPEN_READONLY : SQLite::OPEN_READWRITE;
    auto database = std::make_unique<Database>(uri, access | SQLite::OPEN_URI | SQLite::OPEN_NOMUTEX);
    database->connection().setBusyTimeout(kBusyTimeoutMs);
    return database;
}

/// 0 for a blank file.
int formatOf(Database& database) {
    std::int64_t version = 0;
    database.forEachRow("SELECT application_id, user_version, (SELECT count(*) FROM sqlite_schema)"
                        " FROM pragma_application_id, pragma_user_version",
                        [&](Row& row) {
                            const std::int64_t application = row.integer();
                            version = row.integer();
                            const bool blank = application == 0 && version == 0 && row.integer() == 0;
                            if (!blank && (application != kApplicationId || version < 1))
                                throw Error(Text::tr("It is another program's database. Choose another file."));
                        });
    if (version > std::ssize(schemaSteps()))
        throw Error(Text::tr("It was written by a newer Headroom. Update Headroom, or choose another store."));
    return static_cast<int>(version);
}

/// Writes all of a store to a new file.
void copyInto(Database& database, const QString& path, const std::stop_token& stop) {
    createOwnerOnly(QFileInfo(path));
    const std::stop_callback interrupt(stop, [&] { sqlite3_interrupt(database.connection().getHandle()); });
    try {
        database.run("VACUUM INTO ?", path);
    } catch (const SQLite::Exception&) {
        throwIfStopped(stop);
        throw;
    }
}

} // namespace

bool Store::owns(const QString& path) const {
    const QString store = QFileInfo(path_).canonicalFilePath();
    const QString file = QFileInfo(path).canonicalFilePath();
    return !store.isEmpty() && (file == store || file == store + "-wal" || file == store + "-shm");
}

void Store::refuseToOverwrite(const QString& path) const {
    if (owns(path))
        throw Error(Text::tr("%1 is the store itself. Choose another name.").arg(QDir::toNativeSeparators(path)));
}

Store::Store(const QString& path, IfMissing ifMissing, const UpgradeHooks& hooks)
    : path_(QFileInfo(path).absoluteFilePath()) {
    // Counting allocations takes a lock for each. This has an effect only before SQLite's first use.
    [[maybe_unused]] static const int configured = sqlite3_config(SQLITE_CONFIG_MEMSTATUS, 0);
    try {
        const bool inMemory = ifMissing == IfMissing::ReadAsEmpty && !QFileInfo::exists(path_);
        if (!inMemory && !QFileInfo::exists(path_))
            createOwnerOnly(QFileInfo(path_));
        const QFileInfo file(path_);
        if (file.isDir())
            throw Error(Text::tr("It is a folder. Name a file, such as headroom.db."));
        readOnly_ = !inMemory && (!file.isWritable() || !file.permission(QFile::WriteOwner));
        database_ = connectTo(inMemory ? ":memory:" : uriOf(file, readOnly_), readOnly_);
        if (formatOf(*database_) < std::ssize(schemaSteps())) {
            if (readOnly_)
                switchToUpgradedCopy(hooks);
            else
                upgrade(hooks);
        }
        database_->connection().exec("PRAGMA synchronous = FULL; PRAGMA cache_size = -8192; PRAGMA trusted_schema = 1;"
                                     "PRAGMA journal_size_limit = 8388608; PRAGMA wal_autocheckpoint = 128");
    } catch (const std::exception& failure) {
        throwIfStopped(hooks.stop);
        throw Error(
            Text::tr("The store %1 cannot be opened. %2").arg(QDir::toNativeSeparators(path_), explain(failure)));
    }
}

Store::~Store() = default;

QString Store::defaultPath() {
    return QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation) + "/Headroom/headroom.db";
}

void Store::upgrade(const UpgradeHooks& hooks) {
    if (formatOf(*database_) == 0) {
        // SQLite takes a file of one byte for an empty database.
        if (QFileInfo(path_).size() == 1)
            throw SQLite::Exception("not a database", SQLITE_NOTADB);
        QFile::setPermissions(path_, kOwnerOnly);
        // The largest page: it halves the time that a big import spends in system calls.
        runWhenFree(*database_, "PRAGMA page_size = 65536; PRAGMA journal_mode = WAL", hooks.stop, {});
    }
    Transaction transaction(*this, hooks.stop, [&] {
        hooks.report(Text::tr("Waiting for another program that is writing to the store"), -1);
    });
    // The program that was waited for may have upgraded it.
    upgradeSchema(*database_, formatOf(*database_), hooks);
    transaction.commit();
}

void Store::switchToUpgradedCopy(const UpgradeHooks& hooks) {
    if (formatOf(*database_) == 0)
        throw SQLite::Exception("read-only", SQLITE_READONLY);
    static std::mutex mutex;
    static std::map<QString, std::weak_ptr<const ScratchFolder>> copies;
    const std::scoped_lock lock(mutex);
    const QString name = "upgraded.db";
    copy_ = copies[path_].lock();
    if (!copy_) {
        hooks.report(Text::tr("Copying the read-only store to upgrade it"), -1);
        copy_ = std::make_shared<const ScratchFolder>();
        copyInto(*database_, copy_->filePath(name), hooks.stop);
        const Store upgraded(copy_->filePath(name), IfMissing::Create, hooks);
        copies[path_] = copy_;
    }
    database_ = connectTo(uriOf(QFileInfo(copy_->filePath(name)), true), true);
}

std::int64_t Store::revision() {
    return database_->integer("PRAGMA data_version").value_or(0);
}

std::vector<Capacity> Store::capacities() {
    std::vector<Capacity> all;
    database_->forEachRow(
        "SELECT c.key, c.id, coalesce(custom_name, name, id), simulated, utc_offset_min, min(first_timepoint),"
        "  max(last_timepoint) + 1, sum(windows), sku, sized_at_ms,"
        "  (SELECT last_base_cu FROM day_landmarks WHERE capacity = c.key ORDER BY day DESC LIMIT 1)"
        " FROM capacity c LEFT JOIN day_landmarks d ON d.capacity = c.key"
        " GROUP BY c.key ORDER BY simulated, 3 COLLATE NOCASE, c.key",
        [&](Row& row) {
            Capacity& capacity = all.emplace_back();
            capacity.key = row.as<CapacityKey>();
            capacity.id = qstr(row.bytes());
            capacity.name = qstr(row.bytes());
            capacity.simulated = row.integer() != 0;
            if (const double offset = row.figure(); isKnown(offset))
                capacity.utcOffset = std::chrono::minutes(std::lround(offset));
            capacity.span.start = row.timepoint();
            capacity.span.end = row.timepoint();
            capacity.windows = row.integer();
            capacity.sku = qstr(row.bytes());
            const bool skuIsCurrent = timepointOf(instantAt(row.integer())) == capacity.span.last();
            capacity.baseCu = knownOr(row.figure(), 0);
            if (capacity.windows > 0 && !skuIsCurrent)
                capacity.sku = sizeName(capacity.baseCu, capacity.sku);
        });
    return all;
}

void Store::backUpTo(const QString& path, const std::stop_token& stop) {
    const QString shown = QDir::toNativeSeparators(path);
    if (QFileInfo::exists(path))
        throw Error(Text::tr("%1 exists already. Choose a new name for the backup.").arg(shown));
    // Made under another name, so that a backup which was cut short is never taken for a whole one.
    const ScratchFolder folder(QFileInfo(path).absolutePath());
    QFile partial(folder.filePath("backup.db"));
    copyInto(*database_, partial.fileName(), stop);
    SQLite::Database(partial.fileName().toStdString(), SQLite::OPEN_READWRITE).exec("PRAGMA journal_mode = WAL");
    if (!partial.rename(path))
        throw Error(Text::tr("%1 cannot be written: %2.").arg(shown, partial.errorString()));
}

Snapshot::Snapshot(Store& store) : store_(store) {
    store_.database().run("BEGIN");
}

Snapshot::~Snapshot() {
    rollBack(store_);
}

Transaction::Transaction(Store& store, const std::stop_token& stop, const std::function<void()>& onWait)
    : store_(store) {
    if (store.isReadOnly())
        throw SQLite::Exception("read-only", SQLITE_READONLY);
    runWhenFree(store.database(), "BEGIN IMMEDIATE", stop, onWait);
}

Transaction::~Transaction() {
    rollBack(store_);
}

void Transaction::commit() {
    store_.database().run("COMMIT");
}

QString settingsGroupOf(const QString& storePath) {
    return "places/" + QCryptographicHash::hash(storePath.toUtf8(), QCryptographicHash::Md5).toHex();
}

QString explain(const std::exception& failure) {
    const auto* sqlite = dynamic_cast<const SQLite::Exception*>(&failure);
    if (sqlite == nullptr)
        return messageOf(failure);
    switch (sqlite->getErrorCode() & 0xFF) {
    case SQLITE_FULL:
        return Text::tr("The disk is full. Free some space and try again; what was stored before is safe.");
    case SQLITE_IOERR:
        return Text::tr("The disk could not be read or written, and may be full. Check it and try again; what was "
                        "stored before is safe.");
    case SQLITE_READONLY:
        return Text::tr("The store is read-only. Make the file and its folder writable, or work on a copy.");
    case SQLITE_CANTOPEN:
        return Text::tr("The file or its folder is not open to you. Check the permissions, or choose another store.");
    case SQLITE_NOTADB:
        return Text::tr("It is not a Headroom store, or it is damaged. Choose another file, or restore a backup.");
    case SQLITE_CORRUPT:
        return Text::tr("The store is damaged. Restore a backup, or import your files again into a new store.");
    case SQLITE_BUSY: return Text::tr("Another program is holding the store. Try again when it has finished.");
    default: return Text::tr("The store failed: %1.").arg(messageOf(failure));
    }
}

} // namespace headroom
