#pragma once

#include "core/analysis/pause_spike.h"
#include "core/model/calendar.h"
#include "core/planning/plan_choices.h"
#include "ui/theme/look.h"

#include <QObject>

namespace headroom {

/// What the admin is looking at, and how. Every view listens to this one object, and asks it for changes.
class ViewState : public QObject {
    Q_OBJECT

public:
    /// Whether a change of range is a step that "Back" returns from.
    enum class Step : std::uint8_t { New, Same };

    using QObject::QObject;

    /// Nothing while all capacities are shown, so that no command acts on one that is not.
    const std::optional<Capacity>& capacity() const { return capacity_; }
    bool showsAllCapacities() const { return showsAllCapacities_; }
    /// All that can be browsed, and the part of it that has timepoints.
    TimeRange span() const;
    TimeRange recordedSpan() const { return capacity_ ? capacity_->span : TimeRange{}; }
    /// Always inside the span.
    TimeRange range() const { return range_; }
    /// Empty, one timepoint, or a longer range.
    TimeRange selection() const { return selection_; }
    /// The selected range, or else the visible one.
    TimeRange chosenRange() const { return selection_.length() > kOneTimepoint ? selection_ : range_; }
    TypingContext typingContext() const;
    SpikePolicy spikes() const { return spikes_; }
    const Look& look() const { return look_; }
    /// The list prices where the capacity in view is.
    Prices prices() const { return capacity_ ? listPricesOf(*capacity_, defaultPrices_) : defaultPrices_; }
    const Prices& defaultPrices() const { return defaultPrices_; }
    /// The month that was chosen, whole, while the range is all that the data has of it. Otherwise the range.
    TimeRange billedPeriod() const { return showsMonth() ? month_ : range_; }
    bool showsMonth() const { return !range_.empty() && range_ == month_.within(span()); }
    const PlanChoices& plan() const { return plan_; }
    bool showsAll() const { return range_ == span(); }
    bool canGoBack() const { return !earlier_.empty(); }

    /// Also for news of the same capacity. The range is kept where it still has something to show.
    void setCapacity(std::optional<Capacity> capacity);
    /// Also for news of them. Their range is their own, and at first the last 30 days.
    void showAllCapacities(std::vector<Capacity> capacities);
    /// For another store.
    void forgetRangeOfAll() { rangeOfAll_ = {}; }
    void setRange(TimeRange range, Step step = Step::New);
    void panTo(Timepoint start, Step step) { setRange({start, start + range_.length()}, step); }
    /// `anchor` is the share of the range's width that stays in place.
    void zoomBy(double factor, double anchor);
    /// Around the selection if that is in view, else up to the end of the current range.
    void showLength(Timepoints length);
    void showMonth(TimeRange month);
    void forgetMonth();
    void goBack();

    void select(TimeRange selection);
    /// Selects a timepoint, and moves the range if that is needed to see it.
    void reveal(Timepoint timepoint);
    void stepSelection(Timepoints step);

    /// Whether a range that ends with the data moves on with it, as long as the selection stays in view.
    bool isFollowing() const { return following_; }
    void setFollowing(bool following) { following_ = following; }
    void setSpikes(SpikePolicy spikes);
    /// Shows the pause spikes if they are hidden, and the other way round.
    void toggleSpikes();
    void setDefaultPrices(const Prices& prices);
    void changeLook(const std::function<void(Look&)>& change);
    void changePlan(const std::function<void(PlanChoices&)>& change);

signals:
    /// The capacity, its data, the range or the spike policy, on which every read depends. Another capacity also
    /// clears the focus and the plan's choices, with no further signal.
    void changed();
    void lookChanged();
    void pricesChanged();
    /// Not for `recoverFrom`, which follows the selection.
    void planChanged();
    void selectionChanged();

private:
    TimeRange fitted(TimeRange range) const;
    void forgetChoices();
    /// After the span has changed.
    void stayOnMonth(bool showedMonth);

    std::optional<Capacity> capacity_;
    bool showsAllCapacities_ = false;
    /// As they were last shown together.
    std::vector<Capacity> allCapacities_;
    TimeRange rangeOfAll_;
    TimeRange range_;
    TimeRange month_;
    std::vector<TimeRange> earlier_;
    std::chrono::steady_clock::time_point lastZoom_;
    TimeRange selection_;
    SpikePolicy spikes_;
    Look look_;
    Prices defaultPrices_;
    PlanChoices plan_;
    bool following_ = true;
};

} // namespace headroom
