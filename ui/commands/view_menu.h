#pragma once

#include "ui/state/view_state.h"

#include <QMenu>
#include <QToolBar>

namespace headroom {

/// Everything that changes the view: ranges, steps, the zone, units, scale, pause spikes and the theme.
class ViewMenu : public QMenu {
    Q_OBJECT

public:
    ViewMenu(ViewState& view, QWidget* window);

    /// Puts the range and zone controls at the end of a tool bar.
    void addControlsTo(QToolBar& bar);

private:
    void addLengths();
    /// Without a length, it shows all the data.
    void addLength(QMenu* menu, const QString& name, const QString& brief, std::optional<Timepoints> length);
    void addNamedRanges(QMenu* menu);
    void goToTime();
    void addMoves();
    void addSteps();
    void addZones();
    void addDisplayChoices();
    void addThemes();
    void showTheme(ThemeChoice theme);
    /// For the commands that need one capacity.
    QAction* addSelectionCommand(const QString& text, const QKeySequence& keys, const std::function<void()>& run);
    /// Calls `update` now and after each change of the view.
    void follow(const std::function<void()>& update);
    template <class Choice>
    void addChoices(const QString& title, const QStringList& names, Choice Look::* member);
    QAction* addDataCommand(const QString& text, const QList<QKeySequence>& keys, const std::function<void()>& run);

    ViewState& view_;
    QList<QAction*> lengths_;
    QAction* back_ = nullptr;
    QAction* chooseRange_ = nullptr;
    QMenu* zones_ = nullptr;
};

} // namespace headroom
