#pragma once

#include <QLabel>
#include <QTimer>
#include <QWidget>

namespace headroom {

/// A conclusion in bold, over the notes that qualify it.
class Advice : public QWidget {
    Q_OBJECT

public:
    Advice();

    void say(const QString& sentence, const QStringList& notes = {});
    /// Leaves the notes as they are.
    void sayInstead(const QString& sentence);
    /// Takes the conclusion away unless a new one comes in a moment, so that it is never read as the new one.
    void expectNews() { outdated_.start(); }

private:
    QLabel* sentence_;
    QLabel* notes_;
    QTimer outdated_;
};

} // namespace headroom
