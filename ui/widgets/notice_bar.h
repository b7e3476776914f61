#pragma once

#include <QFrame>
#include <QLabel>
#include <QPushButton>

namespace headroom {

/// A line above the pages that says what just happened, and stays until it is closed.
class NoticeBar : public QFrame {
    Q_OBJECT

public:
    explicit NoticeBar(QWidget* parent = nullptr);

    /// With `details`, there is a button that calls it.
    void announce(const QString& text, std::function<void()> details = {}, bool isBadNews = false,
                  const QString& button = tr("Details"));

private:
    QLabel* text_;
    QPushButton* detailsButton_;
    std::function<void()> details_;
};

} // namespace headroom
