#pragma once

#include "core/history/drill_down.h"
#include "core/history/range_summary.h"
#include "ui/state/session.h"
#include "ui/widgets/fetch_offer.h"
#include "ui/widgets/table_view.h"

#include <QLabel>
#include <QLineEdit>
#include <QTabBar>

namespace headroom {

/// What is inside the selected timepoint or range: its figures in words, and tables.
class DrillDownPanel : public QFrame {
    Q_OBJECT

public:
    explicit DrillDownPanel(Session& session, QWidget* parent = nullptr);

    FetchOffer& fetchOffer() { return *fetchOffer_; }
    /// While it is checked, the page gives the table most of its height.
    QAction& enlargeAction() { return *enlarge_; }

private:
    QPushButton* makeEnlargeButton();
    void refresh();
    void refreshTable();
    void showWords();
    void openRow(std::size_t row);

    Session& session_;
    QLabel* title_;
    QLabel* figures_;
    FetchOffer* fetchOffer_;
    QAction* enlarge_;
    QTabBar* tabs_;
    TableView* table_;
    QLineEdit* filter_;
    ReadKey key_;
    std::variant<std::monostate, TimepointDetail, RangeSummary> subject_;
    LatestRead wordsRead_;
    LatestRead tableRead_;
};

} // namespace headroom
