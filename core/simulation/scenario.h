#pragma once

#include "core/model/operation.h"

#include <QByteArray>

#include <bitset>
#include <optional>
#include <vector>

namespace headroom {

/// Days of the week in UTC, Monday first.
using Weekdays = std::bitset<7>;

/// What each operation of a job or of traffic looks like.
struct OperationTemplate {
    Activity activity;
    /// Each operation is given to one of these at random.
    std::vector<std::string> users;
    double costCuMs = 0;
    /// Each cost is drawn evenly from this share below to this share above `costCuMs`.
    double spread = 0;
    Milliseconds runs{};
    std::optional<Timepoints> smoothing;
    Weekdays days = Weekdays().set();
};

struct Job {
    OperationTemplate operation;
    Milliseconds at{};
    Milliseconds every{};
    /// How often the job falls due before the scenario ends.
    std::int64_t count = 1;
};

/// Interactive operations that arrive at random.
struct Traffic {
    OperationTemplate operation;
    double perHour = 0;
    /// Times of day in UTC. The hours run over midnight when `until` comes first.
    Milliseconds from{};
    Milliseconds until = 24h;
};

struct Action {
    enum class Kind : std::uint8_t { Resize, Pause, Resume };

    Milliseconds at{};
    Kind kind = Kind::Resize;
    QString sku;
    double baseCu = 0;
};

struct SurgeProtection {
    double rejectPct = 0;
    double recoverPct = 0;
};

struct Scenario {
    QString name;
    QString sku;
    double baseCu = 0;
    Instant start;
    Milliseconds duration{};
    std::uint64_t seed = 1;
    bool throttling = true;
    std::vector<Job> jobs;
    std::vector<Traffic> traffic;
    /// In time order.
    std::vector<Action> actions;
    std::optional<SurgeProtection> surgeProtection;
    std::optional<double> paidOverageLimitCuMs;
};

/// Reads a scenario file's contents. Throws an Error that names the key at fault.
Scenario parseScenario(const QByteArray& contents);
Scenario loadScenario(const QString& path);

} // namespace headroom
