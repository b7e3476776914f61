#include "ui/commands/view_menu.h"

#include "core/model/format.h"
#include "core/settings/settings.h"
#include "ui/dialogs/time_dialogs.h"
#include "ui/theme/theme.h"
#include "ui/widgets/controls.h"

#include <QActionGroup>
#include <QApplication>
#include <QInputDialog>

namespace headroom {

ViewMenu::ViewMenu(ViewState& view, QWidget* window) : QMenu(tr("&View"), window), view_(view) {
    addLengths();
    addMoves();
    addSeparator();
    addSteps();
    addSeparator();
    addDisplayChoices();
    addZones();
    addThemes();
}

void ViewMenu::follow(const std::function<void()>& update) {
    update();
    connect(&view_, &ViewState::changed, this, update);
    connect(&view_, &ViewState::lookChanged, this, update);
}

QAction* ViewMenu::addDataCommand(const QString& text, const QList<QKeySequence>& keys,
                                  const std::function<void()>& run) {
    QAction* action = addCommand(this, text, {}, run);
    action->setShortcuts(keys);
    follow([this, action] { action->setEnabled(!view_.span().empty()); });
    return action;
}

void ViewMenu::addLengths() {
    QMenu* menu = addMenu(tr("&Range"));
    addLength(menu, tr("1 hour"), tr("1h"), 1h);
    addLength(menu, tr("6 hours"), tr("6h"), 6h);
    addLength(menu, tr("24 hours"), tr("24h"), 24h);
    addLength(menu, tr("7 days"), tr("7d"), 7 * kTimepointsPerDay);
    addLength(menu, tr("14 days"), tr("14d"), 14 * kTimepointsPerDay);
    addLength(menu, tr("30 days"), tr("30d"), 30 * kTimepointsPerDay);
    addLength(menu, tr("All"), tr("All"), std::nullopt);
    menu->addSeparator();
    addNamedRanges(menu);
}

void ViewMenu::addNamedRanges(QMenu* menu) {
    for (std::size_t place = 0; const RangeChoice& choice : namedRangesIn(view_.typingContext())) {
        // The present moves on while the menu is closed.
        const auto range = [this, place] { return namedRangesIn(view_.typingContext()).at(place).range; };
        QAction* action = addCommand(menu, choice.name, {}, [this, range] { view_.setRange(range()); });
        connect(menu, &QMenu::aboutToShow, action, [action, range] { action->setEnabled(!range().empty()); });
        ++place;
    }
}

void ViewMenu::goToTime() {
    constexpr Timepoints kAroundTime = 1h;
    const std::optional<TimeRange> time = askTime(parentWidget(), view_.typingContext());
    if (!time)
        return;
    if (time->length() > kOneTimepoint) {
        view_.setRange(*time);
        return;
    }
    if (view_.range().length() > 2 * kAroundTime)
        view_.setRange({time->start - kAroundTime, time->start + kAroundTime});
    view_.reveal(time->start);
}

QAction* ViewMenu::addSelectionCommand(const QString& text, const QKeySequence& keys,
                                       const std::function<void()>& run) {
    QAction* action = addCommand(this, text, keys, run);
    follow([this, action] { action->setEnabled(view_.capacity() && !view_.span().empty()); });
    return action;
}

void ViewMenu::addLength(QMenu* menu, const QString& name, const QString& brief, std::optional<Timepoints> length) {
    const QKeySequence keys =
        length ? QKeySequence(QString("Ctrl+%1").arg(lengths_.size() + 1)) : QKeySequence(Qt::Key_Home);
    QAction* action = addCommand(menu, name, keys, [] {});
    action->setIconText(brief);
    action->setToolTip(tr("%1 (%2)").arg(name, keys.toString(QKeySequence::NativeText)));
    action->setCheckable(true);
    const auto update = [=, this] {
        const bool fits = !view_.span().empty() && (!length || *length <= view_.span().length());
        const bool isShown = view_.showsAll() ? !length : view_.range().length() == length;
        action->setEnabled(fits);
        action->setChecked(fits && isShown);
    };
    connect(action, &QAction::triggered, this, [=, this] {
        if (length)
            view_.showLength(*length);
        else
            view_.setRange(view_.span());
        update();
    });
    follow(update);
    lengths_ << action;
}

void ViewMenu::addMoves() {
    chooseRange_ = addDataCommand(tr("Choose a ran&ge..."), {tr("Ctrl+R")}, [this] {
        if (const auto range = askRange(parentWidget(), view_.range(), view_.typingContext()))
            view_.setRange(*range);
    });
    const auto zoom = [this](double factor) {
        const TimeRange range = view_.range();
        double anchor = 0.5;
        if (view_.selection().overlaps(range))
            anchor = std::max(0.0, 1.0 * (view_.selection().start - range.start) / range.length());
        view_.zoomBy(factor, anchor);
    };
    const auto pan = [this](int direction) {
        constexpr int kStepsAcross = 4;
        view_.panTo(view_.range().start + view_.range().length() * direction / kStepsAcross, ViewState::Step::New);
    };
    addDataCommand(tr("Zoom &in"), {Qt::Key_Plus, Qt::Key_Equal, QKeySequence::ZoomIn}, [=] { zoom(0.5); });
    addDataCommand(tr("Zoom &out"), {Qt::Key_Minus, QKeySequence::ZoomOut}, [=] { zoom(2); });
    addDataCommand(tr("Pan &earlier"), {tr("Ctrl+Left")}, [=] { pan(-1); });
    addDataCommand(tr("Pan &later"), {tr("Ctrl+Right")}, [=] { pan(1); });
    back_ = addCommand(this, tr("&Back"), tr("Alt+Left"), [this] { view_.goBack(); });
    back_->setIcon(themedIcon("back"));
    back_->setIconVisibleInMenu(false);
    back_->setToolTip(tr("Back to the range before (Alt+Left)"));
    follow([this] { back_->setEnabled(view_.canGoBack()); });
}

void ViewMenu::addSteps() {
    addDataCommand(tr("Go to &time..."), {tr("Ctrl+G")}, [this] { goToTime(); });
    addSelectionCommand(tr("&Previous timepoint"), Qt::Key_Left, [this] { view_.stepSelection(-kOneTimepoint); });
    addSelectionCommand(tr("&Next timepoint"), Qt::Key_Right, [this] { view_.stepSelection(kOneTimepoint); });
    addSelectionCommand(tr("Select the &visible range"), tr("Ctrl+Shift+A"), [this] { view_.select(view_.range()); });
    addSelectionCommand(tr("&Clear the selection"), Qt::Key_Escape, [this] { view_.select({}); });
}

template <class Choice>
void ViewMenu::addChoices(const QString& title, const QStringList& names, Choice Look::* member) {
    QMenu* menu = addMenu(title);
    auto* group = new QActionGroup(menu);
    for (qsizetype index = 0; index < names.size(); ++index) {
        const auto choice = static_cast<Choice>(index);
        QAction* action = addCommand(menu, names[index], {},
                                     [=, this] { view_.changeLook([=](Look& look) { look.*member = choice; }); });
        group->addAction(action)->setCheckable(true);
        follow([=, this] { action->setChecked(view_.look().*member == choice); });
    }
}

void ViewMenu::addDisplayChoices() {
    QAction* spikes = addCommand(this, tr("Show pause &spikes"), tr("Ctrl+Shift+P"), [this] { view_.toggleSpikes(); });
    spikes->setCheckable(true);
    follow([this, spikes] { spikes->setChecked(!view_.spikes().hide); });
    addCommand(this, tr("Pause spi&ke limit..."), {}, [this] {
        constexpr double kHighestLimitPct = 1e7;
        bool accepted = false;
        const double limitPct = QInputDialog::getDouble(
            parentWidget(), tr("Pause spike limit"),
            tr("A timepoint may be a pause spike when any two of these hold: it is above this limit,\n"
               "it uses more than its neighbours together, or a pause event has just come.\n"
               "It is load all the same if the next timepoint still carries it.\n\nLimit, in percent:"),
            view_.spikes().limitPct, kLowestSpikeLimitPct, kHighestLimitPct, 0, &accepted);
        if (accepted)
            view_.setSpikes({.limitPct = limitPct, .hide = view_.spikes().hide});
    });
    QAction* showAll = addCommand(this, tr("Show &all series"), {},
                                  [this] { view_.changeLook([](Look& look) { look.hidden.clear(); }); });
    follow([this, showAll] { showAll->setEnabled(!view_.look().hidden.isEmpty()); });
    addChoices(tr("Carryforwar&d in"),
               {tr("&Minutes of capacity"), tr("&CU-seconds"), tr("&Percent, as in the Metrics app")}, &Look::debtUnit);
    addChoices(tr("Percent a&xes"), {tr("&Automatic: logarithmic above 800%"), tr("&Linear"), tr("Lo&garithmic")},
               &Look::scale);
}

void ViewMenu::addZones() {
    zones_ = addMenu(tr("Time &zone"));
    const auto use = [this](const QTimeZone& zone) { view_.changeLook([&](Look& look) { look.zone = zone; }); };
    auto* group = new QActionGroup(zones_);
    QAction* utc = addCommand(zones_, tr("&UTC"), {}, [=] { use(QTimeZone::utc()); });
    QAction* local = addCommand(zones_, tr("&Local time"), {}, [=] { use(QTimeZone::systemTimeZone()); });
    QAction* another = addCommand(zones_, tr("&Another zone..."), tr("Ctrl+Shift+Z"), [=, this] {
        if (const auto zone = askZone(parentWidget(), view_.look().zone))
            use(*zone);
    });
    for (QAction* action : {utc, local, another})
        group->addAction(action)->setCheckable(true);
    connect(zones_, &QMenu::aboutToShow, this, [=, this] {
        const QByteArray id = view_.look().zone.id();
        if (id == "UTC")
            utc->setChecked(true);
        else if (id == QTimeZone::systemTimeZoneId())
            local->setChecked(true);
        else
            another->setChecked(true);
    });
}

void ViewMenu::addThemes() {
    QMenu* menu = addMenu(tr("T&heme"));
    auto* group = new QActionGroup(menu);
    const ThemeChoice saved = settings::theme();
    const auto addTheme = [&](const QString& name, ThemeChoice theme) {
        QAction* action = addCommand(menu, name, {}, [this, theme] {
            settings::saveTheme(theme);
            showTheme(theme);
        });
        group->addAction(action)->setCheckable(true);
        action->setChecked(theme == saved);
    };
    addTheme(tr("As the &system"), ThemeChoice::System);
    addTheme(tr("&Light"), ThemeChoice::Light);
    addTheme(tr("&Dark"), ThemeChoice::Dark);
    // Qt 6.4 does not tell when the system's theme changes.
    connect(qApp, &QGuiApplication::applicationStateChanged, this, [this] {
        if (settings::theme() == ThemeChoice::System && !isApplied(ThemeChoice::System))
            showTheme(ThemeChoice::System);
    });
}

void ViewMenu::showTheme(ThemeChoice theme) {
    applyTheme(theme);
    view_.changeLook([](Look& look) { look.colors = themeColors(); });
}

void ViewMenu::addControlsTo(QToolBar& bar) {
    auto* spacer = new QWidget;
    spacer->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
    bar.addWidget(spacer);
    bar.addAction(back_);
    bar.addActions(lengths_);
    bar.addSeparator();
    QToolButton* range = iconButton("calendar", tr("Choose a range (Ctrl+R)"));
    QToolButton* zone = iconButton("clock", tr("Time zone"));
    zone->setMenu(zones_);
    zone->setPopupMode(QToolButton::InstantPopup);
    connect(range, &QToolButton::clicked, chooseRange_, &QAction::trigger);
    constexpr int kIconAndPadding = 44;
    // Wide enough for any range, so that the buttons beside it hold still.
    range->setMinimumWidth(range->fontMetrics().horizontalAdvance("28 Mar 2088 08:00 – 28 Mar 2088 08:00") +
                           kIconAndPadding);
    for (QToolButton* button : {range, zone}) {
        button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
        bar.addWidget(button);
    }
    follow([=, this] {
        range->setEnabled(chooseRange_->isEnabled());
        range->setText(range->isEnabled() ? format::range(view_.range(), view_.look().zone) : tr("No data yet"));
        zone->setText(QString::fromUtf8(view_.look().zone.id()));
    });
}

} // namespace headroom
