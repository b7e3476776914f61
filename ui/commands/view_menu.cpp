#include "ui/commands/view_menu.h"

#include "core/model/format.h"
#include "core/settings/settings.h"
#include "ui/dialogs/time_dialogs.h"
#include "ui/theme/theme.h"
#include "ui/widgets/controls.h"

#include <QActionGroup>
#include <QInputDialog>

namespace headroom {

ViewMenu::ViewMenu(ViewState& view, QWidget* window) : QMenu(tr("&View"), window), view_(view) {
    addRanges();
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

void ViewMenu::addRanges() {
    struct Length {
        QString name;
        QString brief;
        std::chrono::hours length;
    };
    QMenu* menu = addMenu(tr("&Range"));
    for (const Length& choice : {Length{tr("1 hour"), tr("1h"), 1h}, Length{tr("6 hours"), tr("6h"), 6h},
                                 Length{tr("24 hours"), tr("24h"), 24h}, Length{tr("7 days"), tr("7d"), 7 * 24h},
                                 Length{tr("14 days"), tr("14d"), 14 * 24h}, Length{tr("30 days"), tr("30d"), 30 * 24h},
                                 Length{tr("All"), tr("All"), 0h}}) {
        const auto length = std::chrono::floor<Timepoints>(choice.length);
        const bool isAll = length == 0s;
        const QKeySequence keys =
            isAll ? QKeySequence(Qt::Key_Home) : QKeySequence(QString("Ctrl+%1").arg(lengths_.size() + 1));
        QAction* action = addCommand(menu, choice.name, keys, [] {});
        action->setIconText(choice.brief);
        action->setToolTip(tr("%1 (%2)").arg(choice.name, keys.toString(QKeySequence::NativeText)));
        action->setCheckable(true);
        const auto update = [=, this] {
            const bool showsAll = view_.range() == view_.span();
            action->setEnabled(!view_.span().empty() && length <= view_.span().length());
            action->setChecked(action->isEnabled() &&
                               (isAll ? showsAll : !showsAll && view_.range().length() == length));
        };
        connect(action, &QAction::triggered, this, [=, this] {
            isAll ? view_.setRange(view_.span()) : view_.showLength(length);
            update();
        });
        follow(update);
        lengths_ << action;
    }
    chooseRange_ = addDataCommand(tr("Choose a ran&ge..."), {tr("Ctrl+R")}, [this] {
        if (const auto range = askRange(parentWidget(), view_.range(), view_.span(), view_.look().zone))
            view_.setRange(*range);
    });
    const auto zoom = [this](double factor) {
        const TimeRange range = view_.range();
        const bool atSelection = view_.selection().overlaps(range);
        view_.zoomBy(factor,
                     atSelection ? std::max(0.0, 1.0 * (view_.selection().start - range.start) / range.length()) : 0.5);
    };
    const auto pan = [this](int direction) {
        view_.panTo(view_.range().start + view_.range().length() * direction / 4, ViewState::Step::New);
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
    addDataCommand(tr("Go to &time..."), {tr("Ctrl+G")}, [this] {
        const TimeRange from = view_.selection().empty() ? view_.range() : view_.selection();
        if (const auto time = askTime(parentWidget(), from.start, view_.span(), view_.look().zone))
            view_.reveal(*time);
    });
    addDataCommand(tr("&Previous timepoint"), {Qt::Key_Left}, [this] { view_.stepSelection(-kOneTimepoint); });
    addDataCommand(tr("&Next timepoint"), {Qt::Key_Right}, [this] { view_.stepSelection(kOneTimepoint); });
    addDataCommand(tr("Select the &visible range"), {tr("Ctrl+Shift+A")}, [this] { view_.select(view_.range()); });
    addDataCommand(tr("&Clear the selection"), {Qt::Key_Escape}, [this] { view_.select({}); });
}

template <class Choice>
void ViewMenu::addChoices(const QString& title, const QStringList& names, Choice Look::*member) {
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
    QAction* spikes = addCommand(this, tr("Show pause &spikes"), tr("Ctrl+Shift+P"), [this] {
        view_.setSpikes({view_.spikes().limitPct, !view_.spikes().hide});
    });
    spikes->setCheckable(true);
    follow([this, spikes] { spikes->setChecked(!view_.spikes().hide); });
    addCommand(this, tr("Pause spi&ke limit..."), {}, [this] {
        bool accepted = false;
        const double limitPct = QInputDialog::getDouble(
            parentWidget(), tr("Pause spike limit"),
            tr("A timepoint may be a pause spike when any two of these hold: it is above this limit,\n"
               "it uses more than its neighbours together, or a pause event has just come.\n"
               "It is load all the same if the next timepoint still carries it.\n\nLimit, in percent:"),
            view_.spikes().limitPct, kLowestSpikeLimitPct, 1e7, 0, &accepted);
        if (accepted)
            view_.setSpikes({limitPct, view_.spikes().hide});
    });
    QAction* showAll = addCommand(this, tr("Show &all series"), {},
                                  [this] { view_.changeLook([](Look& look) { look.hidden.clear(); }); });
    follow([this, showAll] { showAll->setEnabled(!view_.look().hidden.isEmpty()); });
    addChoices(tr("&Debt in"), {tr("&Minutes of capacity"), tr("&CU-seconds"), tr("&Percent, as in the Metrics app")},
               &Look::debtUnit);
    addChoices(tr("Percent a&xes"), {tr("&Automatic: logarithmic above 800%"), tr("&Linear"), tr("Lo&garithmic")},
               &Look::scale);
}

void ViewMenu::addZones() {
    zones_ = addMenu(tr("Time &zone"));
    const auto use = [this](const QTimeZone& zone) { view_.changeLook([&](Look& look) { look.zone = zone; }); };
    auto* group = new QActionGroup(zones_);
    group->addAction(addCommand(zones_, tr("&UTC"), {}, [=] { use(QTimeZone::utc()); }));
    group->addAction(addCommand(zones_, tr("&Local time"), {}, [=] { use(QTimeZone::systemTimeZone()); }));
    group->addAction(addCommand(zones_, tr("&Another zone..."), tr("Ctrl+Shift+Z"), [=, this] {
        use(askZone(parentWidget(), view_.look().zone).value_or(view_.look().zone));
    }));
    for (QAction* action : group->actions())
        action->setCheckable(true);
    connect(zones_, &QMenu::aboutToShow, this, [=, this] {
        const QByteArray id = view_.look().zone.id();
        group->actions()[id == "UTC" ? 0 : id == QTimeZone::systemTimeZoneId() ? 1 : 2]->setChecked(true);
    });
}

void ViewMenu::addThemes() {
    QMenu* menu = addMenu(tr("T&heme"));
    auto* group = new QActionGroup(menu);
    for (int index = 0; const QString& name : {tr("As the &system"), tr("&Light"), tr("&Dark")}) {
        QAction* action = addCommand(menu, name, {}, [this, index] {
            settings::saveTheme(static_cast<ThemeChoice>(index));
            applyTheme(static_cast<ThemeChoice>(index));
            view_.changeLook([](Look& look) { look.colors = themeColors(); });
        });
        group->addAction(action)->setCheckable(true);
        action->setChecked(settings::theme() == static_cast<ThemeChoice>(index++));
    }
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
    // Wide enough for any range, so that the buttons beside it hold still.
    range->setMinimumWidth(range->fontMetrics().horizontalAdvance("28 Mar 2088 08:00 – 28 Mar 2088 08:00") + 44);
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
