#pragma once

#include "ui/state/session.h"

#include <QListWidget>

namespace headroom {

/// The sidebar: recorded capacities, then simulated ones, each with its state.
class CapacityList : public QListWidget {
    Q_OBJECT

public:
    explicit CapacityList(Session& session, QWidget* parent = nullptr);

private:
    void rebuild();
    void showStates();
    void followView();

    Session& session_;
};

} // namespace headroom
