#include "ui/pages/story_page.h"

#include "core/model/text.h"
#include "core/results/consumer_titles.h"
#include "core/results/incident_results.h"
#include "core/results/story_results.h"
#include "ui/charts/story_figure.h"
#include "ui/theme/theme.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/linked_chart.h"

#include <QBoxLayout>

namespace headroom {

StoryPage::StoryPage(Session& session)
    : Page(session), title_(plainLabel()), workspace_(roleButton({}, "link")),
      widen_(roleButton(tr("Show 30 days"), "link")), advice_(new Advice), chart_(new ChartView),
      parts_(makeTabs(tr("Its figures"),
                      {tr("Items"), tr("By day"), tr("By operation"), tr("Users"), tr("Its incidents"), tr("Runs")})),
      table_(new TableView(tr("Figures"))), filter_(table_->makeFilter()), read_(session.slowReader()),
      incidentsRead_(session.slowReader()) {
    constexpr int kWidestTitle = 620;
    title_->setObjectName("storyTitle");
    title_->setFont(uiFont(15, QFont::DemiBold));
    title_->setMaximumWidth(kWidestTitle);
    chart_->setAccessibleName(tr("By day"));
    QPushButton* back = roleButton(tr("‹ Back"), "link");
    auto* header = new QHBoxLayout;
    for (QWidget* part : std::initializer_list<QWidget*>{back, title_, workspace_})
        header->addWidget(part);
    header->addStretch();
    header->addWidget(widen_);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(12, 6, 12, 8);
    column->setSpacing(3);
    column->addLayout(header);
    column->addWidget(advice_);
    column->addWidget(splitOf(Qt::Vertical, {{cardOf({}, {chart_}), 6},
                                             {cardOf({parts_, filter_}, {table_, table_->totalRow()}), 5}}),
                      1);

    refreshOn(&ViewState::pricesChanged);
    linkGestures(*chart_, view(), false);
    readOutDrawnValues(*chart_);
    connect(back, &QPushButton::clicked, this, &StoryPage::backWanted);
    connect(widen_, &QPushButton::clicked, this, [this] { view().showLength(30 * kTimepointsPerDay); });
    connect(workspace_, &QPushButton::clicked, this,
            [this] { emit linkOpened(linkTo(subject_.value().itsWorkspace()).value()); });
    connect(parts_, &QTabBar::currentChanged, this, [this] {
        filter_->clear();
        showPart();
    });
}

void StoryPage::beginSubject(const Consumer& subject) {
    constexpr qsizetype kLongestWorkspace = 40;
    subject_ = subject;
    story_.reset();
    key_.reset();
    title_->setText(printable(storyTitle(subject)));
    title_->setToolTip(plainToolTip(storyTitle(subject) + '\n' + qstr(subject.id)));
    workspace_->setVisible(subject.by == Dimension::Item && linkTo(subject.itsWorkspace()));
    workspace_->setText(tr("in %1")
                            .arg(shortened(printable(consumerTitle(subject.itsWorkspace())), kLongestWorkspace))
                            .replace('&', "&&"));
    advice_->say({.headline = tr("Reading...")});
    chart_->setFigure({.look = view().look()});
    filter_->clear();
    const QSignalBlocker quiet(parts_);
    parts_->setTabVisible(static_cast<int>(Part::Items), subject.by != Dimension::Item);
    parts_->setTabVisible(static_cast<int>(Part::Users), subject.by != Dimension::User);
    parts_->setCurrentIndex(static_cast<int>(subject.by == Dimension::Item ? Part::Days : Part::Items));
    showPart();
}

void StoryPage::refresh() {
    struct Told {
        std::shared_ptr<const Story> story;
        Figure figure;
    };
    const Look look = view().look();
    if (!look.subject)
        return;
    if (subject_ != look.subject)
        beginSubject(*look.subject);
    widen_->setVisible(view().range().length() < std::chrono::weeks(1) && !view().showsAll());
    if (!key_.update(session(), view().range(), view().prices()))
        return;
    session().readHistory(
        read_,
        [look, range = view().range()](const History& history, const std::stop_token& stop) {
            const auto story = std::make_shared<const Story>(storyInView(history, range, look, stop));
            return Told{.story = story, .figure = storyFigure(history, *story, range, look)};
        },
        [this](Told told) {
            story_ = std::move(told.story);
            advice_->say(storyConclusion(*story_, view().prices()));
            chart_->setFigure(std::move(told.figure));
            showPart();
        });
}

void StoryPage::showPart() {
    incidentsRead_.cancel();
    const auto show = [this](Table table) { table_->setTable(std::move(table), view().look().zone); };
    const Prices& prices = view().prices();
    if (!story_)
        return show({.columns = {}, .emptyNote = tr("Reading...")});
    switch (static_cast<Part>(parts_->currentIndex())) {
    case Part::Items: return show(storyPartTable(*story_, Dimension::Item, prices));
    case Part::Days: return show(dayTable(*story_, prices));
    case Part::Operations: return show(storyPartTable(*story_, Dimension::Operation, prices));
    case Part::Users: return show(storyPartTable(*story_, Dimension::User, prices));
    case Part::Runs: return show(runTable(story_));
    case Part::Incidents: break;
    }
    show({.columns = {}, .emptyNote = tr("Reading...")});
    readIncidents();
}

void StoryPage::readIncidents() {
    session().readHistory(
        incidentsRead_,
        [story = story_, range = view().range()](const History& history, const std::stop_token& stop) {
            std::vector<PlacedIncident> incidents = incidentsOf(history, range);
            findCauses(incidents, history, stop);
            return storyIncidentTable(*story, incidents);
        },
        [this](Table table) { table_->setTable(std::move(table), view().look().zone); });
}

} // namespace headroom
