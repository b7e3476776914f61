#include "core/storage/store_file.h"

#include "core/platform/files.h"
#include "core/storage/database.h"
#include "core/storage/scratch_folder.h"
#include "core/storage/store.h"

#include <QUrl>

namespace headroom {
namespace {

std::unique_ptr<Database> connectTo(const std::string& uri, int access, std::unique_ptr<const ShareClaim> claim = {}) {
    // Counting allocations takes a lock for each. This has an effect only before SQLite's first use.
    [[maybe_unused]] static const int configured = sqlite3_config(SQLITE_CONFIG_MEMSTATUS, 0);
    auto database = std::make_unique<Database>(uri, access | SQLite::OPEN_URI | SQLite::OPEN_NOMUTEX, std::move(claim));
    database->connection().setBusyTimeout(kBusyTimeoutMs);
    return database;
}

/// SQLite takes no host in a URI, so the server of a UNC path stays in the path.
std::string uriOf(const QString& absolutePath) {
    const QString path = absolutePath.startsWith('/') ? absolutePath : '/' + absolutePath;
    return "file://" + QUrl::toPercentEncoding(path, "/:").toStdString();
}

/// Runs long statements so that a request to stop ends them with Cancelled.
void runStoppably(Database& database, const std::stop_token& stop, const std::function<void()>& run) {
    throwIfStopped(stop);
    const std::stop_callback interrupt(stop, [&] { sqlite3_interrupt(database.connection().getHandle()); });
    try {
        run();
    } catch (const SQLite::Exception&) {
        throwIfStopped(stop);
        throw;
    }
}

void writeBackup(Database& database, const QString& path, const std::stop_token& stop) {
    // Made under another name, so that a backup which was cut short is never taken for a whole one.
    const ScratchFolder folder(QFileInfo(path).absolutePath());
    QFile partial(folder.filePath("backup.db"));
    copyInto(database, partial.fileName(), stop);
    connectToFile(partial.fileName(), false)->connection().exec("PRAGMA journal_mode = WAL");
    if (!partial.rename(path))
        throw Error(Text::tr("%1 cannot be written: %2.").arg(QDir::toNativeSeparators(path), reasonOf(partial)));
}

} // namespace

bool isOlderStore(const QString& path) {
    try {
        const int format = QFileInfo(path).isFile() ? formatOf(*connectToFile(path, !isWritable(path))) : 0;
        return format > 0 && format < std::ssize(schemaSteps());
    } catch (const std::exception&) {
        return false; // Opening it will say what is wrong.
    }
}

void backUpStore(const QString& storePath, const QString& backupPath, const std::stop_token& stop) {
    if (!QFileInfo(storePath).isFile())
        throw Error(Text::tr("There is no store at %1.").arg(QDir::toNativeSeparators(storePath)));
    if (QFileInfo::exists(backupPath))
        throw Error(
            Text::tr("%1 exists already. Choose a new name for the backup.").arg(QDir::toNativeSeparators(backupPath)));
    try {
        const auto database = connectToFile(storePath, !isWritable(storePath));
        formatOf(*database);
        requireIntact(*database, stop);
        writeBackup(*database, backupPath, stop);
    } catch (const std::exception& failure) {
        throwIfStopped(stop);
        throw Error(
            Text::tr("The store %1 was not backed up. %2").arg(QDir::toNativeSeparators(storePath), explain(failure)));
    }
}

std::unique_ptr<Database> connectToFile(const QString& path, bool readOnly) {
    const QFileInfo file(path);
    const QString target = file.canonicalFilePath();
    const std::string uri = uriOf(file.absoluteFilePath());
    if (!readOnly)
        return connectTo(uri, SQLite::OPEN_READWRITE,
                         isOnNetworkShare(target) ? std::make_unique<const ShareClaim>(target) : nullptr);
    if (isOnNetworkShare(target))
        ShareClaim::requireNoneElsewhere(target);
    // Opened plainly, a read-only store would get side files that are read-only too, and block later writing.
    const bool hasSideFile = QFileInfo::exists(target + "-wal") || QFileInfo::exists(target + "-journal");
    return connectTo(hasSideFile ? uri : uri + "?immutable=1", SQLite::OPEN_READONLY);
}

std::unique_ptr<Database> connectToMemory() {
    return connectTo(":memory:", SQLite::OPEN_READWRITE);
}

int formatOf(Database& database) {
    std::int64_t format = 0;
    database.forEachRow("SELECT application_id, user_version, (SELECT count(*) FROM sqlite_schema)"
                        " FROM pragma_application_id, pragma_user_version",
                        [&](Row& row) {
                            const std::int64_t application = row.integer();
                            format = row.integer();
                            const bool blank = application == 0 && format == 0 && row.integer() == 0;
                            if (!blank && (application != kApplicationId || format < 1))
                                throw Error(Text::tr("It is another program's database. Choose another file."));
                        });
    if (format > std::ssize(schemaSteps()))
        throw Error(Text::tr("It was written by a newer Headroom. Update Headroom, or choose another store."));
    return static_cast<int>(format);
}

void requireIntact(Database& database, const std::stop_token& stop) {
    runStoppably(database, stop, [&] {
        database.forEachRow("PRAGMA integrity_check(1)", [](Row& row) {
            if (row.bytes() != "ok")
                throw SQLite::Exception("damaged", SQLITE_CORRUPT);
        });
    });
}

void copyInto(Database& database, const QString& path, const std::stop_token& stop) {
    createPrivateFile(path);
    runStoppably(database, stop, [&] { database.run("VACUUM INTO ?", path); });
}

} // namespace headroom
