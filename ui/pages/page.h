#pragma once

#include "ui/state/session.h"

#include <QWidget>

namespace headroom {

/// A page that reads only while it is shown.
class Page : public QWidget {
    Q_OBJECT

public:
    explicit Page(Session& session);

signals:
    /// The view has been set to something that is best seen on the timeline.
    void timelineWanted();

protected:
    Session& session() const { return session_; }
    ViewState& view() const { return session_.view(); }
    /// Called when the page appears, and when the view or the data changes while it is shown.
    virtual void refresh() = 0;
    void showEvent(QShowEvent*) override { refresh(); }

    /// A card with widgets in a column, under a row of `header` widgets if there are any. The first in each stretches.
    static QWidget* cardOf(std::initializer_list<QWidget*> header, std::initializer_list<QWidget*> body);
    static QWidget* splitOf(Qt::Orientation direction, std::initializer_list<std::pair<QWidget*, int>> parts);
    static QWidget* headingOf(const QString& text);
    void setContent(QWidget* content);

private:
    Session& session_;
};

} // namespace headroom
