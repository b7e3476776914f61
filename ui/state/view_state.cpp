#include "ui/state/view_state.h"

namespace headroom {
namespace {

constexpr Timepoints kShortestRange{10};
/// One turn of the wheel is many events, and one step back. A longer rest begins another.
constexpr auto kLongestRestInZoom = 600ms;

} // namespace

TimeRange ViewState::span() const {
    if (showsAllCapacities_)
        return extentOf(allCapacities_);
    return capacity_ ? capacity_->extent() : TimeRange{};
}

TypingContext ViewState::typingContext() const {
    const Instant now = currentInstant();
    return {.zone = look_.zone,
            .present = capacity_ ? presentOf(*capacity_, now) : presentOf(allCapacities_, now),
            .data = span(),
            .shown = selection_.empty() ? range_.start : selection_.start};
}

TimeRange ViewState::fitted(TimeRange range) const {
    const TimeRange all = span();
    const Timepoints length = std::min(std::max(range.length(), kShortestRange), all.length());
    const Timepoint start = std::clamp(range.start - (length - range.length()) / 2, all.start, all.end - length);
    return {start, start + length};
}

void ViewState::setCapacity(std::optional<Capacity> capacity) {
    const bool showedMonth = showsMonth();
    const bool same = capacity && capacity_ && capacity->id == capacity_->id;
    const bool showedAll = showsAll() && (following_ || !same);
    const bool showedRecorded = range_ == recordedSpan() && (following_ || !same);
    const bool follows = same && following_ && range_.end == span().end;
    if (std::exchange(showsAllCapacities_, false))
        rangeOfAll_ = range_;
    capacity_ = std::move(capacity);
    const TimeRange latest{span().end - range_.length(), span().end};
    const bool wouldLoseSelection = selection_.overlaps(range_) && !selection_.overlaps(latest);
    if (follows && !wouldLoseSelection)
        range_ = latest;
    if (showedAll && !showedRecorded && same)
        range_ = span();
    else if (showedAll || showedRecorded || !range_.overlaps(span()))
        range_ = capacity_ ? capacity_->mainSpan() : TimeRange{};
    else
        range_ = fitted(range_);
    stayOnMonth(showedMonth);
    if (!same)
        forgetChoices();
    emit changed();
    emit selectionChanged();
}

void ViewState::showAllCapacities(std::vector<Capacity> capacities) {
    constexpr Timepoints kFirstLength = 30 * kTimepointsPerDay;
    const bool showedMonth = showsMonth();
    const TimeRange spanBefore = extentOf(allCapacities_);
    const Timepoint endBefore = extentOf(recordedOrAll(allCapacities_)).end;
    const bool wereShown = std::exchange(showsAllCapacities_, true);
    TimeRange range = wereShown ? range_ : rangeOfAll_;
    allCapacities_ = std::move(capacities);
    const TimeRange leading = extentOf(recordedOrAll(allCapacities_));
    if (!range.overlaps(span()))
        range = TimeRange{leading.end - kFirstLength, leading.end}.within(leading);
    else if (following_ && range == spanBefore)
        range = span();
    else if (following_ && range.end == endBefore)
        range = {leading.end - range.length(), leading.end};
    range_ = fitted(range);
    capacity_.reset();
    stayOnMonth(showedMonth);
    if (!wereShown)
        forgetChoices();
    emit changed();
    emit selectionChanged();
}

void ViewState::forgetChoices() {
    earlier_.clear();
    look_.focus.reset();
    look_.subject.reset();
    look_.comparedWith = {};
    const double delayTolerancePct = plan_.terms.delayTolerancePct;
    plan_ = {};
    plan_.terms.delayTolerancePct = delayTolerancePct;
    selection_ = {};
}

void ViewState::setRange(TimeRange range, Step step) {
    range = fitted(range);
    if (range == range_)
        return;
    if (step == Step::New)
        earlier_.push_back(range_);
    range_ = range;
    emit changed();
}

void ViewState::zoomBy(double factor, double anchor) {
    const double before = range_.length().count();
    const double wanted = factor < 1 ? std::floor(before * factor) : std::ceil(before * factor);
    const double after = std::min<double>(std::max<double>(wanted, kShortestRange.count()), span().length().count());
    const Timepoint start = range_.start + Timepoints(std::lround((before - after) * anchor));
    const auto now = std::chrono::steady_clock::now();
    const bool continues = now - lastZoom_ < kLongestRestInZoom && canGoBack();
    lastZoom_ = now;
    setRange({start, start + Timepoints(std::lround(after))}, continues ? Step::Same : Step::New);
}

void ViewState::showLength(Timepoints length) {
    const bool centred = selection_.overlaps(range_);
    const Timepoint end = centred ? selection_.start + (selection_.length() + length) / 2 : range_.end;
    setRange({end - length, end});
}

void ViewState::showMonth(TimeRange month) {
    if (!month.overlaps(span()))
        return;
    month_ = month;
    if (!showsMonth())
        earlier_.push_back(std::exchange(range_, month.within(span())));
    emit changed();
}

void ViewState::forgetMonth() {
    month_ = {};
    emit changed();
}

void ViewState::stayOnMonth(bool showedMonth) {
    if (showedMonth && month_.overlaps(span()))
        range_ = month_.within(span());
    else
        month_ = {};
}

void ViewState::goBack() {
    if (earlier_.empty())
        return;
    range_ = fitted(earlier_.back());
    earlier_.pop_back();
    emit changed();
}

void ViewState::select(TimeRange selection) {
    selection_ = capacity_ && selection.overlaps(span()) ? selection.within(span()) : TimeRange{};
    plan_.recoverFrom = selection_.empty() ? std::nullopt : std::optional(selection_.start);
    emit selectionChanged();
}

void ViewState::reveal(Timepoint timepoint) {
    if (!range_.contains(timepoint))
        panTo(timepoint - range_.length() / 2, Step::New);
    select(TimeRange::of(timepoint));
}

void ViewState::stepSelection(Timepoints step) {
    if (span().empty())
        return;
    if (selection_.empty()) {
        reveal(range_.start + range_.length() / 2);
        return;
    }
    const Timepoint from = step < 0s ? selection_.start : selection_.last();
    reveal(std::clamp(from + step, span().start, span().last()));
}

void ViewState::setSpikes(SpikePolicy spikes) {
    spikes_ = spikes;
    emit changed();
}

void ViewState::toggleSpikes() {
    setSpikes({.limitPct = spikes_.limitPct, .hide = !spikes_.hide});
}

void ViewState::setDefaultPrices(const Prices& prices) {
    if (prices == defaultPrices_)
        return;
    defaultPrices_ = prices;
    emit pricesChanged();
}

void ViewState::changeLook(const std::function<void(Look&)>& change) {
    const Look before = look_;
    change(look_);
    if (look_ != before)
        emit lookChanged();
}

void ViewState::changePlan(const std::function<void(PlanChoices&)>& change) {
    const PlanChoices before = plan_;
    change(plan_);
    if (plan_ != before)
        emit planChanged();
}

} // namespace headroom
