#pragma once

#include "ui/state/session.h"

#include <QWidget>

namespace headroom {

class TableView;

/// A page that reads only while it is shown.
class Page : public QWidget {
    Q_OBJECT

public:
    explicit Page(Session& session);

    /// The key of the chart that stands for the page in an export.
    virtual QString chartKey() const { return "all"; }
    /// The table that commands act on while none has the keyboard, if that is not the first.
    virtual TableView* mainTable() const { return nullptr; }

signals:
    /// The view has been set to something that is best seen on the timeline.
    void timelineWanted();
    /// The view has been set to something that the admin wants a report on.
    void reportWanted();
    void handOverWanted();
    void workbookWanted();
    void linkOpened(const headroom::Link& link);

protected:
    Session& session() const { return session_; }
    ViewState& view() const { return session_.view(); }
    /// Called when the page appears, and when the data, the range or the look changes while it is shown.
    virtual void refresh() = 0;
    /// Names a further part of the view that the page depends on, such as `&ViewState::pricesChanged`.
    void refreshOn(void (ViewState::*signal)());
    void showEvent(QShowEvent*) override { refresh(); }

    /// A card with widgets in a column, under a row of `header` widgets if there are any. The first in each stretches,
    /// unless another is `stretching`.
    static QWidget* cardOf(std::initializer_list<QWidget*> header, std::initializer_list<QWidget*> body,
                           const QWidget* stretching = nullptr);
    static QWidget* splitOf(Qt::Orientation direction, std::initializer_list<std::pair<QWidget*, int>> parts);
    static QWidget* headingOf(const QString& text);
    void setContent(QWidget* content);

private:
    Session& session_;
};

/// What `find` returns; or if the data cannot answer, the same type made from the reason.
template <class Find>
auto orExplanation(Find find) -> decltype(find()) {
    try {
        return find();
    } catch (const Cancelled&) {
        throw;
    } catch (const Error& reason) {
        return {.conclusion = {.headline = messageOf(reason)}};
    }
}

} // namespace headroom
