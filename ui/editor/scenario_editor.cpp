#include "ui/editor/scenario_editor.h"

#include "core/results/summary_results.h"
#include "ui/dialogs/file_choosers.h"
#include "ui/widgets/controls.h"

#include <QBoxLayout>
#include <QGridLayout>
#include <QJsonDocument>

namespace headroom {

namespace {

constexpr qsizetype kLongestShownNotes = 600;

enum RivalChoice : std::uint8_t { NoRival, ThisVersion, ScenarioFile };

QString scenarioFilter() {
    return Text::tr("Scenarios (*.json)");
}

/// The same range of another run, or if that lies elsewhere, the range as many days into it.
TimeRange rangeWithin(TimeRange span, TimeRange range, TimeRange ownSpan) {
    const Timepoints shift =
        span.overlaps(ownSpan) ? Timepoints(0) : timepointOf(dayOf(span.start)) - timepointOf(dayOf(ownSpan.start));
    return {range.start + shift, range.end + shift};
}

} // namespace

ScenarioEditor::ScenarioEditor(Session& session, QWidget* parent)
    : FormDialog(tr("Design a simulation"), QDialogButtonBox::Close, parent), session_(session),
      panel_(new ScenarioPanel), rivals_(new QComboBox), comparison_(new ComparisonView(view_, tr("Simulation"))),
      save_(roleButton(tr("&Save..."), "")),
      keep_(buttons().addButton(tr("&Keep this run"), QDialogButtonBox::ActionRole)), read_(session.slowReader()) {

    listRivals();
    connect(&session, &Session::storeChanged, this, &ScenarioEditor::listRivals);
    layOut();
    connect(panel_, &ScenarioPanel::edited, this, &ScenarioEditor::checkScenario);
    for (const auto signal : {&ViewState::changed, &ViewState::lookChanged, &ViewState::pricesChanged})
        connect(&view_, signal, this, &ScenarioEditor::redraw);
    connect(&comparison_->chart(), &ChartView::dataWidthChanged, this, &ScenarioEditor::redraw);
    connect(rivals_, &QComboBox::activated, this, &ScenarioEditor::chooseRival);
    connect(save_, &QPushButton::clicked, this, &ScenarioEditor::saveFile);
    connect(keep_, &QPushButton::clicked, this, &ScenarioEditor::keep);
    load(scenarioGallery().at(0));
}

void ScenarioEditor::showEvent(QShowEvent* event) {
    FormDialog::showEvent(event);
    panel_->setFocus();
    view_.changeLook([this](Look& look) { look = session_.view().look(); });
    view_.setDefaultPrices(session_.view().prices());
}

void ScenarioEditor::layOut() {
    QPushButton* gallery = roleButton(tr("&Gallery"), "");
    gallery->setMenu(new QMenu(gallery));
    for (const QJsonObject& json : scenarioGallery())
        addCommand(gallery->menu(), json["name"].toString(), {}, [this, json] {
            if (mayDiscard())
                load(json);
        });
    QPushButton* open = roleButton(tr("&Open..."), "");
    connect(open, &QPushButton::clicked, this, &ScenarioEditor::openFile);
    QPushButton* showAll = roleButton(tr("Show all"), "link");
    connect(showAll, &QPushButton::clicked, this, [this] { view_.setRange(view_.span()); });
    connect(&view_, &ViewState::changed, showAll, [=, this] { showAll->setVisible(!view_.showsAll()); });
    keep_->setToolTip(tr("Stores it like a recorded capacity, with its drill-down, incidents and report."));
    for (QPushButton* button : findChildren<QPushButton*>())
        button->setAutoDefault(false);
    rivals_->setFixedWidth(270);

    QFrame* card = roleFrame("card");
    auto* cardLayout = new QVBoxLayout(card);
    cardLayout->addWidget(comparison_);
    cardLayout->setContentsMargins(4, 4, 4, 4);
    panel_->setFixedWidth(310);
    auto* grid = new QGridLayout;
    grid->addWidget(rowOf({gallery, open, save_}), 0, 0);
    grid->addWidget(panel_, 1, 0);
    grid->addWidget(rowOf({buddyLabel(tr("Compare &with"), rivals_), rivals_, showAll}), 0, 1);
    grid->addWidget(card, 1, 1);
    grid->setColumnStretch(1, 1);
    grid->setRowStretch(1, 1);
    body().addLayout(grid);
    resize(QSize(1440, 900).boundedTo(screen()->availableSize() - QSize(20, 50)));
}

void ScenarioEditor::load(const QJsonObject& json) {
    saved_ = json;
    scenario_.reset();
    view_.setCapacity(std::nullopt);
    panel_->setJson(json);
}

bool ScenarioEditor::mayDiscard() {
    return panel_->json() == saved_ ||
           confirmRemoval(
               this, tr("Discard your changes to the scenario?"),
               tr("They have not been saved to a file. To save them, choose Cancel, then Save in the editor."),
               tr("Discard"));
}

void ScenarioEditor::openFile() {
    if (!mayDiscard())
        return;
    const QString path = chooseFile(this, tr("Open a scenario"), scenarioFilter());
    if (!path.isEmpty())
        showingProblems(this, [&] { load(loadScenarioJson(path)); });
}

void ScenarioEditor::saveFile() {
    const QString path =
        chooseTarget(this, tr("Save the scenario"), panel_->json()["name"].toString(), {scenarioFilter()});
    if (path.isEmpty())
        return;
    showingProblems(this, [&] {
        session_.refuseToOverwriteStore(path);
        writeWholeFile(path, QJsonDocument(panel_->json()).toJson());
        saved_ = panel_->json();
    });
}

void ScenarioEditor::keep() {
    const Scenario scenario = scenario_.value();
    const auto& stored = session_.capacities();
    if (std::ranges::find(stored, capacityOf(scenario).id, &Capacity::id) != stored.end() &&
        !confirmRemoval(this, tr("Replace the kept run \"%1\"?").arg(scenario.name),
                        tr("To keep both, give this one another name."), tr("Replace")))
        return;
    emit keepChosen(scenario);
    accept();
}

void ScenarioEditor::listRivals() {
    const QString chosen = rivals_->currentText();
    rivals_->clear();
    rivals_->addItems({tr("Nothing"), tr("This version, as I go on editing"), tr("A scenario file...")});
    for (const Capacity& capacity : session_.capacities()) {
        if (capacity.simulated)
            rivals_->addItem(tr("Kept run: %1").arg(printable(capacity.name)), static_cast<int>(capacity.key));
    }
    rivals_->setCurrentText(chosen);
    if (std::holds_alternative<CapacityKey>(rival_))
        chooseRival();
}

void ScenarioEditor::chooseRival() {
    rival_ = {};
    if (rivals_->currentIndex() == ThisVersion && scenario_) {
        rival_ = *scenario_;
    } else if (rivals_->currentIndex() == ScenarioFile) {
        if (const QString path = chooseFile(this, tr("Compare with a scenario"), scenarioFilter()); !path.isEmpty())
            showingProblems(this, [&] { rival_ = loadScenario(path); });
    } else if (rivals_->currentIndex() > ScenarioFile) {
        rival_ = static_cast<CapacityKey>(rivals_->currentData().toInt());
    }
    if (std::holds_alternative<std::monostate>(rival_))
        rivals_->setCurrentIndex(NoRival);
    redraw();
}

void ScenarioEditor::checkScenario() {
    try {
        scenario_ = panel_->check();
        view_.setCapacity(capacityOf(*scenario_));
    } catch (const Error& fault) {
        scenario_.reset();
        read_.cancel();
        comparison_->showFault(messageOf(fault));
    }
    keep_->setEnabled(scenario_.has_value());
}

void ScenarioEditor::redraw() {
    if (!scenario_)
        return;
    comparison_->expectNews();
    read_.request(
        [scenario = *scenario_, rival = rival_, range = view_.range(), look = view_.look(), prices = view_.prices(),
         width = comparison_->chart().dataWidth()](Reading& reading, const std::stop_token& stop) {
            Comparison compared{tr("This"), playedRangeOf(scenario, range, width, stop)};
            if (const auto* other = std::get_if<Scenario>(&rival)) {
                compared.other =
                    playedRangeOf(*other, rangeWithin(other->period(), range, scenario.period()), width, stop);
            } else if (const auto* key = std::get_if<CapacityKey>(&rival)) {
                const History& kept = reading.history(*key, {});
                compared.other =
                    playedRangeOf(kept, rangeWithin(kept.capacity().span, range, scenario.period()), width);
                countHeldBack(kept, compared.other, stop);
            }
            QString sentence = compared.played.summary.windows() > 0 ? verdictOf(compared.played.summary, look.zone)
                                                                     : tr("Nothing happens yet. Add a job or traffic.");
            if (!std::holds_alternative<std::monostate>(rival)) {
                compared.otherName = tr("Other");
                sentence = differenceOf(compared.other, compared.played, prices);
            }
            Conclusion conclusion{.headline = sentence};
            if (!scenario.notes.isEmpty())
                conclusion.points << scenario.notes.left(kLongestShownNotes);
            return ComparisonView::Contents::of(conclusion, compared, look, prices);
        },
        [this](ComparisonView::Contents contents) { comparison_->setContents(std::move(contents)); });
}

} // namespace headroom
