#include "ui/widgets/controls.h"

#include "core/storage/store.h"
#include "ui/theme/theme.h"

#include <QApplication>
#include <QBoxLayout>
#include <QEvent>
#include <QKeyCombination>
#include <QKeyEvent>
#include <QMessageBox>
#include <QSplitter>

namespace headroom {
namespace {

class ArrowTabBar final : public QTabBar {
    bool event(QEvent* event) override {
        if (event->type() != QEvent::ShortcutOverride)
            return QTabBar::event(event);
        const QKeyCombination keys = static_cast<QKeyEvent*>(event)->keyCombination();
        event->setAccepted(keys == QKeyCombination(Qt::Key_Left) || keys == QKeyCombination(Qt::Key_Right));
        return true;
    }
};

/// Outside a dialog, Qt's own button takes only Space.
class EnterButton final : public QPushButton {
public:
    using QPushButton::QPushButton;

private:
    void keyPressEvent(QKeyEvent* event) override {
        if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter)
            click();
        else
            QPushButton::keyPressEvent(event);
    }
};

/// One pass over nested layouts asks for the same heights dozens of times, and QLabel shapes its text anew for each.
class WrappingLabel final : public QLabel {
    int heightForWidth(int width) const override {
        constexpr std::size_t kMostWidths = 16;
        ensurePolished();
        const Contents now{text(), font(), contentsMargins()};
        if (measured_ != now || heights_.size() > kMostWidths)
            heights_.clear();
        measured_ = now;
        const auto [entry, isNew] = heights_.try_emplace(width);
        if (isNew)
            entry->second = QLabel::heightForWidth(width);
        return entry->second;
    }

    using Contents = std::tuple<QString, QFont, QMargins>;
    mutable Contents measured_;
    mutable std::map<int, int> heights_;
};

// NOLINTBEGIN(misc-no-recursion): as deep as the layouts
void collectControls(QWidget& widget, QWidgetList& controls);

void collectControls(const QLayout& layout, QWidgetList& controls) {
    for (int place = 0; QLayoutItem* item = layout.itemAt(place); ++place) {
        if (item->widget() != nullptr)
            collectControls(*item->widget(), controls);
        else if (item->layout() != nullptr)
            collectControls(*item->layout(), controls);
    }
}

void collectControls(QWidget& widget, QWidgetList& controls) {
    if ((widget.focusPolicy() & Qt::TabFocus) != 0) {
        controls << &widget;
    } else if (widget.layout() != nullptr) {
        collectControls(*widget.layout(), controls);
    } else if (const auto* splitter = qobject_cast<QSplitter*>(&widget)) {
        for (int place = 0; place < splitter->count(); ++place)
            collectControls(*splitter->widget(place), controls);
    } else {
        for (QWidget* child : widget.findChildren<QWidget*>(Qt::FindDirectChildrenOnly)) {
            if (!child->isWindow())
                collectControls(*child, controls);
        }
    }
}
// NOLINTEND(misc-no-recursion)

} // namespace

QWidgetList controlsIn(QWidget& widget) {
    QWidgetList controls;
    collectControls(widget, controls);
    return controls;
}

void orderTabsAsLaidOut(QWidget& window) {
    const QWidgetList controls = controlsIn(window);
    for (qsizetype i = 1; i < controls.size(); ++i)
        QWidget::setTabOrder(controls[i - 1], controls[i]);
}

QTabBar* makeTabs(const QString& name, const QStringList& tabs) {
    auto* bar = new ArrowTabBar;
    bar->setAccessibleName(name);
    bar->setExpanding(false);
    bar->setUsesScrollButtons(false);
    for (const QString& tab : tabs)
        bar->addTab(tab);
    return bar;
}

QLabel* plainLabel(const QString& text, const char* role, bool wraps) {
    QLabel* label = wraps ? new WrappingLabel : new QLabel;
    label->setTextFormat(Qt::PlainText);
    label->setText(text);
    label->setProperty("role", role);
    label->setWordWrap(wraps);
    return label;
}

QPushButton* roleButton(const QString& text, const char* role) {
    auto* button = new EnterButton(text);
    button->setProperty("role", role);
    button->setCursor(Qt::PointingHandCursor);
    button->setAutoDefault(false);
    button->setFocusPolicy(Qt::TabFocus);
    return button;
}

QToolButton* iconButton(const QString& icon, const QString& name) {
    auto* button = new QToolButton;
    button->setIcon(themedIcon(icon));
    button->setAccessibleName(name);
    button->setToolTip(name);
    return button;
}

QFrame* roleFrame(const char* role) {
    auto* frame = new QFrame;
    frame->setProperty("role", role);
    return frame;
}

void setRole(QWidget& widget, const char* role) {
    if (widget.property("role").toString() == role)
        return;
    widget.setProperty("role", role);
    widget.style()->unpolish(&widget);
    widget.style()->polish(&widget);
}

QLabel* buddyLabel(const QString& text, QWidget* control, const QString& help) {
    QLabel* label = plainLabel(text);
    label->setBuddy(control);
    if (control->accessibleName().isEmpty())
        control->setAccessibleName(QString(text).remove('&'));
    label->setToolTip(plainToolTip(help));
    return label;
}

QWidget* rowOf(std::initializer_list<QWidget*> widgets) {
    auto* row = new QWidget;
    auto* layout = new QHBoxLayout(row);
    layout->setContentsMargins(7, 2, 0, 2);
    for (QWidget* widget : widgets)
        layout->addWidget(widget);
    layout->addStretch();
    return row;
}

QScrollArea* scrolling(QWidget* contents) {
    auto* area = new QScrollArea;
    area->setFrameShape(QFrame::NoFrame);
    area->setFocusPolicy(Qt::NoFocus);
    area->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    area->setWidgetResizable(true);
    area->setWidget(contents);
    area->viewport()->setAutoFillBackground(false);
    contents->setAutoFillBackground(false);
    return area;
}

void showingProblems(QWidget* parent, const std::function<void()>& work) {
    try {
        work();
    } catch (const std::exception& error) {
        showProblem(parent, explain(error));
    }
}

void showProblem(QWidget* parent, const QString& message) {
    // Several views can meet one fault at once.
    if (const auto* shown = parent->findChild<QMessageBox*>(); shown != nullptr && shown->text() == message)
        return;
    auto* box =
        new QMessageBox(QMessageBox::Warning, QApplication::applicationDisplayName(), {}, QMessageBox::Ok, parent);
    box->setTextFormat(Qt::PlainText);
    box->setText(message);
    box->setAttribute(Qt::WA_DeleteOnClose);
    box->open();
}

bool confirmRemoval(QWidget* parent, const QString& question, const QString& consequence, const QString& verb) {
    QMessageBox box(QMessageBox::Warning, verb, {}, QMessageBox::Cancel, parent);
    box.setTextFormat(Qt::PlainText);
    box.setText(question + "\n\n" + consequence);
    const QPushButton* remove = box.addButton(verb, QMessageBox::DestructiveRole);
    box.setDefaultButton(QMessageBox::Cancel);
    box.exec();
    return box.clickedButton() == remove;
}

} // namespace headroom
