#pragma once

#include <QAction>
#include <QFrame>
#include <QLabel>
#include <QMenu>
#include <QPushButton>
#include <QScrollArea>
#include <QTabBar>
#include <QToolButton>
#include <QWidget>

#include <functional>

/// Small pieces that pages and dialogs share. A `role` is one that the style sheet knows.
namespace headroom {

/// A label that shows its text as it is, whatever markup that holds.
QLabel* plainLabel(const QString& text = {}, const char* role = "", bool wraps = false);
QPushButton* roleButton(const QString& text, const char* role);
QToolButton* iconButton(const QString& icon, const QString& name);
QFrame* roleFrame(const char* role);
void setRole(QWidget& widget, const char* role);
/// The label of a control, with a tooltip that explains it.
QLabel* buddyLabel(const QString& text, QWidget* control, const QString& help = {});
/// Side by side, from the left.
QWidget* rowOf(std::initializer_list<QWidget*> widgets);
/// Lets a widget that is too tall for its place scroll.
QScrollArea* scrolling(QWidget* contents);

/// Tabs that keep Left and Right for themselves while they have the keyboard; elsewhere those step through time.
QTabBar* makeTabs(const QString& name, const QStringList& tabs);

template <class Handler>
QAction* addCommand(QMenu* menu, const QString& text, const QKeySequence& keys, Handler handler) {
    QAction* action = menu->addAction(text);
    action->setShortcut(keys);
    QObject::connect(action, &QAction::triggered, menu, std::move(handler));
    return action;
}

/// A message that does not hold up the caller.
void showProblem(QWidget* parent, const QString& message);
/// Runs `work`, and shows what it throws.
void showingProblems(QWidget* parent, const std::function<void()>& work);

/// Asks before something is removed. Cancel is the default.
bool confirmRemoval(QWidget* parent, const QString& question, const QString& consequence, const QString& verb);

/// Those that Tab stops at, in the order of the layouts.
QWidgetList controlsIn(QWidget& widget);
/// Qt orders Tab stops by when each control joined the window, which follows the code and not the eye.
void orderTabsAsLaidOut(QWidget& window);

} // namespace headroom
