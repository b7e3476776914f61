#pragma once

#include "ui/pages/page.h"

#include <QHBoxLayout>
#include <QPushButton>
#include <QStackedWidget>
#include <QTabBar>

namespace headroom {

/// A page with several parts, a tab each, and the way to the prices beside the tabs.
class TabbedPage : public Page {
    Q_OBJECT

public:
    TabbedPage(Session& session, const QString& name);

    void showPart(int part) { tabs_->setCurrentIndex(part); }
    QString chartKey() const override { return currentPart().chartKey(); }
    TableView* mainTable() const override { return currentPart().mainTable(); }

protected:
    /// In the order of the tabs.
    void addPart(const QString& name, Page* part);
    /// Before the prices.
    void addToHeader(QWidget* widget) { header_->insertWidget(header_->count() - 1, widget); }
    QTabBar& tabs() const { return *tabs_; }
    void refresh() override;

private:
    const Page& currentPart() const { return static_cast<const Page&>(*parts_->currentWidget()); }

    QTabBar* tabs_;
    QStackedWidget* parts_;
    QHBoxLayout* header_;
    QPushButton* prices_;
};

} // namespace headroom
