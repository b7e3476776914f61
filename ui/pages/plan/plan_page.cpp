#include "ui/pages/plan/plan_page.h"

#include "ui/pages/plan/change_page.h"
#include "ui/pages/plan/cheapest_page.h"
#include "ui/pages/plan/growth_page.h"
#include "ui/pages/plan/move_page.h"
#include "ui/pages/plan/recovery_page.h"
#include "ui/pages/plan/replay_page.h"
#include "ui/pages/plan/sizing_page.h"

namespace headroom {

PlanPage::PlanPage(Session& session) : TabbedPage(session, tr("Plan")) {
    auto* sizing = new SizingPage(session);
    addPart(tr("Cheapest plan"), new CheapestPage(session));
    addPart(tr("Forecast"), new GrowthPage(session));
    addPart(tr("Right-size"), sizing);
    addPart(tr("Replay"), new ReplayPage(session));
    addPart(tr("Merge or move"), new MovePage(session));
    addPart(tr("Recover, or fit a job"), new RecoveryPage(session));
    addPart(tr("Change the past"), new ChangePage(session));
    connect(sizing, &SizingPage::replayWanted, this, [this] {
        showPart(Replay);
        tabs().setFocus();
    });
}

} // namespace headroom
