#include "ui/pages/page.h"

#include "ui/theme/theme.h"
#include "ui/widgets/controls.h"

#include <QBoxLayout>
#include <QSplitter>

namespace headroom {

Page::Page(Session& session) : session_(session) {
    refreshOn(&ViewState::changed);
    refreshOn(&ViewState::lookChanged);
}

void Page::refreshOn(void (ViewState::*signal)()) {
    connect(&view(), signal, this, [this] {
        if (isVisible())
            refresh();
    });
}

QWidget* Page::cardOf(std::initializer_list<QWidget*> header, std::initializer_list<QWidget*> body,
                      const QWidget* stretching) {
    QFrame* card = roleFrame("card");
    auto* column = new QVBoxLayout(card);
    column->setContentsMargins(6, 4, 6, 4);
    column->setSpacing(2);
    auto* row = new QHBoxLayout;
    row->setContentsMargins(7, 0, 2, 0);
    row->setSpacing(8);
    for (QWidget* widget : header)
        row->addWidget(widget, row->count() == 0 ? 1 : 0);
    column->addLayout(row);
    for (QWidget* widget : body)
        column->addWidget(widget, widget == (stretching != nullptr ? stretching : *body.begin()) ? 1 : 0);
    return card;
}

QWidget* Page::splitOf(Qt::Orientation direction, std::initializer_list<std::pair<QWidget*, int>> parts) {
    auto* splitter = new QSplitter(direction);
    splitter->setHandleWidth(7);
    splitter->setChildrenCollapsible(false);
    QList<int> sizes;
    for (const auto& [widget, share] : parts) {
        splitter->addWidget(widget);
        sizes << 1000 * share;
    }
    splitter->setSizes(sizes);
    return splitter;
}

QWidget* Page::headingOf(const QString& text) {
    QLabel* heading = plainLabel(text);
    heading->setFont(uiFont(13, QFont::DemiBold));
    return heading;
}

void Page::setContent(QWidget* content) {
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(12, 8, 12, 8);
    layout->addWidget(content);
}

} // namespace headroom
