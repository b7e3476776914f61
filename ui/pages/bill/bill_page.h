#pragma once

#include "ui/pages/tabbed_page.h"

#include <QComboBox>

namespace headroom {

/// What the capacity in view cost, or all of them; who owes what; and how close billed usage is to its limits.
class BillPage : public TabbedPage {
    Q_OBJECT

public:
    enum Part : std::uint8_t { Charges, Chargeback, Limits };

    explicit BillPage(Session& session);

private:
    void refresh() override;

    QComboBox* period_;
    /// The latest first, as they are listed after the visible range.
    std::vector<TimeRange> months_;
};

} // namespace headroom
