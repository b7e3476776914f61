#include "ui/pages/incidents_page.h"

#include "core/model/format.h"
#include "core/results/cause_results.h"
#include "ui/charts/timeline_figure.h"
#include "ui/theme/theme.h"
#include "ui/widgets/controls.h"

#include <QStackedWidget>
#include <QTabBar>

namespace headroom {
namespace {

/// Side by side, so that the points leave the tables their height.
constexpr int kEvidenceColumns = 2;

Figure throttlingFigure(const History& history, TimeRange range, const Look& look, int width) {
    Figure figure = timelineFigure(makeFrame(history, range, width), look, std::array{TimelinePane::Throttling});
    for (Series& line : figure.panes.front().series)
        line.name = line.tag; // There is little room.
    figure.look.focus.reset();
    return figure;
}

std::optional<Incident> incidentAfter(const std::vector<Incident>& all, Timepoint at) {
    const auto later = std::ranges::partition_point(all, [at](const Incident& i) { return i.range.start <= at; });
    return later != all.end() ? std::optional(*later) : std::nullopt;
}

std::optional<Incident> incidentBefore(const std::vector<Incident>& all, Timepoint at) {
    const auto later = std::ranges::partition_point(all, [at](const Incident& i) { return i.range.end <= at; });
    return later != all.begin() ? std::optional(*std::prev(later)) : std::nullopt;
}

} // namespace

IncidentsPage::IncidentsPage(Session& session)
    : Page(session), list_(new TableView(tr("Incidents"))),
      chart_(new LinkedChart(session, tr("Throttling"), throttlingFigure, true)),
      explanation_(plainLabel({}, "", true)), evidence_(new PointList("evidence", kEvidenceColumns)),
      causes_(new TableView(tr("Causes"))), affected_(new TableView(tr("Affected"))),
      events_(new TableView(tr("System events"))), report_(roleButton(tr("Report on this incident..."), "link")),
      handOver_(roleButton(tr("Hand over..."), "link")), listRead_(session.slowReader()),
      causesRead_(session.slowReader()), labelsRead_(session.slowReader()), eventsRead_(session.slowReader()),
      jumpRead_(session.quickReader()) {
    explanation_->setObjectName("explanation");
    explanation_->setFont(uiFont(13, QFont::DemiBold));
    explanation_->setTextInteractionFlags(Qt::TextSelectableByMouse);
    evidence_->setContentsMargins(8, 0, 8, 0);
    QTabBar* tabs = makeTabs(tr("Causes, those affected, or system events"), {});
    auto* parties = new QStackedWidget;
    auto* filters = new QStackedWidget;
    for (TableView* table : {causes_, affected_, events_}) {
        tabs->addTab(table->accessibleName());
        parties->addWidget(table);
        filters->addWidget(table->makeFilter());
    }
    filters->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
    connect(tabs, &QTabBar::currentChanged, filters, &QStackedWidget::setCurrentIndex);
    connect(tabs, &QTabBar::currentChanged, parties, &QStackedWidget::setCurrentIndex);
    QWidget* tabRow = rowOf({tabs});
    tabRow->layout()->setContentsMargins(0, 0, 0, 0);
    for (QWidget* part : std::initializer_list<QWidget*>{report_, handOver_, filters})
        tabRow->layout()->addWidget(part);
    connect(handOver_, &QPushButton::clicked, this, [this] {
        frame(chosen_.value());
        emit handOverWanted();
    });
    connect(report_, &QPushButton::clicked, this, [this] {
        frame(chosen_.value());
        emit reportWanted();
    });
    list_->setSelectionMode(QAbstractItemView::SingleSelection);
    QWidget* listCard = cardOf({headingOf(tr("Incidents")),
                                plainLabel(tr("Click one to frame it; double-click to open the timeline."), "muted"),
                                list_->makeFilter()},
                               {list_});
    setContent(splitOf(Qt::Vertical, {{splitOf(Qt::Horizontal, {{listCard, 7}, {cardOf({}, {chart_}), 3}}), 2},
                                      {cardOf({explanation_}, {evidence_, tabRow, parties}, parties), 3}}));
    refreshOn(&ViewState::pricesChanged);
    connect(list_, &TableView::rowChosen, this, [this](std::size_t row) { frame(incidents_.at(row).facts.incident); });
    connect(list_, &TableView::rowActivated, this, [this](std::size_t row) {
        frame(incidents_.at(row).facts.incident);
        emit timelineWanted();
    });
}

void IncidentsPage::refresh() {
    chart_->refresh();
    // Another incident may have been selected on the timeline meanwhile.
    const auto isSelected = [this](const PlacedIncident& placed) {
        return placed.facts.incident.range.overlaps(view().selection());
    };
    if (std::ranges::any_of(incidents_, isSelected) && chosen_ && !chosen_->range.overlaps(view().selection()))
        listKey_.reset();
    if (listKey_.update(session(), {}))
        session().readHistory(
            listRead_, [](const History& history, const auto&) { return incidentsOf(history, kPlausibleTime); },
            [this](std::vector<PlacedIncident> incidents) { showIncidents(std::move(incidents)); });
    if (eventsKey_.update(session(), view().range(), view().prices()))
        session().readHistory(
            eventsRead_,
            [range = view().range(), prices = view().prices()](const History& history, const auto&) {
                return systemEventTable(history, range, prices);
            },
            [this](Table table) { events_->setTable(std::move(table), view().look().zone); });
}

void IncidentsPage::showIncidents(std::vector<PlacedIncident> incidents) {
    // The causes of the same capacity stay until the new ones come, so that live data does not make them blink.
    copyCauses(incidents_, incidents);
    incidents_ = std::move(incidents);
    labelsRead_.cancel();
    labelsAreStale_ = true;
    fillList();
    // The one that is selected on the timeline, else the worst in view, else the worst.
    const auto chosen = std::ranges::max_element(incidents_, {}, [this](const PlacedIncident& placed) {
        const Incident& incident = placed.facts.incident;
        return std::tuple(incident.range.overlaps(view().selection()), incident.range.overlaps(view().range()),
                          incident.worstStage, incident.timeInWorst);
    });
    chosen_ = chosen == incidents_.end() ? std::nullopt : std::optional(chosen->facts.incident);
    explainChosen();
}

void IncidentsPage::fillList() {
    const Capacity capacity = view().capacity().value_or(Capacity());
    list_->setTable(incidentTable(incidents_, capacity), view().look().zone);
}

void IncidentsPage::markChosen() {
    const auto row = std::ranges::find(incidents_, chosen_.value().range,
                                       [](const PlacedIncident& placed) { return placed.facts.incident.range; });
    list_->showRow(static_cast<std::size_t>(row - incidents_.begin()));
}

/// The causes of all incidents take longer than the list and the chosen one's, so they are read last.
void IncidentsPage::readCauseLabels() {
    if (!std::exchange(labelsAreStale_, false))
        return;
    session().readHistory(
        labelsRead_,
        [incidents = incidents_](const History& history, const std::stop_token& stop) {
            std::vector<PlacedIncident> withCauses = incidents;
            findCauses(withCauses, history, stop);
            return withCauses;
        },
        [this](std::vector<PlacedIncident> withCauses) {
            incidents_ = std::move(withCauses);
            fillList();
        });
}

void IncidentsPage::frame(const Incident& incident) {
    chosen_ = incident;
    view().select(TimeRange::of(incident.worstSince));
    view().setRange(framed(incident));
    explainChosen();
}

void IncidentsPage::explainChosen() {
    report_->setEnabled(chosen_.has_value());
    handOver_->setEnabled(chosen_.has_value());
    if (!chosen_) {
        causesRead_.cancel();
        explanation_->setText(tr("There is no incident to explain."));
        evidence_->setPoints({});
        causes_->setTable({}, {});
        affected_->setTable({}, {});
        return;
    }
    const Incident incident = *chosen_;
    markChosen();
    session().readHistory(
        causesRead_,
        [=](const History& history, const std::stop_token& stop) { return attribute(history, incident, true, stop); },
        [this, incident](const Attribution& attribution) {
            const QTimeZone zone = view().look().zone;
            explanation_->setText(
                tr("%1: %2").arg(format::shortTime(incident.range.start, zone), causeHeadline(attribution.causes)));
            evidence_->setPoints(causeEvidence(attribution, zone));
            causes_->setTable(causeTable(attribution.causes), zone);
            affected_->setTable(affectedTable(attribution, true), zone);
            readCauseLabels();
        });
}

void IncidentsPage::jump(int direction) {
    const bool isForward = direction > 0;
    Timepoint from = view().selection().start;
    if (view().selection().empty())
        from = isForward ? view().range().start - kOneTimepoint : view().range().end;
    session().readHistory(
        jumpRead_,
        [from, isForward](const History& history, const auto&) {
            const std::vector<Incident> all = incidentsIn(history.lifecycle().throttled, kPlausibleTime);
            return isForward ? incidentAfter(all, from) : incidentBefore(all, from);
        },
        [this](const std::optional<Incident>& incident) {
            if (incident)
                frame(*incident);
        });
}

} // namespace headroom
