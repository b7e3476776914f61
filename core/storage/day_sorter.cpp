#include "core/storage/day_sorter.h"

#include "core/model/error.h"

#include <QDir>

#include <cstring>

namespace headroom {
namespace {

/// Fewer windows are strays, or a sparse source: handing them on early would save little and cost a day's summary.
constexpr std::size_t kFewestToRelease = 240;

/// Shuffled input returns to each of n days about every n windows; to stay away for 20 times that is no chance.
constexpr std::size_t kLongAbsencePerDay = 20;
constexpr std::size_t kShortestLongAbsence = 2048;

struct SpillHeader {
    Window window;
    ImportId import{};
    std::uint32_t breakdownBytes = 0;
};

[[noreturn]] void throwSpillFailure(const QFile& file) {
    throw Error(Text::tr("Sorting the timepoints needs room in %1: %2.")
                    .arg(QDir::toNativeSeparators(QDir::tempPath()), file.errorString()));
}

} // namespace

void DaySorter::add(CapacityKey capacity, std::vector<WindowRecord> records) {
    auto day = days_.end();
    for (WindowRecord& record : records) {
        const std::pair key(capacity, dayOf(record.window.start));
        if (day == days_.end() || day->first != key)
            day = days_.try_emplace(key).first;
        ++added_;
        Pending& pending = day->second;
        pending.held.push_back(std::move(record));
        ++pending.count;
        pending.lastAdded = added_;
    }
    held_ += records.size();
    if (added_ >= nextReview_)
        releaseFinishedDays();
    if (held_ > mostHeld_)
        spill();
}

void DaySorter::releaseFinishedDays() {
    const std::size_t longAbsence = std::max(kShortestLongAbsence, kLongAbsencePerDay * days_.size());
    for (auto day = days_.begin(); day != days_.end();) {
        const Pending& pending = day->second;
        const bool isFinished = pending.count >= kFewestToRelease && added_ - pending.lastAdded > longAbsence;
        const bool fillsMemory = pending.count > mostHeld_ / 2;
        if (isFinished || fillsMemory)
            day = release(day);
        else
            ++day;
    }
    nextReview_ = added_ + days_.size();
}

void DaySorter::finish(const std::function<void(double)>& onDay) {
    const auto total = static_cast<double>(days_.size());
    while (!days_.empty()) {
        release(days_.begin());
        onDay(1 - static_cast<double>(days_.size()) / total);
    }
}

DaySorter::Days::iterator DaySorter::release(Days::iterator day) {
    Pending& pending = day->second;
    held_ -= pending.held.size();
    std::vector<WindowRecord> spilled;
    for (const Spilled& part : pending.spilled) {
        QFile& file = spillFile_->file();
        const QByteArray bytes = file.seek(part.offset) ? file.read(part.bytes) : QByteArray();
        if (bytes.size() != part.bytes)
            throwSpillFailure(file);
        for (const char* next = bytes.begin(); next != bytes.end();) {
            SpillHeader header;
            std::memcpy(static_cast<void*>(&header), next, sizeof header);
            spilled.push_back({header.window, Breakdown({next + sizeof header, header.breakdownBytes}), header.import});
            next += sizeof header + header.breakdownBytes;
        }
    }
    pending.held.insert(pending.held.begin(), std::move_iterator(spilled.begin()), std::move_iterator(spilled.end()));
    const auto [capacity, date] = day->first;
    sink_(capacity, date, std::move(pending.held));
    return days_.erase(day);
}

void DaySorter::spill() {
    if (!spillFile_)
        spillFile_.emplace();
    QFile& file = spillFile_->file();
    if (!file.seek(file.size()))
        throwSpillFailure(file);
    std::string bytes;
    for (auto& [key, pending] : days_) {
        bytes.clear();
        for (const WindowRecord& record : std::exchange(pending.held, {})) {
            const std::string& breakdown = record.breakdown.bytes();
            const SpillHeader header{record.window, record.import, static_cast<std::uint32_t>(breakdown.size())};
            bytes.append(reinterpret_cast<const char*>(&header), sizeof header).append(breakdown);
        }
        if (bytes.empty())
            continue;
        pending.spilled.push_back({.offset = file.pos(), .bytes = std::ssize(bytes)});
        if (file.write(bytes.data(), std::ssize(bytes)) != std::ssize(bytes))
            throwSpillFailure(file);
    }
    if (!file.flush())
        throwSpillFailure(file);
    held_ = 0;
}

} // namespace headroom
