#pragma once

#include "core/model/capacity.h"
#include "core/model/error.h"
#include "core/storage/schema.h"

#include <functional>
#include <memory>
#include <vector>

namespace headroom {

class Database;
class ScratchFolder;

/// One connection to a store file. A thread needs its own; any number of threads and programs may share the file.
class Store {
public:
    enum class IfMissing : std::uint8_t { Create, ReadAsEmpty };

    /// Upgrades a store of an older format; a read-only one is read through an upgraded temporary copy. Throws, leaving
    /// the file untouched, if it is damaged, not a store, or from a newer Headroom.
    explicit Store(const QString& path, IfMissing ifMissing = IfMissing::Create, const WorkHooks& hooks = {});
    ~Store();
    Store(const Store&) = delete;
    Store& operator=(const Store&) = delete;

    /// In the user's data folder.
    static QString defaultPath();

    const QString& path() const { return path_; }
    bool isReadOnly() const { return readOnly_; }
    /// Whether a path leads to the store's file or one of its side files.
    bool owns(const QString& path) const;
    /// Throws if writing to a path would destroy the store.
    void refuseToOverwrite(const QString& path) const;
    Database& database() { return *database_; }
    /// Changes whenever another connection has written to the store.
    std::int64_t revision();
    /// Recorded capacities first, each group by name.
    std::vector<Capacity> capacities();

private:
    void upgrade(const WorkHooks& hooks);
    void switchToUpgradedCopy(const WorkHooks& hooks);

    QString path_;
    bool readOnly_ = false;
    /// Holds the upgraded copy of a read-only store, which this program's connections to it share.
    std::shared_ptr<const ScratchFolder> copy_;
    std::unique_ptr<Database> database_;
};

/// While it lives, the store's reads all see one state, whatever others write.
class Snapshot {
public:
    explicit Snapshot(Store& store);
    ~Snapshot();
    Snapshot(const Snapshot&) = delete;
    Snapshot& operator=(const Snapshot&) = delete;

private:
    Store& store_;
};

/// Makes a change whole or, unless it is committed, not at all.
class Transaction {
public:
    /// Waits its turn while another program writes, calling `onWait` meanwhile.
    explicit Transaction(Store& store, const std::stop_token& stop = {}, const std::function<void()>& onWait = {});
    ~Transaction();
    Transaction(const Transaction&) = delete;
    Transaction& operator=(const Transaction&) = delete;

    void commit();

private:
    Store& store_;
};

/// While it lives, an empty store that no other program has open is written directly, where SQLite's log would write
/// everything twice. Transactions stay whole, and programs that open the store meanwhile wait.
class FirstLoad {
public:
    explicit FirstLoad(Store& store);
    ~FirstLoad();
    FirstLoad(const FirstLoad&) = delete;
    FirstLoad& operator=(const FirstLoad&) = delete;

private:
    Store& store_;
};

/// Any failure as a message for the admin. For one of the store's, it says what to do.
QString explain(const std::exception& failure);

} // namespace headroom
