#pragma once

#include "tests/support/program.h"
#include "ui/main_window.h"

#include <QApplication>
#include <QFileDialog>
#include <QMimeData>
#include <QtTest/qtestkeyboard.h>
#include <QtTest/qtestmouse.h>

namespace headroom::test {

/// The main window, worked with the mouse and keys.
class WindowDriver {
public:
    explicit WindowDriver(const QString& storePath) : window(storePath) {
        window.resize(1366, 740);
        window.show();
        settle();
    }

    MainWindow window;

    ViewState& view() { return window.session().view(); }
    ChartView& chart() const { return *window.findChild<TimelinePage*>()->findChild<ChartView*>(); }
    TableView& table() const { return *window.findChild<Dashboard*>()->currentTable(); }
    /// The visible one of that name, or else the first. Empty if there is none.
    QString label(const char* name) const {
        const auto labels = window.findChildren<QLabel*>(name);
        const auto shown = std::ranges::find_if(labels, &QWidget::isVisible);
        if (labels.isEmpty())
            return {};
        return (shown != labels.end() ? *shown : labels.front())->text();
    }
    /// The visible control with an accessible name.
    template <class Control>
    Control& named(const QString& name) const {
        for (Control* control : window.findChildren<Control*>()) {
            if (control->isVisible() && control->accessibleName() == name)
                return *control;
        }
        qFatal("No control is named %s", qPrintable(name));
    }
    static void retype(QLineEdit& field, const QString& text) {
        field.setFocus();
        field.selectAll();
        QTest::keyClicks(&field, text);
    }
    void type(const QString& fieldName, const QString& text) {
        retype(named<QLineEdit>(fieldName), text);
        settle();
    }
    QString cell(int row, int column) const { return table().rows().index(row, column).data().toString(); }

    /// Waits until the window has the keyboard and shows the result of all background work.
    void settle() {
        const auto isSettled = [this] {
            if (QWidget* const dialog = QApplication::activeModalWidget())
                dialog->activateWindow();
            else
                window.activateWindow();
            QApplication::processEvents();
            return window.session().isIdle() && QApplication::activeWindow() != nullptr;
        };
        QVERIFY(QTest::qWaitFor(isSettled, 60'000));
        QApplication::sendPostedEvents(); // Qt shows the labels that the last result made a turn later.
    }

    void press(Qt::Key key, Qt::KeyboardModifiers modifiers = {}) {
        QTest::keyClick(window.windowHandle(), key, modifiers);
        settle();
    }

    static void clickButton(const QWidget& parent, const QString& text) {
        for (QAbstractButton* button : parent.findChildren<QAbstractButton*>()) {
            if (button->isVisible() && button->text().remove('&').startsWith(text))
                return QTest::mouseClick(button, Qt::LeftButton);
        }
        QFAIL(qPrintable("No button " + text));
    }

    void clickTab(const QString& text) {
        for (QTabBar* tabs : window.findChildren<QTabBar*>()) {
            for (int tab = 0; tabs->isVisible() && tab < tabs->count(); ++tab) {
                if (tabs->tabText(tab) == text)
                    QTest::mouseClick(tabs, Qt::LeftButton, {}, tabs->tabRect(tab).center());
            }
        }
        settle();
    }

    void clickRow(int row) {
        QTest::mouseClick(table().viewport(), Qt::LeftButton, {},
                          table().visualRect(table().rows().index(row, 0)).center());
        settle();
    }

    /// Works the next dialog of a type once it opens, even one that holds up its caller.
    template <class Dialog, class Use>
    void inNextDialog(const Use& use) {
        auto* timer = new QTimer(&window);
        QObject::connect(timer, &QTimer::timeout, &window, [timer, use] {
            if (auto* dialog = qobject_cast<Dialog*>(QApplication::activeModalWidget())) {
                timer->stop();
                use(*dialog);
            }
        });
        timer->start(5);
    }

    void chooseFileNext(const QString& path) {
        inNextDialog<QFileDialog>([path](QFileDialog& dialog) {
            auto* name = dialog.findChild<QLineEdit*>("fileNameEdit");
            name->setText(path);
            QTest::keyClick(name, Qt::Key_Return);
        });
    }

    void drop(const QString& path) {
        QMimeData data;
        data.setUrls({QUrl::fromLocalFile(path)});
        QDragEnterEvent enter({300, 300}, Qt::CopyAction, &data, Qt::LeftButton, {});
        QDropEvent release({300, 300}, Qt::CopyAction, &data, Qt::LeftButton, {});
        QApplication::sendEvent(&window, &enter);
        QApplication::sendEvent(&window, &release);
        settle();
    }

    /// The nth timepoint of the history, and where it is in the utilization chart.
    Timepoint at(int index) { return view().span().start + Timepoints(index); }
    QPoint pointOf(int index) {
        return {static_cast<int>(chart().timeScale().centre(at(index))), chart().paneRect(0).center().y()};
    }

    void click(QPoint point) {
        QTest::mouseClick(&chart(), Qt::LeftButton, {}, point);
        settle();
    }

    void drag(QWidget& widget, QPoint from, QPoint to, Qt::KeyboardModifiers modifiers = {},
              Qt::MouseButton button = Qt::LeftButton) {
        QTest::mousePress(&widget, button, modifiers, from);
        QTest::mouseMove(&widget, (from + to) / 2);
        QTest::mouseMove(&widget, to);
        QTest::mouseRelease(&widget, button, modifiers, to);
        settle();
    }
};

} // namespace headroom::test
