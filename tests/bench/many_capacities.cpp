#include "tests/bench/many_capacities.h"

#include "core/simulation/simulator.h"
#include "tests/bench/generator.h"
#include "tests/support/direct_import.h"

#include <format>
#include <random>

namespace headroom::bench {
namespace {

constexpr std::size_t kItemsOfCapacity = 300;
constexpr std::size_t kWorkspacesOfCapacity = 9;
constexpr std::size_t kUsersOfTenant = 8000;
constexpr std::size_t kUsersOfCapacity = 2000;

/// Operations with a long tail of items and users.
class CapacityWork {
public:
    explicit CapacityWork(int capacity) : capacity_(static_cast<std::size_t>(capacity)), random_(capacity_) {}

    Operation next(Instant end) {
        const std::size_t item = capacity_ * kItemsOfCapacity + pick(kItemsOfCapacity);
        const std::size_t workspace = capacity_ * kWorkspacesOfCapacity + item % kWorkspacesOfCapacity;
        const bool isQuery = random_() % 4 != 0;
        Operation operation;
        operation.activity = {.workspaceId = idOf(workspace),
                              .workspace = "Team workspace " + std::to_string(workspace),
                              .itemId = idOf(item),
                              .item = "Sales and finance model " + std::to_string(item),
                              .itemKind = "Dataset",
                              .operationName = isQuery ? "Query" : "Scheduled refresh",
                              .workload = {},
                              .kind = isQuery ? UsageKind::Interactive : UsageKind::Background};
        operation.eventId = idOf(random_());
        operation.operationId = idOf(random_());
        operation.user =
            "first.last" + std::to_string((capacity_ * 80 + pick(kUsersOfCapacity)) % kUsersOfTenant) + "@example.com";
        operation.status = "Success";
        operation.startedAt = end - 2s;
        operation.durationMs = 2000;
        operation.delayMs = 0;
        operation.costCuMs = cost_(random_) * (isQuery ? 2e5 : 2e6);
        operation.smoothing = {timepointOf(end),
                               timepointOf(end) + (isQuery ? kShortestInteractiveSpan : kTimepointsPerDay)};
        return operation;
    }

private:
    static std::string idOf(std::uint64_t number) {
        return std::format("{:08x}-0000-4000-8000-{:012x}", static_cast<std::uint32_t>(number * 2654435761U),
                           number >> 16);
    }
    std::size_t pick(std::size_t count) {
        const double share = std::uniform_real_distribution<double>()(random_);
        return static_cast<std::size_t>(std::pow(static_cast<double>(count + 1), share)) - 1;
    }

    std::size_t capacity_;
    std::mt19937_64 random_;
    std::lognormal_distribution<double> cost_{0, 1};
};

} // namespace

std::string idOfCapacity(int place) {
    return place == 0 ? kCapacityId : std::to_string(place);
}

void addCapacities(const QString& path, int first, int end, int days) {
    std::vector<CapacityEvents> batches;
    simulate(scenarioOf(busyScenario(days, 1e6 / 365)), [&](CapacityEvents&& events, double) {
        events.operations.clear();
        for (WindowRecord& record : events.windows)
            record.breakdown.clear();
        batches.push_back(std::move(events));
    });
    Store store(path);
    for (int place = first; place < end; ++place) {
        test::importDirectly(store, [&](EventWriter& writer) {
            for (CapacityEvents events : batches) {
                events.capacity.id = idOfCapacity(place);
                events.capacity.name = "team-" + std::to_string(place);
                events.capacity.simulated = false;
                writer.add(EventBatch(std::move(events)));
            }
        });
    }
}

void addOperations(const QString& path, int first, int end, std::int64_t each) {
    Store store(path);
    const TimeRange span = store.capacities().front().span;
    for (int place = first; place < end; ++place) {
        test::importDirectly(store, [&](EventWriter& writer) {
            CapacityWork work(place);
            EventBatch batch;
            batch.capacity.id = idOfCapacity(place);
            for (std::int64_t number = 0; number < each; ++number)
                batch.operations.add(work.next(span.start + Milliseconds(span.length()) * number / each));
            writer.add(std::move(batch));
        });
    }
}

} // namespace headroom::bench
