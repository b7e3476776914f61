#pragma once

#include "core/simulation/engine.h"
#include "core/simulation/scenario.h"

#include <functional>
#include <queue>
#include <random>

namespace headroom {

/// A scenario's jobs and traffic as one sequence in time order, made as it is read. The scenario must outlive it.
///
/// A seed gives the same sequence on every platform: std::mt19937_64 is fully specified, and the standard
/// distributions and logarithm, which are not, are avoided. Each job and traffic has its own generator.
class Arrivals {
public:
    /// Opens a lane in `ledger` for each workload.
    Arrivals(const Scenario& scenario, Ledger& ledger);

    /// The next arrival, if it comes before `end`.
    std::optional<Work> takeBefore(Instant end);

private:
    struct Stream {
        const OperationTemplate* operation = nullptr;
        const Job* job = nullptr;
        const Traffic* traffic = nullptr;
        Ledger::Lane lane{};
        std::mt19937_64 random;
        std::int64_t taken = 0;
        double elapsedMs = 0;
    };
    using Due = std::pair<Instant, std::size_t>;

    void schedule(std::size_t index);

    const Scenario& scenario_;
    std::vector<Stream> streams_;
    std::priority_queue<Due, std::vector<Due>, std::greater<>> due_;
};

} // namespace headroom
