#include "core/storage/period_sorter.h"

#include "core/model/error.h"
#include "core/platform/files.h"
#include "core/storage/database.h"

#include <QDir>

namespace headroom {
namespace {

/// Fewer records are strays, or a sparse source: handing them on early would save little and cost a period's summary.
constexpr std::size_t kFewestToRelease = 240;

/// Shuffled input returns to each of n periods about every n records; to stay away for 20 times that is no chance.
constexpr std::size_t kLongAbsencePerPeriod = 20;
constexpr std::size_t kShortestLongAbsence = 2048;

Day periodOf(const WindowRecord& record) {
    return dayOf(record.window.start);
}

Hour periodOf(const OperationRow& row) {
    return hourOf(row.smoothing.start);
}

/// In the temporary file, a record is its parts of fixed size, and then the length and the bytes of its one text.
template <class Fixed>
void appendSpilled(std::string& bytes, const Fixed& fixed, std::string_view text) {
    static_assert(std::is_trivially_copyable_v<Fixed>);
    const std::size_t length = text.size();
    bytes.append(reinterpret_cast<const char*>(&fixed), sizeof fixed);
    bytes.append(reinterpret_cast<const char*>(&length), sizeof length);
    bytes.append(text);
}

template <class Fixed>
std::pair<Fixed, std::string_view> takeSpilled(std::string_view& bytes) {
    const auto fixed = valueAt<Fixed>(bytes, 0);
    bytes.remove_prefix(sizeof fixed);
    const auto length = valueAt<std::size_t>(bytes, 0);
    const std::string_view text = bytes.substr(sizeof length, length);
    bytes.remove_prefix(sizeof length + text.size());
    return {fixed, text};
}

struct SpilledWindow {
    Window window;
    ImportId import{};
};

void spillRecord(std::string& bytes, const WindowRecord& record) {
    appendSpilled(bytes, SpilledWindow{.window = record.window, .import = record.import}, record.breakdown.bytes());
}

void spillRecord(std::string& bytes, const OperationRow& row) {
    appendSpilled<OperationFigures>(bytes, row, row.operationId);
}

void restoreRecord(std::string_view& bytes, WindowRecord& record) {
    const auto [fixed, breakdown] = takeSpilled<SpilledWindow>(bytes);
    record = {.window = fixed.window, .breakdown = Breakdown(breakdown), .import = fixed.import};
}

void restoreRecord(std::string_view& bytes, OperationRow& row) {
    const auto [figures, operationId] = takeSpilled<OperationFigures>(bytes);
    static_cast<OperationFigures&>(row) = figures;
    row.operationId = operationId;
}

[[noreturn]] void throwSpillFailure(const QFile& file) {
    throw Error(Text::tr("Sorting the events needs room in %1: %2.")
                    .arg(QDir::toNativeSeparators(QDir::tempPath()), reasonOf(file)));
}

} // namespace

template <class Record, class Period>
void PeriodSorter<Record, Period>::add(CapacityKey capacity, std::span<Record> records) {
    auto period = periods_.end();
    for (Record& record : records) {
        const Key key(capacity, periodOf(record));
        if (period == periods_.end() || period->first != key)
            period = periods_.try_emplace(key).first;
        ++added_;
        Pending& pending = period->second;
        pending.held.push_back(std::move(record));
        ++pending.count;
        pending.lastAdded = added_;
    }
    held_ += records.size();
    if (early_ != EarlyRelease::Never && added_ >= nextReview_)
        releaseFinishedPeriods();
    if (held_ > mostHeld_)
        spill();
}

template <class Record, class Period>
void PeriodSorter<Record, Period>::releaseFinishedPeriods() {
    const std::size_t longAbsence = std::max(kShortestLongAbsence, kLongAbsencePerPeriod * periods_.size());
    for (auto period = periods_.begin(); period != periods_.end();) {
        const Pending& pending = period->second;
        const bool isFinished = pending.count >= kFewestToRelease && added_ - pending.lastAdded > longAbsence;
        const bool fillsMemory = early_ == EarlyRelease::Always && pending.count > mostHeld_ / 2;
        if ((isFinished || fillsMemory) && (early_ == EarlyRelease::Always || released_.insert(period->first).second))
            period = release(period);
        else
            ++period;
    }
    nextReview_ = added_ + periods_.size();
}

template <class Record, class Period>
void PeriodSorter<Record, Period>::finish(const std::function<void(double)>& onPeriod) {
    const auto total = static_cast<double>(periods_.size());
    while (!periods_.empty()) {
        release(periods_.begin());
        onPeriod(1 - static_cast<double>(periods_.size()) / total);
    }
}

template <class Record, class Period>
auto PeriodSorter<Record, Period>::release(Periods::iterator period) -> Periods::iterator {
    Pending& pending = period->second;
    held_ -= pending.held.size();
    std::vector<Record> records;
    if (pending.spilled.empty()) {
        records = std::move(pending.held);
    } else {
        records.reserve(pending.count);
        QFile& file = spillFile_->file();
        for (const Spilled& part : pending.spilled) {
            const QByteArray bytes = file.seek(part.offset) ? file.read(part.bytes) : QByteArray();
            if (bytes.size() != part.bytes)
                throwSpillFailure(file);
            for (std::string_view rest(bytes.begin(), bytes.end()); !rest.empty();)
                restoreRecord(rest, records.emplace_back());
        }
        std::ranges::move(pending.held, std::back_inserter(records));
    }
    const auto [capacity, start] = period->first;
    sink_(capacity, start, std::move(records));
    return periods_.erase(period);
}

template <class Record, class Period>
void PeriodSorter<Record, Period>::spill() {
    if (!spillFile_)
        spillFile_.emplace();
    QFile& file = spillFile_->file();
    if (!file.seek(file.size()))
        throwSpillFailure(file);
    std::string bytes;
    for (auto& [key, pending] : periods_) {
        bytes.clear();
        for (const Record& record : std::exchange(pending.held, {}))
            spillRecord(bytes, record);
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

template class PeriodSorter<WindowRecord, Day>;
template class PeriodSorter<OperationRow, Hour>;

} // namespace headroom
