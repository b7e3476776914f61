#include "core/planning/cheapest/plan_subject.h"

#include "core/history/consumer_directory.h"
#include "core/history/consumers.h"
#include "core/model/text.h"
#include "core/planning/cheapest/today.h"
#include "core/planning/load/load_reading.h"
#include "core/planning/load/working_hours.h"

namespace headroom {
namespace {

/// Reads the parts of a subject, and adds them up.
class SubjectReader {
public:
    SubjectReader(const Accounts& accounts, PlanSubject& subject, TimeRange asked, const WorkHooks& hooks)
        : accounts_(accounts), subject_(subject), hooks_(hooks) {
        for (const QString& id : subject.capacityIds())
            merged_.push_back(&historyWithId(id));
        chooseRange(asked);
    }

    void read() {
        const LoadChange& change = subject_.change;
        const bool movesWorkspaces = !change.movedIn.empty() || !change.movedOut.empty();
        const CategoryChoice categories = movesWorkspaces ? CategoryChoice() : CategoryChoice::of(merged_, range_);
        subject_.hours = clockHoursOf({start_, range_.end}, accounts_.zone);
        subject_.recorded = summarize(*merged_.front(), range_);
        LoadSeries load = loadOf(*merged_.front(), categories, subject_.doubts);
        for (const Consumer& workspace : change.movedOut)
            load.subtract(loadOf(*merged_.front(), workspace));
        for (const PlacedWorkspace& placed : change.movedIn)
            load.add(loadOf(historyWithId(placed.capacityId), placed.workspace));
        subject_.today = todayOf(*merged_.front(), accounts_, PlanPlayer(load, subject_.hours), !movesWorkspaces);

        for (const History* other : std::span(merged_).subspan(1)) {
            Doubts doubts;
            const LoadSeries more = loadOf(*other, categories, doubts);
            addTo(subject_.today, todayOf(*other, accounts_, PlanPlayer(more, subject_.hours), true));
            subject_.doubts.add(doubts);
            load.add(more);
        }
        const bool rejectsJobsAlready = subject_.recorded.values.timeIn(Stage::SurgeProtection) > 0s;
        subject_.mayShrink = subject_.doubts.allowSmallerSku(rejectsJobsAlready);
        subject_.load = std::make_shared<const LoadSeries>(std::move(load));
    }

private:
    const History& historyWithId(const QString& id) const { return accounts_.historyOf(accounts_.capacityWithId(id)); }

    /// The time that all have. One whose timepoints begin a little later may just have been idle.
    void chooseRange(TimeRange asked) {
        std::vector<const History*> all;
        std::vector<Capacity> capacities;
        for (const QString& id : subject_.change.sourceIdsWith(subject_.capacity.id)) {
            all.push_back(&historyWithId(id));
            capacities.push_back(all.back()->capacity());
        }
        subject_.spansRegions = regionsOf(capacities).size() > 1;
        TimeRange any;
        TimeRange common = kPlausibleTime;
        for (const History* history : all) {
            const TimeRange span = history->capacity().span;
            if (!span.overlaps(asked) || !span.overlaps(all.front()->capacity().span))
                throw Error(
                    all.size() == 1
                        ? Text::tr("There are no timepoints in this range to plan by.")
                        : Text::tr("%1 has no timepoints in the time that is compared.").arg(history->capacity().name));
            any = any.joined(span);
            raiseTo(subject_.largestCu, history->capacity().baseCu);
            common = common.within({span.start - kTimepointsPerDay, span.end + kTimepointsPerDay});
        }
        range_ = asked.within(any).within(common);
        if (range_.empty())
            throw Error(Text::tr("These capacities have no timepoints of the same time."));
        range_.start = std::max(range_.start, range_.end - kLongestPlannedRange);
        start_ = std::max(any.start, range_.start - kTimepointsPerDay);
        for (const History* history : all)
            subject_.risePct = std::max(subject_.risePct, lastWeeksRisePct(*history, range_));
    }

    LoadSeries loadOf(const History& history, const CategoryChoice& categories, Doubts& doubts) const {
        hooks_.announce(Text::tr("Reading the load"), kUnknownShare);
        RecordedLoad read = readLoad(history, start_, range_, categories, hooks_.stop);
        doubts = Doubts::of(history, summarize(history, range_), read.replayed);
        addRunningWork(history, read.series, hooks_.stop);
        // Beside whole data they are judged too, or a plan would leave out an overload that is on record.
        for (const std::size_t place : read.placesWithOnlyUsage)
            read.series.steps[place].isKnown = doubts.hasLoadToJudge();
        read.series.undoPauses();
        return std::move(read.series);
    }

    LoadSeries loadOf(const History& history, const Consumer& workspace) {
        hooks_.announce(Text::tr("Reading the workspace's operations"), kUnknownShare);
        const Ranking ranking = rankConsumers(history, range_, Dimension::Workspace, hooks_.stop);
        const ConsumerDirectory& workspaces = history.directory(Dimension::Workspace);
        if (!std::ranges::contains(ranking.entries, workspaces.current(workspace), &Ranking::Entry::consumer))
            throw Error(Text::tr("No operations of %1 are stored for this range. Moving a workspace takes Operation "
                                 "events, or the Metrics app's timepoint tables.")
                            .arg(qstr(workspace.name.empty() ? workspace.id : workspace.name)));
        raiseTo(subject_.unexplainedPct, percentOf(ranking.restCuMs, ranking.totalCuMs));
        LoadSeries load = loadOfOperations(history, workspaces.namesOf(workspace), start_, range_);
        addRunningWork(history, load, hooks_.stop);
        return load;
    }

    const Accounts& accounts_;
    PlanSubject& subject_;
    const WorkHooks& hooks_;
    /// The capacity itself comes first.
    std::vector<const History*> merged_;
    TimeRange range_;
    Timepoint start_;
};

} // namespace

QStringList LoadChange::sourceIdsWith(const QString& ownId) const {
    QStringList ids = capacityIdsWith(ownId);
    for (const PlacedWorkspace& placed : movedIn)
        ids << placed.capacityId;
    return ids;
}

PlanSubject PlanSubject::of(const Accounts& accounts, const Capacity& capacity, TimeRange range,
                            const LoadChange& change, const WorkHooks& hooks) {
    PlanSubject subject{.capacity = capacity, .change = change, .prices = accounts.listPricesOf(capacity)};
    SubjectReader(accounts, subject, range, hooks).read();
    return subject;
}

} // namespace headroom
