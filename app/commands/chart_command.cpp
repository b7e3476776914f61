#include "app/subcommand.h"
#include "core/billing/running_time.h"
#include "core/settings/settings.h"
#include "ui/charts/picture.h"

#include <QDir>

namespace headroom {
namespace {

QStringList viewKeys() {
    QStringList keys;
    for (const ChartSource& source : allCharts()) {
        if (!source.needsWindow) // Those come last.
            keys << source.key;
    }
    return keys;
}

QSize pixelsOf(const Invocation& call) {
    const QStringList parts = call.text("size").toLower().split('x');
    const QSize pixels(parts.front().toInt(), parts.back().toInt());
    if (parts.size() != 2 || pixels.expandedTo(kSmallestPicture).boundedTo(kLargestPicture) != pixels)
        call.reject("size", Text::tr("Give WIDTHxHEIGHT from %1x%2 to %3x%4.")
                                .arg(kSmallestPicture.width())
                                .arg(kSmallestPicture.height())
                                .arg(kLargestPicture.width())
                                .arg(kLargestPicture.height()));
    return pixels;
}

Look lookOf(const Invocation& call) {
    Look look;
    look.colors = call.choice("theme", {"light", "dark"}) == 0 ? Colors::light() : Colors::dark();
    look.debtUnit = static_cast<DebtUnit>(call.choice("debt", {"minutes", "cu-seconds", "percent"}));
    look.scale = static_cast<ScaleChoice>(call.choice("scale", {"auto", "linear", "log"}));
    look.zone = call.zone();
    return look;
}

PlanChoices planOf(const Invocation& call) {
    PlanChoices plan;
    plan.terms = call.sizingTerms();
    if (call.has("sku"))
        plan.replayCu = call.sizeCu();
    if (call.has("at"))
        plan.recoverFrom = timepointOf(call.time("at"));
    return plan;
}

Exit runChart(const Invocation& call) {
    const QString path = call.required("out");
    const auto format = imageFormatOf(path);
    if (!format)
        call.reject("out", Text::tr("Give a file name that ends in .png, .svg or .pdf."));
    const ChartSource source = allCharts().at(static_cast<std::size_t>(call.choice("view", viewKeys())));
    const QSize pixels = pixelsOf(call);
    ChartRequest request{.look = lookOf(call),
                         .defaultPrices = settings::prices(),
                         .plan = planOf(call),
                         .width = logicalSizeOf(pixels).width()};
    const auto write = [&, imageFormat = *format](const History& history, TimeRange range) {
        if (source.key == kTotalsChartKey) {
            range = call.range(history.capacity().totalsSpan);
            if (!range.overlaps(history.capacity().totalsSpan))
                throw Error(Text::tr("No daily totals are stored in this range, so there is nothing to draw."));
        } else if (source.key == kBillChartKey || source.key == kLimitsChartKey) {
            range = call.range(spanOfAllData(history));
        } else if (history.capacity().hasOnlyTotalsIn(call.range(history.capacity().mainSpan()))) {
            throw Error(Text::tr("This range has only daily totals. To draw them, give --view days."));
        } else if (!range.overlaps(history.capacity().span)) {
            throw Error(Text::tr("No timepoints are stored in this range, so there is nothing to draw."));
        }
        request.range = range;
        request.prices = listPricesOf(history.capacity(), request.defaultPrices);
        const Picture picture = source.make(history, request, {}).titled(call.text("title"));
        writeWholeFile(path, renderFile(picture, pixels, imageFormat));
    };
    call.withHistory(write, path);
    printMessage(Text::tr("Wrote %1").arg(QDir::toNativeSeparators(path)));
    return Exit::Done;
}

} // namespace

Subcommand chartCommand() {
    const QList<QCommandLineOption> own{
        {"out", Text::tr("The image to write: .png, .svg or .pdf. Required."), "FILE"},
        {"view", Text::tr("One of %1. Default: all.").arg(viewKeys().join(", ")), "VIEW", "all"},
        {"size", Text::tr("In pixels. Default: 1600x900."), "WxH", "1600x900"},
        {"title", Text::tr("A title of your own. The usual one moves below it."), "TEXT"},
        {"sku", Text::tr("The SKU of the replay view. Default: one below the capacity's."), "SKU"},
        {"at", Text::tr("The timepoint of the recovery view. Default: the latest."), "TIME"},
        zoneOption(),
        {"theme", Text::tr("Default: light."), "light|dark", "light"},
        {"debt", Text::tr("The unit of carryforward: minutes, cu-seconds or percent. Default: minutes."), "UNIT",
         "minutes"},
        {"scale", Text::tr("Of the percent axes. Default: auto, which is log above 800%."), "auto|linear|log", "auto"}};
    return {
        "chart",  {},  Text::tr("Write the charts of a range as an image."), own + sizingOptions() + historyOptions(),
        runChart, true};
}

} // namespace headroom
