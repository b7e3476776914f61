#pragma once

#include "core/model/operation.h"
#include "core/simulation/protections.h"

#include <QByteArray>
#include <QJsonObject>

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

struct Scenario {
    QString name;
    /// What it is about, for its reader.
    QString notes;
    QString sku;
    double baseCu = 0;
    Instant start;
    Milliseconds duration{};
    std::uint64_t seed = 1;
    Rules rules;
    std::vector<Job> jobs;
    std::vector<Traffic> traffic;
    /// In time order.
    std::vector<Action> actions;

    TimeRange period() const { return {timepointOf(start), std::chrono::ceil<Timepoints>(start + duration)}; }
};

/// A scenario file's JSON, not checked yet. Throws if it is not a JSON object.
QJsonObject scenarioJsonOf(const QByteArray& contents);
QJsonObject loadScenarioJson(const QString& path);

/// Throws a ScenarioError that names the key at fault.
Scenario scenarioOf(const QJsonObject& json);
Scenario loadScenario(const QString& path);

} // namespace headroom
