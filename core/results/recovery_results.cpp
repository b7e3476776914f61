#include "core/results/recovery_results.h"

#include "core/model/error.h"
#include "core/model/format.h"
#include "core/results/columns.h"
#include "core/simulation/protections.h"

namespace headroom {
namespace {

using Offer = RecoveryOption::Offer;

constexpr double kCuPerVCore = 8;
/// A best and a worst case that are closer than this are told as one.
constexpr double kSameFigure = 0.97;

/// Rounded up, for a time that must not be cut short.
QString leastDuration(double minutes) {
    const double stepMinutes = minutes < 48 * 60 ? 1 : 60;
    return format::duration(std::ceil(minutes / stepMinutes) * stepMinutes);
}

QString addedVCores(const RecoveryOption& option) {
    const double addedCu = option.baseCu - option.baseCu / sizeFactorOf(option.remedy);
    return format::number(std::ceil(addedCu / kCuPerVCore));
}

QString whyNotOffered(const RecoveryOption& option) {
    if (option.offer == Offer::NoSuchSize)
        return Text::tr("There is no such SKU.");
    if (option.remedy == Remedy::Pause)
        return Text::tr("%1 cannot be paused.").arg(option.sku);
    if (option.remedy == Remedy::PaidOverage)
        return Text::tr("Only an F SKU can pay for overage.");
    return Text::tr("%1 cannot be scaled on demand. Move workspaces to another capacity instead.").arg(option.sku);
}

QString effectOfWaiting(const RemedyOutcome& outcome, const LoadForecast& forecast) {
    const double minutes = outcome.minutesToClearAll();
    if (forecast.paysOverage())
        return Text::tr("This is how long users would be throttled with capacity overage off or at its limit.");
    if (std::isinf(minutes))
        return Text::tr("Users stay throttled: this load leaves no room to pay off the carryforward.");
    if (minutes > 0)
        return isThrottling(forecast) ? Text::tr("Users stay throttled until it clears.")
                                      : Text::tr("Users are then throttled until it clears.");
    return forecast.isSurging() ? Text::tr("Surge protection rejects background jobs.")
                                : Text::tr("Nobody is throttled.");
}

QString effectOfScaling(const RecoveryOption& option, const RemedyOutcome& outcome) {
    if (outcome.minutesToKeep == 0)
        return Text::tr("Nobody would be throttled without it.");
    const bool isForGood = std::isinf(outcome.minutesToKeep);
    if (option.offer == Offer::ByAutoscale)
        return isForGood ? Text::tr("Each v-core is billed by the day, and this load would need them for good.")
                         : Text::tr("Each v-core is billed by the day. They are needed for at least %1.")
                               .arg(leastDuration(outcome.minutesToKeep));
    if (isForGood)
        return Text::tr("Billed until you scale back, which would bring the throttling back.");
    return Text::tr("Billed until you scale back. Keep it for at least %1, or the throttling returns.")
        .arg(leastDuration(outcome.minutesToKeep));
}

QString effectOf(const RecoveryOption& option, const RemedyOutcome& outcome, const LoadForecast& forecast) {
    switch (option.remedy) {
    case Remedy::Wait: return effectOfWaiting(outcome, forecast);
    case Remedy::Pause:
        return Text::tr("Bills %1 at once. Running work stops, and nothing opens until you resume.")
            .arg(format::cuHours(forecast.owedCuMs()));
    case Remedy::PaidOverage:
        return Text::tr("Needs a daily limit of %1; the default is %2.")
            .arg(format::cuHours(outcome.firstDayBilledCuMs),
                 format::cuHours(defaultOverageLimitCuMs(forecast.window().baseCu)));
    default: return effectOfScaling(option, outcome);
    }
}

QString waitingSentence(const RemedyOutcome& waiting, LoadForecast::NewWork work) {
    const double minutes = waiting.minutesToClearAll();
    const QString atBest = format::duration(waiting.minutesToClearAtBest);
    if (std::isinf(waiting.minutesToClearAtBest))
        return Text::tr("Waiting does not end the throttling.");
    if (std::isinf(minutes))
        return Text::tr("Waiting may not end the throttling; at best it takes %1.").arg(atBest);
    if (waiting.minutesToClearAtBest < minutes * kSameFigure)
        return Text::tr("Waiting ends the throttling within %1, and at best in %2.")
            .arg(format::duration(minutes), atBest);
    // The usual load is played in full, while Fabric would reject some of it.
    if (work == LoadForecast::NewWork::Usual)
        return Text::tr("Waiting ends the throttling within %1.").arg(format::duration(minutes));
    return Text::tr("Waiting ends the throttling in %1.").arg(format::duration(minutes));
}

/// Of those that end the throttling at once, the cheapest; or the first, where no cost is known.
const RecoveryOption* quickestWayOut(std::span<const RecoveryOption> options, LoadForecast::NewWork work) {
    const RecoveryOption* best = nullptr;
    for (const RecoveryOption& option : options) {
        const RemedyOutcome& outcome = option.with(work);
        if (outcome.minutesToClearAll() != 0)
            continue;
        if (best == nullptr || outcome.cost < knownOr(best->with(work).cost, HUGE_VAL))
            best = &option;
    }
    return best;
}

QString remedyCode(Remedy remedy) {
    switch (remedy) {
    case Remedy::ScaleUp: return "scale_up";
    case Remedy::ScaleUpTwice: return "scale_up_twice";
    case Remedy::Pause: return "pause";
    case Remedy::PaidOverage: return "paid_overage";
    case Remedy::Wait: break;
    }
    return "wait";
}

struct WayOut {
    RecoveryOption option;
    QString sideEffects;
    QString sideEffectsWithUsualLoad;
};

TableColumn clearingColumn(std::size_t line, const QString& title) {
    return {.title = title,
            .kind = ColumnKind::Wait,
            .help = Text::tr("How long until %1 is back at 100%.").arg(lineName(line))};
}

void addScriptColumns(TableBuilder<WayOut>& builder, bool isEstimate) {
    using Entry = const WayOut&;
    builder.column({.key = "minutes_to_clear"}, [](Entry r) { return r.option.nothingNew.minutesUntilFree(); });
    builder.column({.key = "cost"}, [](Entry r) { return r.option.nothingNew.cost; });
    builder.column({.key = "interactive_rejection_minutes"},
                   [](Entry r) { return r.option.nothingNew.minutesToClear[kInteractiveRejectionLine]; });
    builder.column({.key = "background_rejection_minutes"},
                   [](Entry r) { return r.option.nothingNew.minutesUntilJobsStart(); });
    builder.column({.key = "minutes_to_clear_with_usual_load"},
                   [](Entry r) { return r.option.usualLoad.minutesUntilFree(); });
    builder.column({.key = "cost_with_usual_load"}, [](Entry r) { return r.option.usualLoad.cost; });
    builder.column({.key = "estimate"}, [isEstimate](Entry) { return isEstimate; });
    builder.column({.key = "side_effects"}, [](Entry r) { return r.sideEffects; });
    builder.column({.key = "minutes_to_clear_at_best"},
                   [](Entry r) { return r.option.nothingNew.minutesUntilFreeAtBest(); });
    builder.column({.key = "minutes_to_keep"}, [](Entry r) { return r.option.nothingNew.minutesToKeep; });
    builder.column({.key = "minutes_to_keep_with_usual_load"},
                   [](Entry r) { return r.option.usualLoad.minutesToKeep; });
    builder.column({.key = "side_effects_with_usual_load"},
                   [](Entry r) { return textOrNothing(r.sideEffectsWithUsualLoad); });
}

QString jobSentence(const Room& room, double jobCuMs) {
    const QString job = format::number(toCuS(jobCuMs));
    if (jobCuMs <= room.largestJobCuMs())
        return Text::tr("A job of %1 CU-seconds fits.").arg(job);
    if (jobCuMs <= room.nothingNewCuMs)
        return Text::tr("A job of %1 CU-seconds does not fit beside the usual load.").arg(job);
    return Text::tr("A job of %1 CU-seconds does not fit.").arg(job);
}

QString obstacleText(ForecastObstacle obstacle) {
    switch (obstacle) {
    case ForecastObstacle::SuspectedSpike:
        return Text::tr("This timepoint may be a pause or a very large job. Choose another, or wait for newer data.");
    case ForecastObstacle::NoCapacityUnits:
        return Text::tr(
            "The capacity had no capacity units at this time, so nothing can be projected. Choose another timepoint.");
    case ForecastObstacle::NoThrottlingPercentages:
        return Text::tr("This data has no throttling percentages, so the work that lies ahead is unknown. Import "
                        "Summary events or the Metrics app's throttling chart.");
    case ForecastObstacle::NotRecorded: break;
    }
    return Text::tr(
        "Nothing was recorded at this time, so what was owed and booked is unknown. Choose another timepoint.");
}

} // namespace

LoadForecast requireForecast(const History& history, Timepoint at, const std::stop_token& stop) {
    std::variant<LoadForecast, ForecastObstacle> found = LoadForecast::from(history, at, stop);
    if (const auto* obstacle = std::get_if<ForecastObstacle>(&found))
        throw Error(obstacleText(*obstacle));
    return std::get<LoadForecast>(std::move(found));
}

QString remedyTag(const RecoveryOption& option) {
    switch (option.remedy) {
    case Remedy::Wait: return Text::tr("Wait");
    case Remedy::Pause: return Text::tr("Pause");
    case Remedy::PaidOverage: return Text::tr("Capacity overage");
    default: break;
    }
    return option.offer == Offer::ByAutoscale ? Text::tr("+%1 v-cores").arg(addedVCores(option))
                                              : sizeName(option.baseCu, option.sku);
}

QString remedyName(const RecoveryOption& option) {
    if (option.offer == Offer::ByAutoscale)
        return Text::tr("Autoscale by %1 v-cores").arg(addedVCores(option));
    return sizeFactorOf(option.remedy) > 1 ? Text::tr("Scale to %1").arg(remedyTag(option)) : remedyTag(option);
}

QString sideEffectsOf(const RecoveryOption& option, LoadForecast::NewWork work, const LoadForecast& forecast) {
    if (option.offer == Offer::NotOnThisSku || option.offer == Offer::NoSuchSize)
        return whyNotOffered(option);
    const RemedyOutcome& outcome = option.with(work);
    if (!isKnown(outcome.minutesToClearAll()))
        return {};
    QStringList sentences;
    if (const std::optional<Setback>& setback = outcome.setback)
        sentences
            << Text::tr("%1 passes 100% in %2.").arg(lineName(setback->line), format::duration(setback->afterMinutes));
    sentences << effectOf(option, outcome, forecast);
    return sentences.join(' ');
}

QString recoverySentence(const LoadForecast& forecast, std::span<const RecoveryOption> options,
                         LoadForecast::NewWork work, const Prices& prices) {
    if (forecast.paysOverage()) {
        const RecoveryOption& paying = *std::ranges::find(options, Remedy::PaidOverage, &RecoveryOption::remedy);
        return Text::tr("Capacity overage is keeping users from being throttled. Going on with it costs about %1.")
            .arg(prices.money(paying.with(work).cost));
    }
    const RemedyOutcome& waiting = options.front().with(work);
    QStringList sentences{waitingSentence(waiting, work)};
    const RecoveryOption* best = quickestWayOut(options, work);
    if (best != nullptr && waiting.minutesToClearAll() > 0) {
        const double cost = best->with(work).cost;
        sentences << (isKnown(cost) ? Text::tr("The cheapest way to end it at once: %1, for about %2.")
                                          .arg(remedyName(*best), prices.money(cost))
                                    : Text::tr("To end it at once: %1.").arg(remedyName(*best)));
    }
    return sentences.join(' ');
}

Conclusion recoveryConclusion(const LoadForecast& forecast, std::span<const RecoveryOption> options,
                              LoadForecast::NewWork work, const Prices& prices) {
    Conclusion conclusion{.headline = recoverySentence(forecast, options, work, prices)};
    const double quietMinutes = options.front().nothingNew.minutesToClearAll();
    if (work == LoadForecast::NewWork::None)
        conclusion.points << Text::tr("These figures assume that nothing new starts.");
    else if (forecast.paysOverage() || !std::isfinite(quietMinutes))
        conclusion.points << Text::tr("These figures assume the usual load.");
    else
        conclusion.points << Text::tr("These figures assume the usual load. With nothing new, waiting takes up to %1.")
                                 .arg(format::duration(quietMinutes));
    return conclusion;
}

Table recoveryTable(const LoadForecast& forecast, std::span<const RecoveryOption> options, LoadForecast::NewWork shown,
                    const Prices& prices) {
    using Entry = const WayOut&;
    std::vector<WayOut> ways;
    ways.reserve(options.size());
    for (const RecoveryOption& option : options)
        ways.push_back({.option = option,
                        .sideEffects = sideEffectsOf(option, LoadForecast::NewWork::None, forecast),
                        .sideEffectsWithUsualLoad = sideEffectsOf(option, LoadForecast::NewWork::Usual, forecast)});
    TableBuilder builder(std::move(ways));
    builder.column(
        {.title = Text::tr("Way out"), .key = "action"}, [](Entry r) { return remedyName(r.option); },
        [](Entry r) { return remedyCode(r.option.remedy); });
    builder.column(clearingColumn(kBackgroundRejectionLine, Text::tr("Jobs start")),
                   [shown](Entry r) { return r.option.with(shown).minutesUntilJobsStart(); });
    builder.column(clearingColumn(kInteractiveRejectionLine, Text::tr("Reports open")),
                   [shown](Entry r) { return r.option.with(shown).minutesToClear[kInteractiveRejectionLine]; });
    builder.column(clearingColumn(kDelayLine, Text::tr("Delays end")),
                   [shown](Entry r) { return r.option.with(shown).minutesToClear[kDelayLine]; });
    builder.column(inMoney({.title = Text::tr("Cost"),
                            .kind = ColumnKind::Money,
                            .help = Text::tr("On top of what the capacity costs anyway.")},
                           prices),
                   [shown](Entry r) { return r.option.with(shown).cost; });
    builder.column({.title = Text::tr("Side effects")}, [shown](Entry r) {
        return shown == LoadForecast::NewWork::Usual ? r.sideEffectsWithUsualLoad : r.sideEffects;
    });
    addScriptColumns(builder, !forecast.isExact());
    return builder.build();
}

QString roomSentence(const Room& room, std::optional<double> jobCuMs) {
    const QString alone = format::number(toCuS(room.nothingNewCuMs));
    QStringList sentences;
    if (jobCuMs)
        sentences << jobSentence(room, *jobCuMs);
    if (isKnown(room.usualLoadCuMs))
        sentences << Text::tr("There is room for a background job of %1 CU-seconds beside the usual load, or %2 if "
                              "nothing else starts.")
                         .arg(format::number(toCuS(room.usualLoadCuMs)), alone);
    else
        sentences << Text::tr("There is room for a background job of %1 CU-seconds if nothing else starts.").arg(alone);
    return sentences.join(' ');
}

Table roomRecord(const LoadForecast& forecast, const Room& room, std::optional<double> jobCuMs) {
    using Entry = const Room&;
    TableBuilder builder(std::vector{room});
    builder.column({.key = "largest_job_cu_s"}, [](Entry r) { return toCuS(r.nothingNewCuMs); });
    builder.column({.key = "largest_job_with_usual_load_cu_s"}, [](Entry r) { return toCuS(r.usualLoadCuMs); });
    builder.column({.key = "fits"},
                   [jobCuMs](Entry r) { return jobCuMs ? Value(*jobCuMs <= r.largestJobCuMs()) : Value(); });
    builder.column({.key = "estimate"}, [isEstimate = !forecast.isExact()](Entry) { return isEstimate; });
    return builder.build();
}

QStringList projectionBasis(const LoadForecast& forecast, const Capacity& capacity, const QTimeZone& zone) {
    QStringList sentences;
    if (forecast.isSurging())
        sentences << Text::tr("Surge protection rejects background jobs until %1 falls below its recovery setting.")
                         .arg(lineName(kBackgroundRejectionLine));
    if (!forecast.isExact())
        sentences << Text::tr(
            "This is an estimate from the day before. Where that leaves doubt, it is the worst case.");
    const QString usualStart = format::shortTime(forecast.usualDay().start, zone);
    if (forecast.usualDay().empty())
        sentences << Text::tr("There is no other full day of history to tell the usual load.");
    else if (DayKind::of(forecast.usualDay().start) == DayKind::of(forecast.window().start))
        sentences
            << Text::tr("The usual load is that of the 24 hours from %1, with none of it rejected.").arg(usualStart);
    else
        sentences << Text::tr("The usual load is that of the 24 hours from %1, as no day of this kind is on record.")
                         .arg(usualStart);
    const SkuFamily family = familyOf(capacity.sku);
    if (family == SkuFamily::Unknown && isThrottling(forecast))
        sentences << Text::tr("The data names no SKU. The ways out and their costs hold if it is an F SKU.");
    if ((family == SkuFamily::A || family == SkuFamily::P) && isThrottling(forecast))
        sentences << Text::tr("The prices are those of F SKUs, so the costs on %1 are unknown.").arg(capacity.sku);
    return sentences;
}

} // namespace headroom
