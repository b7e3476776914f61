#pragma once

#include "core/history/consumers.h"
#include "ui/pages/page.h"
#include "ui/state/session.h"
#include "ui/state/store_reader.h"
#include "ui/widgets/comparison_view.h"
#include "ui/widgets/number_field.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDoubleSpinBox>
#include <QSpinBox>

namespace headroom {

/// The visible range with an item or workspace changed, or with a protection on, against how it went.
class ChangePage : public Page {
    Q_OBJECT

public:
    explicit ChangePage(Session& session);

    QString chartKey() const override { return "change"; }

private:
    void refresh() override;
    void listTargets(std::vector<Consumer> targets);
    void applyControls();

    QComboBox* target_;
    QSpinBox* costPct_;
    QDoubleSpinBox* shiftHours_;
    QCheckBox* surge_;
    QSpinBox* rejectPct_;
    QSpinBox* recoverPct_;
    QCheckBox* paid_;
    NumberField* limitCuHours_;
    ComparisonView* comparison_;
    std::vector<Consumer> targets_;
    ReadKey targetsKey_;
    LatestRead targetsRead_;
    LatestRead read_;
};

} // namespace headroom
