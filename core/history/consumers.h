#pragma once

#include "core/history/history.h"

namespace headroom {

enum class Dimension : std::uint8_t { Workload, Workspace, Item, Operation, User };

/// Something that uses a capacity.
struct Consumer {
    Dimension by = Dimension::Workload;
    /// A workload's code, or a name; empty where the source gives none.
    std::string name{};
    /// Of an item, since item names repeat across workspaces.
    std::string workspace{};

    static Consumer of(Dimension by, const Activity& activity, const std::string& user);
    /// As people read it.
    QString title() const;
    auto operator<=>(const Consumer&) const = default;
};

struct Ranking {
    struct Entry {
        Consumer consumer;
        double cuMs = 0;
    };

    /// Largest first.
    std::vector<Entry> entries;
    /// What the windows used that no entry explains.
    double restCuMs = 0;
    /// The entries and the rest.
    double totalCuMs = 0;
};

/// The billable smoothed load that fell in a range. Whole days come from stored sums.
Ranking rankConsumers(const History& history, TimeRange range, Dimension by, const std::stop_token& stop = {});

/// A consumer's billable load in each of `parts`, which are in time order and do not overlap.
std::vector<double> loadCuMsOf(const History& history, const Consumer& consumer, std::span<const TimeRange> parts,
                               const std::stop_token& stop);

/// What an operation puts into a range. A pause ends its smoothing, and the rest counts only while spikes are shown.
double loadCuMsIn(const History& history, const Charge& charge, TimeRange range);

} // namespace headroom
