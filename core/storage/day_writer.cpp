#include "core/storage/day_writer.h"

#include "core/model/tolerance.h"

#include <map>

namespace headroom {
namespace {

using Versions = std::vector<WindowRecord>;

Timepoint startOf(const WindowRecord& record) {
    return record.window.start;
}
Source sourceOf(const WindowRecord& record) {
    return record.window.source;
}
bool isWholeWindow(const WindowRecord& record) {
    return sourceOf(record) != Source::AppCharts;
}

/// Higher sources go first, so the result does not depend on the order of the imports.
WindowRecord merged(Versions versions) {
    std::ranges::stable_sort(versions, std::greater(), sourceOf);
    for (std::size_t i = 1; i < versions.size(); ++i)
        mergeInto(versions.front(), versions[i]);
    return std::move(versions.front());
}

std::map<Timepoint, Versions> byWindow(Versions versions) {
    std::map<Timepoint, Versions> grouped;
    for (WindowRecord& version : versions)
        grouped[startOf(version)].push_back(std::move(version));
    return grouped;
}

bool saysTheSame(const WindowRecord& a, const WindowRecord& b) {
    const auto isSame = [](const double* x, const double* y) { return isSameFigure(*x, *y); };
    return std::ranges::equal(figuresOf(a.window), figuresOf(b.window), isSame) && a.breakdown == b.breakdown;
}

/// Adds a version to those of its window, and counts it. Returns false if it says nothing new.
bool absorb(Versions& versions, WindowRecord version, WriteCounts& counts, std::vector<Repeat>& repeats) {
    const bool firstWhole = isWholeWindow(version) && std::ranges::none_of(versions, isWholeWindow);
    bool changes = versions.empty();
    if (!changes) {
        WindowRecord before = merged(versions);
        counts.misfits +=
            isWholeWindow(before) && isWholeWindow(version) && before.window.baseCu != version.window.baseCu ? 1 : 0;
        changes = mergeInto(before, version);
    }
    const bool partial = sourceOf(version) == Source::AppCharts || sourceOf(version) == Source::WorkloadRows;
    counts.windows += firstWhole ? 1 : 0;
    counts.updated += changes && !firstWhole ? 1 : 0;
    const bool isDuplicate = !firstWhole && !(partial && changes);
    counts.duplicates += isDuplicate ? 1 : 0;

    const auto sameSource = [&](const WindowRecord& other) { return sourceOf(other) == sourceOf(version); };
    const auto first = std::ranges::find_if(versions, sameSource);
    if (isDuplicate && first != versions.end() && areInConflict(*first, version))
        ++counts.conflicts;
    const auto own = std::ranges::find_if(
        versions, [&](const WindowRecord& other) { return sameSource(other) && other.import == version.import; });
    if (own != versions.end())
        return mergeInto(*own, version);
    // A version that loses is kept all the same: it takes over if the winner is taken back. A mere copy is only noted.
    if (std::ranges::count_if(versions, sameSource) == 1 && saysTheSame(*first, version)) {
        repeats.push_back(Repeat::of(version));
        return false;
    }
    versions.push_back(std::move(version));
    return true;
}

} // namespace

DayWriter::DayWriter(Database& database, CapacityKey capacity)
    : windows_(database, capacity), versions_(database, capacity, WindowTable::Kind::Versions),
      repeats_(database, capacity), summaries_(database, capacity), stateTable_(database, capacity),
      states_(stateTable_.log()) {}

std::optional<WindowRecord> DayWriter::settle(const Versions& versions, bool hadVersions) {
    WindowRecord window = merged(versions);
    if (hadVersions)
        versions_.remove(TimeRange::of(startOf(window)));
    if (versions.size() > 1 || !isWholeWindow(window)) {
        for (const WindowRecord& version : versions)
            versions_.write(std::array{&version});
    }
    return isWholeWindow(window) ? std::optional(std::move(window)) : std::nullopt;
}

WriteCounts DayWriter::merge(Day day, std::vector<WindowRecord> incoming) {
    if (!std::ranges::is_sorted(incoming, {}, startOf))
        std::ranges::stable_sort(incoming, {}, startOf);
    std::vector<WindowRecord> stored = windows_.records(TimeRange::of(day));
    if (!stored.empty() && sourceOf(stored.front()) == Source::Derived &&
        std::ranges::any_of(incoming, isWholeWindow)) {
        replaceDay(day, {});
        stored.clear();
    }
    auto storedVersions = byWindow(versions_.records(TimeRange::of(day)));

    WriteCounts counts;
    std::vector<WindowRecord> result;
    result.reserve(stored.size() + incoming.size()); // `changed` points into it
    std::vector<const WindowRecord*> changed;
    std::vector<Repeat> repeats;
    auto old = stored.begin();
    for (auto next = incoming.begin(); next != incoming.end();) {
        const Timepoint start = startOf(*next);
        const auto end = std::find_if(next, incoming.end(), [&](const auto& r) { return startOf(r) != start; });
        for (; old != stored.end() && startOf(*old) < start; ++old)
            result.push_back(std::move(*old));
        const bool isStored = old != stored.end() && startOf(*old) == start && sourceOf(*old) != Source::Derived;
        const auto earlier = storedVersions.find(start);
        const bool hadVersions = earlier != storedVersions.end();
        if (!isStored && !hadVersions && end - next == 1 && isWholeWindow(*next)) {
            ++counts.windows;
            changed.push_back(&result.emplace_back(std::move(*next++)));
            continue;
        }

        Versions versions = hadVersions ? std::move(earlier->second) : Versions(old, old + (isStored ? 1 : 0));
        bool isNews = false;
        for (; next != end; ++next)
            isNews = absorb(versions, std::move(*next), counts, repeats) || isNews;
        if (auto window = isNews ? settle(versions, hadVersions) : std::nullopt) {
            changed.push_back(&result.emplace_back(std::move(*window)));
            old += isStored ? 1 : 0;
        }
    }
    repeats_.add(repeats);
    if (!changed.empty()) {
        std::move(old, stored.end(), std::back_inserter(result));
        windows_.write(changed);
        summaries_.write(day, result, states_);
    }
    return counts;
}

void DayWriter::takeBack(Day day, ImportId import) {
    const auto isTakenBack = [&](const WindowRecord& record) { return record.import == import; };
    std::vector<WindowRecord> windows = windows_.records(TimeRange::of(day));
    // Repeats are copies of the first version of their source.
    const auto withdraw = [&](Versions& records, bool areOneWindows) {
        const bool touched = std::ranges::any_of(records, isTakenBack);
        for (WindowRecord& record : records) {
            if (isTakenBack(record) &&
                (!areOneWindows || &record == &*std::ranges::find(records, sourceOf(record), sourceOf)))
                record.import = repeats_.heirOf(record).value_or(import);
        }
        std::erase_if(records, isTakenBack);
        return touched;
    };
    bool changed = withdraw(windows, false);
    for (auto& [start, versions] : byWindow(versions_.records(TimeRange::of(day)))) {
        if (!withdraw(versions, true))
            continue;
        changed = true;
        versions_.remove(TimeRange::of(start));
        auto place = std::ranges::lower_bound(windows, start, {}, startOf);
        if (place != windows.end() && startOf(*place) == start)
            place = windows.erase(place);
        if (auto window = versions.empty() ? std::nullopt : settle(versions, false))
            windows.insert(place, std::move(*window));
    }
    if (changed)
        replaceDay(day, windows);
}

void DayWriter::replaceDay(Day day, const std::vector<WindowRecord>& windows) {
    std::vector<const WindowRecord*> kept;
    std::ranges::transform(windows, std::back_inserter(kept), [](const WindowRecord& window) { return &window; });
    windows_.remove(TimeRange::of(day));
    windows_.write(kept);
    summaries_.write(day, windows, states_);
}

void DayWriter::removeWindows(TimeRange range) {
    windows_.remove(range);
    versions_.remove(range);
    summaries_.remove(range);
    summarize(dayOf(range.start));
    summarize(dayOf(range.last()));
}

bool DayWriter::addState(const StateChange& change, ImportId import) {
    if (!stateTable_.add(change, import)) {
        repeats_.add(std::array{Repeat::of(change, import)});
        return false;
    }
    states_.add(conditionOf(change));
    noteStatesChanged(timepointOf(change.at));
    return true;
}

void DayWriter::noteStatesChanged(Timepoint since) {
    statesChangedSince_ = std::min(since, statesChangedSince_.value_or(since));
}

void DayWriter::finish(const std::stop_token& stop) {
    if (!statesChangedSince_)
        return;
    states_ = stateTable_.log();
    for (const Day day : summaries_.daysOutdatedBy(states_, dayOf(*statesChangedSince_))) {
        throwIfStopped(stop);
        summarize(day);
    }
}

void DayWriter::summarize(Day day) {
    summaries_.write(day, windows_.records(TimeRange::of(day)), states_);
}

} // namespace headroom
