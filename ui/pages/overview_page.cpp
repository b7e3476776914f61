#include "ui/pages/overview_page.h"

#include "core/model/format.h"
#include "core/results/capacity_results.h"
#include "core/results/incident_results.h"
#include "core/results/outage_results.h"
#include "ui/widgets/controls.h"

#include <QBoxLayout>

#include <ranges>

namespace headroom {
namespace {

constexpr int kSinceLastVisitTab = 0;
constexpr int kInRangeTab = 1;
constexpr std::size_t kMostListedIncidents = 100;
constexpr std::size_t kCausesAtATime = 12;
constexpr int kMostOutageRows = 4;
/// Looking into an incident and coming back is still the same visit.
constexpr auto kLongestRestInVisit = 1h;

} // namespace

struct OverviewPage::Findings {
    Conclusion conclusion{};
    std::vector<Outage> outages{};
    IncidentList sinceLastVisit{};
    IncidentList inRange{};
    Table capacities{};

    static Findings of(std::vector<CapacityOverview> all, const HistorySource& historyOf, TimeRange range,
                       const settings::SeenUntil& lastVisit) {
        const std::span<const CapacityOverview> leading = leadingOverviews(all);
        const auto unseen = [&](const Capacity& capacity) {
            const auto seen = lastVisit.find(capacity.id);
            return seen != lastVisit.end() ? TimeRange{seen->second, kPlausibleTime.end} : range;
        };
        Findings findings;
        findings.inRange =
            latestIncidentsOf(leading, [range](const Capacity&) { return range; }, kMostListedIncidents, historyOf);
        QString news;
        if (!lastVisit.empty()) {
            findings.sinceLastVisit = latestIncidentsOf(leading, unseen, kMostListedIncidents, historyOf);
            news = sinceLastVisitSentence(findings.sinceLastVisit);
        }
        findings.conclusion = homeConclusion(leading, news);
        for (const CapacityOverview& overview : leading) {
            if (overview.state.needsAction())
                findings.outages.push_back({.capacity = overview.capacity, .state = overview.state});
        }
        findings.capacities = overviewTable(std::move(all), range);
        return findings;
    }
};

struct OverviewPage::Details {
    std::optional<Outage> outage{};
    std::vector<PlacedIncident> incidents{};
};

OverviewPage::OverviewPage(Session& session)
    : Page(session), advice_(new Advice), outageTable_(new TableView(tr("Throttled now"))),
      outageCard_(cardOf({headingOf(tr("Throttled now, or when last seen"))}, {outageTable_})),
      which_(makeTabs(tr("Which incidents"), {tr("Since your last visit"), tr("In this range")})),
      incidentNote_(plainLabel({}, "muted")), incidentTable_(new TableView(tr("Incidents"))),
      capacities_(new TableView(tr("All capacities"))), read_(session.slowReader()),
      detailsRead_(session.slowReader()) {
    outageTable_->fitHeightToRows(kMostOutageRows);
    outageCard_->hide();
    QWidget* incidentCard = cardOf(
        {rowOf({headingOf(tr("Incidents")), which_, incidentNote_}), incidentTable_->makeFilter()}, {incidentTable_});
    QWidget* capacityCard =
        cardOf({headingOf(tr("All capacities, the worst first")), capacities_->makeFilter()}, {capacities_});
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(12, 8, 12, 8);
    column->addWidget(advice_);
    column->addWidget(outageCard_);
    column->addWidget(splitOf(Qt::Vertical, {{incidentCard, 2}, {capacityCard, 3}}), 1);
    connect(&session.states(), &CapacityStates::changed, this, [this] {
        if (isVisible())
            refresh();
    });
    connect(which_, &QTabBar::currentChanged, this, [this] {
        isListChosen_ = true;
        showLists();
        readDetails();
    });
    for (TableView* table : {outageTable_, incidentTable_, capacities_})
        connect(table, &TableView::rowChosen, table, &TableView::openFirstLink);
}

void OverviewPage::refresh() {
    if (!view().showsAllCapacities())
        return;
    const Instant now = currentInstant();
    const bool wasAway = now - std::exchange(lastShown_, now) > kLongestRestInVisit;
    if (wasAway || storePath_ != session().path()) {
        storePath_ = session().path();
        lastVisit_ = settings::seenUntil(storePath_);
        isListChosen_ = false;
    }
    detailsRead_.cancel();
    read_.request(
        [range = view().range(), policy = view().spikes(), rules = settings::alerts().rules,
         lastVisit = lastVisit_](Reading& reading, const std::stop_token& stop) {
            const HistorySource historyOf = reading.source(policy);
            const OverviewRequest request{.range = range, .now = currentInstant(), .rules = rules};
            return Findings::of(overviewsOf(reading.capacities(), historyOf, request, stop), historyOf, range,
                                lastVisit);
        },
        [this](Findings findings) { showFindings(std::move(findings)); });
}

void OverviewPage::showFindings(Findings findings) {
    detailsRead_.cancel();
    advice_->say(findings.conclusion);
    capacities_->setTable(std::move(findings.capacities), view().look().zone);
    // The causes on capacities that have not changed still hold.
    std::vector<PlacedIncident> known = sinceLastVisit_.listed;
    known.append_range(inRange_.listed);
    std::erase_if(known, [this](const PlacedIncident& each) {
        return !std::ranges::contains(session().capacities(), each.capacity);
    });
    copyCauses(known, findings.sinceLastVisit.listed);
    copyCauses(known, findings.inRange.listed);
    sinceLastVisit_ = std::move(findings.sinceLastVisit);
    inRange_ = std::move(findings.inRange);
    const auto isAsBefore = [](const Outage& one, const Outage& other) {
        return one.capacity == other.capacity && one.state.urgency == other.state.urgency;
    };
    if (std::ranges::equal(findings.outages, outages_, isAsBefore)) {
        for (auto&& [kept, found] : std::views::zip(outages_, findings.outages))
            kept.state = found.state;
    } else {
        outages_ = std::move(findings.outages);
        workedOut_ = 0;
    }

    const QSignalBlocker quiet(which_);
    which_->setTabVisible(kSinceLastVisitTab, !lastVisit_.empty());
    which_->setTabText(kSinceLastVisitTab, tr("Since your last visit (%1)").arg(format::count(sinceLastVisit_.count)));
    which_->setTabText(kInRangeTab, tr("In this range (%1)").arg(format::count(inRange_.count)));
    if (!isListChosen_)
        which_->setCurrentIndex(sinceLastVisit_.count > 0 ? kSinceLastVisitTab : kInRangeTab);
    showLists();
    readDetails();
    settings::SeenUntil seen;
    for (const Capacity& capacity : session().capacities())
        seen[capacity.id] = capacity.span.end;
    if (seen != settings::seenUntil(storePath_))
        settings::saveSeenUntil(storePath_, seen);
}

IncidentList& OverviewPage::shownIncidents() {
    return which_->currentIndex() == kSinceLastVisitTab ? sinceLastVisit_ : inRange_;
}

void OverviewPage::showLists() {
    const QTimeZone zone = view().look().zone;
    outageCard_->setVisible(!outages_.empty());
    outageTable_->setTable(outageTable(outages_, workedOut_, zone), zone);
    const IncidentList& list = shownIncidents();
    incidentNote_->setText(list.count > std::ssize(list.listed) ? incidentCountSentence(list) : QString());
    incidentTable_->setTable(incidentTable(list.listed, std::nullopt), zone);
}

void OverviewPage::readDetails() {
    Details wanted;
    if (workedOut_ < outages_.size())
        wanted.outage = outages_[workedOut_];
    const auto lacksCause = [](const PlacedIncident& incident) { return !incident.causes; };
    wanted.incidents.assign_range(shownIncidents().listed | std::views::filter(lacksCause) |
                                  std::views::take(kCausesAtATime));
    if (!wanted.outage && wanted.incidents.empty())
        return;
    detailsRead_.request(
        [wanted, policy = view().spikes()](Reading& reading, const std::stop_token& stop) {
            const HistorySource historyOf = reading.source(policy);
            Details details = wanted;
            if (wanted.outage)
                details.outage = Outage::of(historyOf(wanted.outage->capacity), wanted.outage->state, {}, false, stop);
            findCauses(details.incidents, historyOf, stop);
            return details;
        },
        [this](const Details& details) { takeDetails(details); });
}

void OverviewPage::takeDetails(const Details& details) {
    if (details.outage) {
        outages_.at(workedOut_) = *details.outage;
        ++workedOut_;
    }
    copyCauses(details.incidents, sinceLastVisit_.listed);
    copyCauses(details.incidents, inRange_.listed);
    showLists();
    if (isVisible())
        readDetails();
}

} // namespace headroom
