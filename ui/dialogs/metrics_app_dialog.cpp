#include "ui/dialogs/metrics_app_dialog.h"

#include "ui/widgets/number_field.h"

namespace headroom {

namespace {

constexpr std::chrono::minutes kUsualAppInterval = 15min;
constexpr int kLinesOfFieldProblem = 2;

} // namespace

MetricsAppDialog::MetricsAppDialog(const LiveSources& current, QWidget* parent)
    : SourceDialog(tr("Sync from the Metrics app"), current, parent) {
    const AppConnection connection = current.metricsApp.value_or(AppConnection());
    addExplanation(tr("Headroom finds the Fabric Capacity Metrics app and pulls its 14 days, the newest first. Later "
                      "syncs add to them. You can leave every field empty."));
    addExplanation(tr("You need the Azure CLI, but no Azure subscription. If you are not signed in, it asks "
                      "you to. Headroom only reads, and stores no token."));
    tenant_ = addTenantField(connection.tenant);
    workspace_ = addField(tr("Wor&kspace"), connection.workspace, tr("Its id. Leave it empty to search yours"));
    capacities_ = addCapacitiesField(connection.capacities);
    addSchedule({5min, kUsualAppInterval, 1h}, current.metricsApp ? current.syncAppEvery : kUsualAppInterval);
    finishLayout(tr("&Sign in and sync"), current.metricsApp.has_value(), kLinesOfFieldProblem);
}

void MetricsAppDialog::writeTo(LiveSources& sources) const {
    const AppConnection connection{.workspace = workspace_->text().trimmed(),
                                   .tenant = tenant_->text().trimmed(),
                                   .capacities = typedList(capacities_->text())};
    connection.check();
    sources.metricsApp = connection;
    sources.syncAppEvery = chosenInterval();
}

} // namespace headroom
