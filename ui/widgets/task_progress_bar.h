#pragma once

#include "ui/state/task_runner.h"

#include <QProgressBar>

namespace headroom {

/// Follows the tasks of a runner, and shows mere activity while the share that is done is not known.
class TaskProgressBar : public QProgressBar {
public:
    explicit TaskProgressBar(const TaskRunner& tasks) {
        setTextVisible(false);
        setAccessibleName(Text::tr("Progress"));
        connect(&tasks, &TaskRunner::progressed, this, [this](const QString&, double done) {
            constexpr int kSteps = 1000;
            setMaximum(done < 0 ? 0 : kSteps);
            setValue(static_cast<int>(done * kSteps));
        });
    }
};

} // namespace headroom
