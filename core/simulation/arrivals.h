#pragma once

#include "core/simulation/scenario.h"

#include <functional>
#include <queue>
#include <random>

namespace headroom {

/// An operation that asks to start.
struct Arrival {
    Instant at;
    const OperationTemplate* operation = nullptr;
    /// Its job's or traffic's place among Arrivals::templates().
    std::size_t stream = 0;
    double costCuMs = 0;
    const std::string* user = nullptr;
};

/// A scenario's jobs and traffic as one sequence in time order, made as it is read. The scenario must outlive it.
///
/// A seed gives the same sequence on every platform: std::mt19937_64 is fully specified, and the standard
/// distributions and logarithm, which are not, are avoided. Each job and traffic has its own generator.
class Arrivals {
public:
    explicit Arrivals(const Scenario& scenario);

    std::vector<const OperationTemplate*> templates() const;
    /// The next arrival, if it comes before `end`.
    std::optional<Arrival> takeBefore(Instant end);

private:
    struct Stream {
        const OperationTemplate* operation = nullptr;
        const Job* job = nullptr;
        const Traffic* traffic = nullptr;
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
