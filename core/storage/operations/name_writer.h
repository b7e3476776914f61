#pragma once

#include "core/storage/operations/operation_row.h"

#include <QHash>

#include <map>

namespace headroom {

/// A name with its hash, which another thread can work out.
struct HashedName {
    std::string_view text;
    std::size_t hash = 0;

    static HashedName of(std::string_view text) { return {text, qHash(QByteArrayView(text), QHashSeed::globalSeed())}; }
    bool operator==(const HashedName& other) const { return hash == other.hash && text == other.text; }
    friend std::size_t qHash(const HashedName& name, std::size_t /*seed*/) { return name.hash; }
};

/// Numbers one capacity's names, and counts their uses, so that a name goes with the last row that has it.
class NameWriter : public OperationNames {
public:
    NameWriter(Database& database, CapacityKey capacity);

    NameNumber numberOf(NameKind kind, HashedName name);
    /// `change` is 1 for a row that is stored, and -1 for one that is taken out.
    void countUses(const OperationRow& row, int change);
    void countUse(NameKind kind, NameNumber number, int change, bool isCounted);
    void save();

private:
    struct Index {
        QHash<HashedName, NameNumber> numbers;
        /// Numbers whose names have gone, the lowest last.
        std::vector<NameNumber> free;
        std::vector<NameUses> storedUses;
    };

    Index& indexOf(NameKind kind) { return indexes_[static_cast<std::size_t>(kind)]; }
    void save(NameKind kind);

    Database& database_;
    CapacityKey capacity_;
    std::array<Index, kNameKinds.size()> indexes_;
};

/// Each capacity's names, read when they are first wanted. Nothing else may change the stored names meanwhile.
class NameWriters {
public:
    explicit NameWriters(Database& database) : database_(database) {}

    NameWriter& of(CapacityKey capacity) { return writers_.try_emplace(capacity, database_, capacity).first->second; }
    void forget() { writers_.clear(); }

private:
    Database& database_;
    std::map<CapacityKey, NameWriter> writers_;
};

} // namespace headroom
