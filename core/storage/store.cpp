#include "core/storage/store.h"

#include "core/model/text.h"
#include "core/platform/files.h"
#include "core/storage/billing_tables.h"
#include "core/storage/database.h"
#include "core/storage/scratch_folder.h"
#include "core/storage/store_file.h"

#include <QDeadlineTimer>
#include <QDir>
#include <QFileInfo>
#include <QStandardPaths>
#include <QThread>

#include <sqlite3.h>

#include <mutex>

namespace headroom {
namespace {

constexpr auto kLongestWaitToWrite = 30min;

/// SQLite waits this long at a time, and then a request to stop is looked at.
constexpr int kBusySliceMs = 100;
constexpr unsigned long kPauseBetweenTriesMs = 5;
constexpr const char* kUseLog = "PRAGMA journal_mode = WAL";

/// Without the detail of an extended code.
int primaryCodeOf(const SQLite::Exception& failure) {
    constexpr int kPrimaryCodeMask = 0xFF;
    return failure.getErrorCode() & kPrimaryCodeMask;
}

/// Runs `sql` when the store is free. SQLite's own waiting cannot be cancelled, and skips a change of journal mode.
void runWhenFree(Database& database, const char* sql, const std::stop_token& stop,
                 const std::function<void()>& onWait) {
    database.connection().setBusyTimeout(kBusySliceMs);
    const auto restore = qScopeGuard([&] { sqlite3_busy_timeout(database.connection().getHandle(), kBusyTimeoutMs); });
    const QDeadlineTimer deadline(kLongestWaitToWrite);
    while (true) {
        try {
            database.connection().exec(sql);
            return;
        } catch (const SQLite::Exception& failure) {
            if (primaryCodeOf(failure) != SQLITE_BUSY || deadline.hasExpired())
                throw;
        }
        throwIfStopped(stop);
        if (onWait)
            onWait();
        QThread::msleep(kPauseBetweenTriesMs);
    }
}

void announceWaiting(const WorkHooks& hooks) {
    hooks.announce(Text::tr("Waiting for another program that is writing to the store"), kUnknownShare);
}

void rollBack(Store& store) {
    // After a full disk or an I/O error SQLite has rolled back already.
    if (sqlite3_get_autocommit(store.database().connection().getHandle()) == 0)
        store.database().connection().tryExec("ROLLBACK");
}

void setUpConnection(Database& database) {
    database.connection().exec("PRAGMA synchronous = FULL; PRAGMA cache_size = -8192; PRAGMA trusted_schema = 1;"
                               "PRAGMA journal_size_limit = 8388608; PRAGMA wal_autocheckpoint = 128");
}

} // namespace

bool Store::owns(const QString& path) const {
    const QString store = QFileInfo(path_).canonicalFilePath();
    const auto isThisPart = [&](const char* suffix) { return isSameFile(store + suffix, path); };
    return !store.isEmpty() && std::ranges::any_of(std::array{"", "-wal", "-shm", "-journal"}, isThisPart);
}

void Store::refuseToOverwrite(const QString& path) const {
    if (owns(path))
        throw Error(Text::tr("%1 is the store itself. Choose another name.").arg(QDir::toNativeSeparators(path)));
}

// NOLINTNEXTLINE(misc-no-recursion): the copy of a read-only store is writable, so it is never copied in turn
Store::Store(const QString& path, IfMissing ifMissing, const WorkHooks& hooks)
    : path_(QFileInfo(path).absoluteFilePath()) {
    try {
        const bool inMemory = ifMissing == IfMissing::ReadAsEmpty && !QFileInfo::exists(path_);
        if (!inMemory && !QFileInfo::exists(path_)) {
            QDir().mkpath(QFileInfo(path_).absolutePath());
            createPrivateFile(path_);
        }
        if (QFileInfo(path_).isDir())
            throw Error(Text::tr("It is a folder. Name a file, such as headroom.db."));
        readOnly_ = !inMemory && !isWritable(path_);
        database_ = inMemory ? connectToMemory() : connectToFile(path_, readOnly_);
        const auto onWait = [&] { announceWaiting(hooks); };
        runWhenFree(*database_, "PRAGMA schema_version", hooks.stop, onWait);
        const bool isCurrent = formatOf(*database_) == std::ssize(schemaSteps());
        setUpConnection(*database_);
        if (isCurrent && !readOnly_)
            runWhenFree(*database_, kUseLog, hooks.stop, onWait); // A first load may have been killed.
        if (isCurrent)
            return;
        if (readOnly_)
            switchToUpgradedCopy(hooks);
        else
            upgrade(hooks);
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

void Store::upgrade(const WorkHooks& hooks) {
    if (formatOf(*database_) == 0) {
        // SQLite takes a file of one byte for an empty database.
        if (QFileInfo(path_).size() == 1)
            throw SQLite::Exception("not a database", SQLITE_NOTADB);
        makePrivate(path_);
        // The largest page: it halves the time that a big import spends in system calls.
        runWhenFree(*database_, "PRAGMA page_size = 65536; PRAGMA journal_mode = WAL", hooks.stop, {});
        setUpConnection(*database_); // SQLite keeps the cache's limit in pages, which have just grown.
    } else {
        hooks.announce(Text::tr("Checking the store before it is upgraded"), kUnknownShare);
        requireIntact(*database_, hooks.stop);
    }
    Transaction transaction(*this, hooks.stop, [&] { announceWaiting(hooks); });
    // The program that was waited for may have upgraded it.
    upgradeSchema(*database_, formatOf(*database_), hooks);
    transaction.commit();
}

// NOLINTNEXTLINE(misc-no-recursion)
void Store::switchToUpgradedCopy(const WorkHooks& hooks) {
    if (formatOf(*database_) == 0)
        throw SQLite::Exception("read-only", SQLITE_READONLY);
    static std::mutex mutex;
    static std::map<QString, std::weak_ptr<const ScratchFolder>> copies;
    const std::scoped_lock lock(mutex);
    const QString name = "upgraded.db";
    copy_ = copies[path_].lock();
    if (!copy_) {
        hooks.announce(Text::tr("Copying the read-only store to upgrade it"), kUnknownShare);
        copy_ = std::make_shared<const ScratchFolder>();
        copyInto(*database_, copy_->filePath(name), hooks.stop);
        const Store upgraded(copy_->filePath(name), IfMissing::Create, hooks);
        copies[path_] = copy_;
    }
    database_ = connectToFile(copy_->filePath(name), true);
    setUpConnection(*database_);
}

std::int64_t Store::revision() {
    return database_->integer("PRAGMA data_version").value_or(0);
}

std::vector<Capacity> Store::capacities() {
    std::vector<Capacity> all;
    database_->forEachRow(
        "SELECT key, revision, id, coalesce(custom_name, name, id) AS shown_name, simulated, utc_offset_min,"
        "  first_timepoint, end_timepoint, windows, sku, sized_at_ms, last_base_cu, start_of_totals, end_of_totals,"
        "  region"
        " FROM capacity ORDER BY simulated, shown_name COLLATE NOCASE, key",
        [&](Row& row) {
            Capacity& capacity = all.emplace_back();
            capacity.key = row.as<CapacityKey>();
            capacity.revision = row.integer();
            capacity.id = qstr(row.bytes());
            capacity.name = qstr(row.bytes());
            capacity.simulated = row.integer() != 0;
            if (const double offset = row.figure(); isKnown(offset))
                capacity.utcOffset = std::chrono::minutes(std::lround(offset));
            capacity.span = row.timeRange();
            capacity.windows = row.integer();
            capacity.sku = qstr(row.bytes());
            const bool skuIsCurrent = timepointOf(instantAt(row.integer())) == capacity.span.last();
            capacity.baseCu = knownOr(row.figure(), 0);
            capacity.totalsSpan = row.timeRange();
            capacity.region = qstr(row.bytes());
            if (capacity.windows > 0 && !skuIsCurrent)
                capacity.sku = sizeName(capacity.baseCu, capacity.sku);
            BillingTables(*database_).addTermsTo(capacity);
        });
    return all;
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

FirstLoad::FirstLoad(Store& store) : store_(store) {
    // SQLite refuses this at once if the store is open elsewhere.
    if (!store.isReadOnly() && store.capacities().empty())
        store.database().connection().tryExec("PRAGMA journal_mode = TRUNCATE");
}

FirstLoad::~FirstLoad() {
    store_.database().connection().tryExec(kUseLog); // If this fails, the next to open the store does it.
}

QString explain(const std::exception& failure) {
    const auto* sqlite = dynamic_cast<const SQLite::Exception*>(&failure);
    if (sqlite == nullptr)
        return messageOf(failure);
    switch (primaryCodeOf(*sqlite)) {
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
