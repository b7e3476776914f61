#include "core/storage/window_versions.h"

#include "core/model/tolerance.h"

namespace headroom {
namespace {

bool hasSameFigures(const WindowRecord& a, const WindowRecord& b) {
    const auto isSame = [](const double* x, const double* y) { return isSameFigure(*x, *y); };
    return std::ranges::equal(figuresOf(a.window), figuresOf(b.window), isSame) && a.breakdown == b.breakdown;
}

/// Whether its source spreads a window over several rows, so that one which adds figures is no duplicate.
bool comesInParts(const WindowRecord& version) {
    return sourceOf(version) == Source::AppCharts || sourceOf(version) == Source::WorkloadRows;
}

void countVersion(const WindowVersions& earlier, const WindowRecord& version, WriteCounts& counts) {
    if (isWholeWindow(version) && std::ranges::none_of(earlier, isWholeWindow)) {
        ++counts.windows;
        return;
    }
    bool changesWindow = true;
    if (!earlier.empty()) {
        WindowRecord window = mergedWindow(earlier);
        if (isWholeWindow(window) && isWholeWindow(version) && window.window.baseCu != version.window.baseCu)
            ++counts.skuMismatches;
        changesWindow = mergeInto(window, version);
    }
    if (changesWindow)
        ++counts.updated;
    if (changesWindow && comesInParts(version))
        return;
    ++counts.duplicates;
    const auto firstOfSource = std::ranges::find(earlier, sourceOf(version), sourceOf);
    if (firstOfSource != earlier.end() && areInConflict(*firstOfSource, version))
        ++counts.conflicts;
}

bool isCopyOfOnlyVersionOfSource(const WindowVersions& earlier, const WindowRecord& version) {
    return std::ranges::count(earlier, sourceOf(version), sourceOf) == 1 &&
           hasSameFigures(*std::ranges::find(earlier, sourceOf(version), sourceOf), version);
}

} // namespace

std::map<Timepoint, WindowVersions> groupedByWindow(std::vector<WindowRecord> records) {
    std::map<Timepoint, WindowVersions> grouped;
    for (WindowRecord& version : records)
        grouped[startOf(version)].push_back(std::move(version));
    return grouped;
}

WindowRecord mergedWindow(WindowVersions versions) {
    std::ranges::stable_sort(versions, std::greater(), sourceOf);
    for (std::size_t i = 1; i < versions.size(); ++i)
        mergeInto(versions.front(), versions[i]);
    return std::move(versions.front());
}

bool addVersion(WindowVersions& versions, WindowRecord version, WriteCounts& counts, std::vector<Repeat>& repeats) {
    countVersion(versions, version, counts);
    const auto ofSameImport = std::ranges::find_if(versions, [&](const WindowRecord& other) {
        return sourceOf(other) == sourceOf(version) && other.import == version.import;
    });
    if (ofSameImport != versions.end())
        return mergeInto(*ofSameImport, version);
    if (isCopyOfOnlyVersionOfSource(versions, version)) {
        repeats.push_back(Repeat::of(version));
        return false;
    }
    // A version that loses is kept all the same: it takes over if the winner is taken back.
    versions.push_back(std::move(version));
    return true;
}

} // namespace headroom
