#pragma once

#include "ui/state/session.h"

#include <QListWidget>

namespace headroom {

/// The sidebar: recorded capacities, then simulated ones.
class CapacityList : public QListWidget {
    Q_OBJECT

public:
    explicit CapacityList(Session& session, QWidget* parent = nullptr);

    /// Marks "All capacities", or else the capacity in view.
    void showOverview(bool shown);

signals:
    void overviewChosen(bool chosen);

private:
    void rebuild();
    void followView();

    Session& session_;
    bool showsOverview_ = false;
};

} // namespace headroom
