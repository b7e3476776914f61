#include "app/subcommand.h"

namespace headroom {

QCommandLineOption capacityOption() {
    return {"capacity", Text::tr("The capacity, by name or id. Optional when the store has only one."), "NAME|ID"};
}

QCommandLineOption anyCapacityOption() {
    return {"capacity", Text::tr("Only this capacity, by name or id. Default: all."), "NAME|ID"};
}

QCommandLineOption withUsersOption() {
    return {"with-users", Text::tr("Name users. They are left out by default.")};
}

QCommandLineOption zoneOption() {
    return {"zone", Text::tr("UTC, local, or a name such as Europe/Berlin. Default: UTC."), "ZONE", "UTC"};
}

QCommandLineOption spikeLimitOption() {
    return {"spike-limit", Text::tr("The limit in the pause-spike rule. Default: 500."), "PERCENT",
            QString::number(SpikePolicy().limitPct)};
}

QList<QCommandLineOption> sizingOptions() {
    return {
        {"viewers", Text::tr("Report viewers who would need a licence below F64."), "COUNT"},
        {"tolerance", Text::tr("The share of the time in which a SKU may delay reports. Default: 0.1."), "PERCENT"}};
}

QList<QCommandLineOption> rangeOptions() {
    return {{"from", Text::tr("The start, in ISO 8601; UTC unless it has an offset. Default: the first timepoint."),
             "TIME"},
            {"to", Text::tr("The end, which is not included. Default: the end of the data."), "TIME"}};
}

QList<QCommandLineOption> historyOptions() {
    return QList<QCommandLineOption>{capacityOption()}
           << rangeOptions() << QCommandLineOption("keep-pause-spikes", Text::tr("Count pause spikes as load."))
           << spikeLimitOption();
}

} // namespace headroom
