#include "core/storage/operations/daily_sums.h"

#include "core/model/error.h"
#include "core/storage/database.h"
#include "core/storage/operations/charge_table.h"

namespace headroom {
namespace {

/// Every UTC offset is a multiple of it.
constexpr Timepoints kQuarterHour{30};

/// As it is stored for each day.
struct NamedActivation {
    NameNumber name = kNoName;
    Activation activation;
};

/// Joins the parts of each activation.
class ActivationList {
public:
    void add(NameNumber name, Activation part) {
        Activation& whole = byName_.try_emplace(name, part).first->second;
        whole.firstCharged = std::min(whole.firstCharged, part.firstCharged);
        whole.lastCharged = std::max(whole.lastCharged, part.lastCharged);
    }
    std::vector<NamedActivation> all() const {
        std::vector<NamedActivation> list;
        list.reserve(byName_.size());
        for (const auto& [name, activation] : byName_)
            list.push_back({.name = name, .activation = activation});
        return list;
    }

private:
    std::map<NameNumber, Activation> byName_;
};

class CostSums {
public:
    void add(NameNumber name, const Charge& charge) {
        if (name >= byName_.size())
            byName_.resize(std::size_t{name} + 1);
        CostSum& sum = byName_[name];
        sum.name = name;
        sum.lastStart = std::max(sum.lastStart, charge.smoothing.start);
        sum.billableCuMs += isBillable(charge.kind) ? charge.costCuMs : 0;
    }
    std::vector<CostSum> take() {
        std::erase_if(byName_, [](const CostSum& sum) { return sum.name == kNoName; });
        return std::move(byName_);
    }

private:
    std::vector<CostSum> byName_;
};

} // namespace

std::int64_t DailySums::keyOf(NameKind kind, Day day) const {
    return nameKeyOf(capacity_, kind, static_cast<NameNumber>(day.time_since_epoch().count()));
}

std::vector<OperationDay> DailySums::days(TimeRange range) const {
    std::vector<OperationDay> found;
    database_.forEachRow(
        "SELECT day, first_start, end_of_starts, smoothed_until FROM operation_day"
        " WHERE capacity = ? AND day BETWEEN ? AND ? ORDER BY day",
        [&](Row& row) {
            found.push_back({.day = row.day(), .starts = row.timeRange(), .smoothedUntil = row.timepoint()});
        },
        capacity_, dayOf(range.start), dayOf(range.last()));
    return found;
}

std::vector<CostSum> DailySums::sums(NameKind kind, Day day) const {
    std::vector<CostSum> found;
    database_.forEachRow(
        "SELECT sums FROM operation_sums WHERE key = ?", [&](Row& row) { row.appendBlobTo(found); }, keyOf(kind, day));
    return found;
}

double DailySums::costCuMs(TimeRange starts) const {
    double cuMs = 0;
    database_.forEachRow(
        "SELECT day, quarter_hour_costs FROM operation_day WHERE capacity = ? AND day BETWEEN ? AND ?",
        [&](Row& row) {
            Timepoint quarter = timepointOf(row.day());
            std::vector<double> costsCuMs;
            row.appendBlobTo(costsCuMs);
            for (const double ofQuarterCuMs : costsCuMs) {
                cuMs += starts.contains(quarter) ? ofQuarterCuMs : 0;
                quarter += kQuarterHour;
            }
        },
        capacity_, dayOf(starts.start), dayOf(starts.last()));
    return cuMs;
}

std::vector<Activation> DailySums::activations() const {
    std::vector<NamedActivation> parts;
    database_.forEachRow(
        "SELECT activations FROM operation_day WHERE capacity = ?", [&](Row& row) { row.appendBlobTo(parts); },
        capacity_);
    ActivationList joined;
    for (const NamedActivation& part : parts)
        joined.add(part.name, part.activation);
    std::vector<Activation> found;
    std::ranges::transform(joined.all(), std::back_inserter(found), &NamedActivation::activation);
    std::ranges::sort(found, {}, [](const Activation& one) { return std::pair(one.firstCharged, one.lastCharged); });
    return found;
}

void DailySums::refresh(const std::set<Day>& days, const std::stop_token& stop) const {
    for (const Day day : days) {
        throwIfStopped(stop);
        refresh(day);
    }
}

void DailySums::refresh(Day day) const {
    std::array<CostSums, kConsumerNameKinds.size()> sums;
    std::array<double, kTimepointsPerDay / kQuarterHour> quarterCostsCuMs{};
    ActivationList activations;
    TimeRange starts;
    Timepoint smoothedUntil;
    const auto add = [&](const Charge& charge, NameNumber activation) {
        const Timepoint start = charge.smoothing.start;
        starts = starts.joined(TimeRange::of(start));
        smoothedUntil = std::max(smoothedUntil, charge.smoothing.end);
        quarterCostsCuMs[(start - day) / kQuarterHour] += charge.costCuMs;
        if (activation != kNoName)
            activations.add(activation, {.firstCharged = start, .lastCharged = start});
        for (std::size_t place = 0; place < sums.size(); ++place)
            sums[place].add(charge.nameOf(kConsumerNameKinds[place]), charge);
    };
    ChargeTable(database_, capacity_).forEachWithActivation(TimeRange::of(day), add);
    remove(TimeRange::of(day));
    if (starts.empty())
        return;
    database_.run("INSERT INTO operation_day VALUES (?, ?, ?, ?, ?, ?, ?)", capacity_, day, starts.start, starts.end,
                  smoothedUntil, Blob::of(activations.all()), Blob::of(quarterCostsCuMs));
    for (std::size_t place = 0; place < sums.size(); ++place)
        database_.run("INSERT INTO operation_sums VALUES (?, ?)", keyOf(kConsumerNameKinds[place], day),
                      Blob::of(sums[place].take()));
}

void DailySums::remove(TimeRange days) const {
    const Day first = dayOf(days.start);
    const Day last = dayOf(days.last());
    database_.run("DELETE FROM operation_day WHERE capacity = ? AND day BETWEEN ? AND ?", capacity_, first, last);
    for (const NameKind kind : kConsumerNameKinds)
        database_.run("DELETE FROM operation_sums WHERE key BETWEEN ? AND ?", keyOf(kind, first), keyOf(kind, last));
}

} // namespace headroom
