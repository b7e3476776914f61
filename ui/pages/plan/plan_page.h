#pragma once

#include "ui/pages/page.h"
#include "ui/state/session.h"

#include <QPushButton>
#include <QTabBar>

namespace headroom {

/// The four questions that look beyond the record, a tab each.
class PlanPage : public Page {
    Q_OBJECT

public:
    enum Part : std::uint8_t { RightSize, Replay, Recover, ChangeThePast };

    explicit PlanPage(Session& session);

    void showPart(int part) { tabs_->setCurrentIndex(part); }
    QString chartKey() const override;
    void editPrices();

private:
    void refresh() override;

    QTabBar* tabs_;
    QPushButton* prices_;
};

} // namespace headroom
