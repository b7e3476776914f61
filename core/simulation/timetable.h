#pragma once

#include "core/model/timepoint.h"

#include <deque>
#include <map>
#include <span>
#include <utility>
#include <vector>

namespace headroom {

/// Takes what is due in any order, and gives it out timepoint by timepoint.
template <class Entry>
class Timetable {
public:
    explicit Timetable(Timepoint start) : next_(start) {}

    Timepoint next() const { return next_; }

    /// What is overdue comes with the next timepoint.
    void add(Timepoint due, const Entry& entry) { slotFor(due).push_back(entry); }

    /// The same, unless one of the timepoint's latest entries can `absorb` it.
    void addOrJoin(Timepoint due, const Entry& entry) {
        constexpr std::size_t kMostTried = 16;
        std::vector<Entry>& slot = slotFor(due);
        for (Entry& earlier : std::span(slot).last(std::min(kMostTried, slot.size()))) {
            if (earlier.absorb(entry))
                return;
        }
        slot.push_back(entry);
    }

    /// Gives the entries of the next timepoint in the order in which they came, and moves on.
    std::vector<Entry> takeNext() {
        std::vector<Entry> due = std::move(slotAt(Timepoints(0)));
        slots_.pop_front();
        next_ += kOneTimepoint;
        if (auto nearing = distant_.extract(next_ + kNear - kOneTimepoint))
            slotAt(kNear - kOneTimepoint) = std::move(nearing.mapped());
        return due;
    }

    /// Gives all entries, and stays at its timepoint.
    std::vector<Entry> takeAll() {
        std::vector<Entry> all;
        for (const std::vector<Entry>& slot : std::exchange(slots_, {}))
            all.append_range(slot);
        for (const auto& [due, slot] : std::exchange(distant_, {}))
            all.append_range(slot);
        return all;
    }

private:
    /// It spares most timepoints any growing.
    static constexpr std::size_t kFirstRoom = 16;
    /// Only this much time has a slot for each timepoint.
    static constexpr Timepoints kNear = 5 * kTimepointsPerDay;

    std::vector<Entry>& slotFor(Timepoint due) {
        const Timepoints ahead = std::max(due - next_, Timepoints(0));
        std::vector<Entry>& slot = ahead < kNear ? slotAt(ahead) : distant_[due];
        if (slot.empty())
            slot.reserve(kFirstRoom);
        return slot;
    }

    std::vector<Entry>& slotAt(Timepoints ahead) {
        const auto place = static_cast<std::size_t>(ahead.count());
        if (place >= slots_.size())
            slots_.resize(place + 1);
        return slots_[place];
    }

    Timepoint next_;
    std::deque<std::vector<Entry>> slots_;
    std::map<Timepoint, std::vector<Entry>> distant_;
};

} // namespace headroom
