#pragma once

#include "ui/pages/page.h"
#include "ui/widgets/linked_chart.h"
#include "ui/widgets/table_view.h"

#include <QPushButton>
#include <QTabBar>

namespace headroom {

/// Who used the capacity in the visible range.
class ConsumersPage : public Page {
    Q_OBJECT

public:
    explicit ConsumersPage(Session& session);

    QString chartKey() const override { return "workloads"; }

private:
    void refresh() override;
    void choose(std::size_t row);

    LinkedChart* chart_;
    QTabBar* dimension_;
    TableView* table_;
    QPushButton* clearFocus_;
    std::vector<Ranking::Entry> entries_;
    ReadKey key_;
    LatestRead read_;
};

} // namespace headroom
