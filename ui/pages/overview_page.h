#pragma once

#include "ui/pages/page.h"
#include "ui/widgets/table_view.h"

#include <QTabBar>

namespace headroom {

/// Every capacity in a row, the worst first.
class OverviewPage : public Page {
    Q_OBJECT

public:
    explicit OverviewPage(Session& session);

private:
    void refresh() override;

    QTabBar* period_;
    TableView* table_;
    QStringList ids_;
    LatestRead read_;
};

} // namespace headroom
