#include "app/subcommand.h"

namespace headroom {

QCommandLineOption capacityOption() {
    return {"capacity", Text::tr("The capacity, by name or id. Optional when the store has only one."), "NAME|ID"};
}

QCommandLineOption zoneOption() {
    return {"zone", Text::tr("UTC, local, or a name such as Europe/Berlin. Default: UTC."), "ZONE", "UTC"};
}

QList<QCommandLineOption> rangeOptions() {
    return {
        {"from", Text::tr("The start, in ISO 8601; UTC unless it has an offset. Default: the first window."), "TIME"},
        {"to", Text::tr("The end, which is not included. Default: the end of the last window."), "TIME"}};
}

QList<QCommandLineOption> historyOptions() {
    return QList<QCommandLineOption>{capacityOption()}
           << rangeOptions() << QCommandLineOption("keep-pause-spikes", Text::tr("Count pause spikes as load."))
           << QCommandLineOption("spike-limit", Text::tr("The limit in the pause-spike rule. Default: 500."), "PERCENT",
                                 QString::number(SpikePolicy().limitPct));
}

} // namespace headroom
