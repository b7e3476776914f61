#pragma once

#include "ui/pages/page.h"
#include "ui/state/session.h"
#include "ui/state/store_reader.h"
#include "ui/widgets/comparison_view.h"

#include <QComboBox>

namespace headroom {

/// The visible range on another size, against what was recorded.
class ReplayPage : public Page {
    Q_OBJECT

public:
    explicit ReplayPage(Session& session);

    QString chartKey() const override { return "replay"; }

private:
    void refresh() override;

    QComboBox* size_;
    ComparisonView* comparison_;
    LatestRead read_;
};

} // namespace headroom
