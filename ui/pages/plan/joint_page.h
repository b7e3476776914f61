#pragma once

#include "ui/pages/money_page.h"
#include "ui/widgets/table_view.h"

namespace headroom {

/// The cheapest plan of every capacity, what to reserve for them together, and the total saving.
class JointPage : public MoneyPage {
    Q_OBJECT

public:
    explicit JointPage(Session& session);

private:
    void refresh() override;
    void clearFindings() override { table_->setTable({}, view().look().zone); }

    TableView* table_;
    SizingTerms askedTerms_;
};

} // namespace headroom
