#pragma once

#include "ui/pages/page.h"
#include "ui/widgets/linked_chart.h"
#include "ui/widgets/table_view.h"

#include <QLabel>
#include <QPushButton>
#include <QTabBar>

namespace headroom {

/// Who used the capacity in the visible range.
class ConsumersPage : public Page {
    Q_OBJECT

public:
    explicit ConsumersPage(Session& session);

    QString chartKey() const override;

private:
    struct Listing;

    void refresh() override;
    void showListing(Listing listing);
    void showChart();
    void choose(std::size_t row);

    LinkedChart* chart_;
    LinkedChart* totalsChart_;
    QWidget* chartCard_;
    QLabel* rangeNote_;
    QLabel* hint_;
    QTabBar* dimension_;
    TableView* table_;
    QPushButton* clearFocus_;
    std::vector<Ranking::Entry> entries_;
    bool usesTotals_ = false;
    bool isReading_ = false;
    /// Until the admin chooses one, the page opens on a dimension that the data has.
    bool isDimensionChosen_ = false;
    ReadKey key_;
    LatestRead read_;
};

} // namespace headroom
