#include "core/history/causes.h"

#include "core/model/format.h"
#include "core/model/text.h"

#include <map>

namespace headroom {
namespace {

Timepoint startOfDebt(const History& history, Timepoint throttledAt) {
    std::optional<Timepoint> since;
    history.windows().forEachWindow({throttledAt - kTimepointsPerDay, throttledAt}, [&](const Window& window) {
        since = window.debtCuMs > 0  ? since.value_or(window.start)
                : window.addCuMs > 0 ? std::optional(window.start)
                                     : std::nullopt;
    });
    return since.value_or(throttledAt);
}

void noteCause(Involved& party, const Charge& charge, double loadCuMs) {
    party.loadCuMs += loadCuMs;
    party.costCuMs += charge.costCuMs;
    ++party.operations;
    const Instant start = charge.startedAt.value_or(charge.smoothing.start);
    const Instant end = start + Milliseconds(std::llround(std::min(knownOr(charge.durationMs, 0), 1e12)));
    party.firstStart = std::min(start, party.firstStart.value_or(start));
    party.lastEnd = std::max(end, party.lastEnd.value_or(end));
}

} // namespace

Attribution attribute(const History& history, const Incident& incident, bool byUser, const std::stop_token& stop) {
    Attribution result{{startOfDebt(history, incident.range.start), incident.range.end}};
    result.usedCuMs = history.aggregate(result.buildUp).usedCuMs;
    // An operation is held back by the stage of the window before it, and a delayed one is charged later still.
    const TimeRange hit{incident.range.start, incident.range.end + kOneTimepoint};
    const OperationNames& names = history.names();
    std::map<std::pair<Consumer, std::string>, Involved> parties;
    history.charges().forEachInFull(
        {result.buildUp.start - kTimepointsPerDay, hit.end + kIncidentBreak}, [&](const Charge& charge) {
            throwIfStopped(stop);
            const double loadCuMs = loadCuMsIn(history, charge, result.buildUp);
            const bool during =
                hit.contains(charge.startedAt ? timepointOf(*charge.startedAt) : charge.smoothing.start);
            const bool refused = during && names.isRejection(charge.status);
            const bool delayed = during && !refused && charge.delayMs > 0;
            if (loadCuMs == 0 && !refused && !delayed)
                return;
            const Consumer item = Consumer::of(Dimension::Item, names.activities.at(charge.activity), {});
            const std::string user = byUser ? names.labels.at(charge.user) : std::string();
            Involved& party = parties.try_emplace({item, user}, Involved{item, user}).first->second;
            if (loadCuMs > 0)
                noteCause(party, charge, loadCuMs);
            party.refused += refused ? 1 : 0;
            party.delayed += delayed ? 1 : 0;
        });
    result.hasOperations = !parties.empty();
    for (const auto& [key, party] : parties) {
        if (party.loadCuMs > 0)
            result.causes.push_back(party);
        if (party.refused + party.delayed > 0)
            result.victims.push_back(party);
    }
    if (!result.hasOperations) {
        for (const Ranking::Entry& entry : rankConsumers(history, result.buildUp, Dimension::Workload).entries)
            result.causes.push_back({entry.consumer, {}, entry.cuMs, kUnknown});
    }
    std::ranges::stable_sort(result.causes, std::greater(), &Involved::loadCuMs);
    std::ranges::stable_sort(result.victims, std::greater(),
                             [](const Involved& party) { return party.refused + party.delayed; });
    return result;
}

QString explanationOf(const Attribution& attribution, const QTimeZone& zone, const Prices& prices) {
    if (attribution.causes.empty())
        return Text::tr("This data does not say what caused it. Import Summary or Operation events of this period.");
    const Involved& main = attribution.causes.front();
    const QString who =
        main.user.empty() ? main.consumer.title() : Text::tr("%1 (%2)").arg(main.consumer.title(), qstr(main.user));
    const QString share =
        Text::tr("%1 made %2 of the load.")
            .arg(who, format::percent(percentOf(main.loadCuMs, std::max(attribution.usedCuMs, main.loadCuMs))));
    if (!main.firstStart || !main.lastEnd)
        return share + ' ' +
               Text::tr("Import Operation events to see which items and users caused it, and who was hit.");
    std::int64_t refused = 0;
    std::int64_t delayed = 0;
    for (const Involved& victim : attribution.victims) {
        refused += victim.refused;
        delayed += victim.delayed;
    }
    return share + ' ' +
           Text::tr("It ran from %1 to %2 and cost %3, about %4. Operations refused: %5, delayed: %6.")
               .arg(format::shortTime(*main.firstStart, zone), format::shortTime(*main.lastEnd, zone),
                    format::cuHours(main.costCuMs), prices.money(prices.ofUsage(main.costCuMs)), format::count(refused),
                    format::count(delayed));
}

} // namespace headroom
