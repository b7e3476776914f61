#pragma once

#include "core/model/reservation.h"
#include "ui/dialogs/form_dialog.h"
#include "ui/state/session.h"
#include "ui/widgets/table_view.h"

namespace headroom {

/// The reservations that bills and plans count on.
class ReservationsDialog : public FormDialog {
    Q_OBJECT

public:
    ReservationsDialog(Session& session, QWidget* parent);

private:
    void refresh();
    void add();
    const Reservation& chosen() const;

    Session& session_;
    TableView* table_;
    std::vector<Reservation> reservations_;
    LatestRead read_;
};

} // namespace headroom
