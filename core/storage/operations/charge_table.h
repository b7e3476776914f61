#pragma once

#include "core/storage/operations/blocks.h"

#include <algorithm>
#include <functional>

namespace headroom {

/// Some of the names of one kind.
struct WantedNames {
    NameKind kind = NameKind::Item;
    /// In ascending order.
    std::vector<NameNumber> numbers{};

    bool hasAnyIn(NameNumber first, NameNumber last) const {
        const auto found = std::ranges::lower_bound(numbers, first);
        return found != numbers.end() && *found <= last;
    }
    bool has(NameNumber name) const { return hasAnyIn(name, name); }
};

/// Reads the operations that load one capacity, hour by hour but in no order within an hour. `starts` is a range of
/// smoothing starts.
class ChargeTable {
public:
    using Visitor = std::function<void(const Charge&)>;
    using FullVisitor = std::function<void(const FullCharge&)>;

    ChargeTable(Database& database, CapacityKey capacity) : database_(database), keys_{capacity} {}

    void forEach(TimeRange starts, const Visitor& visit) const;
    void forEachInFull(TimeRange starts, const FullVisitor& visit) const;
    void forEachOf(const WantedNames& wanted, TimeRange starts, const Visitor& visit) const;
    void forEachInFullOf(const WantedNames& wanted, TimeRange starts,
                         const std::function<void(const FullCharge&, std::string_view operationId)>& visit) const;
    /// With the number of each one's activation.
    void forEachWithActivation(TimeRange starts, const std::function<void(const Charge&, NameNumber)>& visit) const;

    /// The operations that are billed on demand instead, with the number of each one's category.
    void forEachOnDemand(TimeRange starts, const std::function<void(const Charge&, NameNumber)>& visit) const;
    /// From the first of those to the last.
    TimeRange onDemandStarts() const;
    /// The first smoothing start of an operation that cost anything, and so shows that the capacity ran.
    std::optional<Timepoint> firstCostIn(TimeRange starts) const;

private:
    /// `sql` gives each block's key, the number of a name, and its charges. `visit` gets each charge with that number.
    template <class Visit>
    void scan(std::string_view sql, TimeRange starts, Visit visit) const;
    /// `visit` gets the key, the base CU and the charges of each block that may have a wanted name.
    template <class Visit>
    void scanBlocksOf(const WantedNames& wanted, TimeRange starts, Visit visit) const;

    Database& database_;
    BlockKeys keys_;
};

/// The smoothing starts of the operations that can reach into a range.
constexpr TimeRange startsReaching(TimeRange range) {
    return {range.start - kTimepointsPerDay, range.end};
}

} // namespace headroom
