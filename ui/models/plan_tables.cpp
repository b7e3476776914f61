#include "ui/models/plan_tables.h"

#include "ui/models/analysis_tables.h"

namespace headroom {

namespace {

using PlanKind = TableColumn::Kind;

Table sizeTableOf(const SizingAdvice& advice, std::span<const SizeOption> options, const Prices& prices, bool brief) {
    TableBuilder builder(std::vector(options.begin(), options.end()));
    const double bestCu = advice.recommended ? advice.options[*advice.recommended].baseCu : 0;
    builder.column({Text::tr("Size")}, [currentCu = advice.currentCu](const SizeOption& o) {
        return o.baseCu == currentCu ? Text::tr("%1 (now)").arg(o.sku) : o.sku;
    });
    builder.column({Text::tr("Verdict")}, [=](const SizeOption& o) -> Value {
        if (!isKnown(o.throttledMinutes))
            return {};
        return o.baseCu == bestCu ? Text::tr("✓ Best") : o.fits ? Text::tr("Fits") : Text::tr("Too small");
    });
    if (brief)
        builder.column({Text::tr("Throttled"), PlanKind::Minutes},
                       [](const SizeOption& o) { return o.throttledMinutes; });
    for (const Stage stage :
         {Stage::OverageProtection, Stage::InteractiveDelay, Stage::InteractiveRejection, Stage::BackgroundRejection}) {
        if (!brief)
            builder.column(stageTimeColumn(stage), [=](const SizeOption& o) { return o.minutes(stage); });
    }
    builder.column({Text::tr("Longest"), PlanKind::Minutes, Text::tr("The longest incident.")},
                   [](const SizeOption& o) { return o.longestIncidentMinutes; });
    if (!brief)
        builder.column(
            {Text::tr("Peak debt"), PlanKind::Minutes,
             Text::tr("As the time that this size would work to pay it off.")},
            [](const SizeOption& o) { return capacityMinutesOf(percentOf(o.peakDebtCuMs, budgetCuMsOf(o.baseCu))); });
    const auto price = [&](const QString& title, const QString& help, double SizeOption::*member) {
        TableColumn column = moneyColumn(title, prices, help);
        column.kind = PlanKind::WholeMoney;
        builder.column(column, [=](const SizeOption& o) { return o.*member; });
    };
    price(Text::tr("Monthly"), Text::tr("Pay-as-you-go: running hours and what pauses bill."), &SizeOption::payAsYouGo);
    price(Text::tr("Reserved"), Text::tr("A month of a one-year reservation, which is paid while paused too."),
          &SizeOption::reserved);
    price(Text::tr("Overage"), Text::tr("A month's bill on top, if paid overage without a limit took all the excess."),
          &SizeOption::paidOverage);
    price(Text::tr("Licences"), Text::tr("A month's licences for report viewers, who need one below F64."),
          &SizeOption::licences);
    return builder.build();
}

} // namespace

Table sizeTable(const SizingAdvice& advice, const Prices& prices) {
    return sizeTableOf(advice, advice.options, prices, false);
}

Table briefSizeTable(const SizingAdvice& advice, const Prices& prices) {
    return sizeTableOf(advice, advice.nearest(2), prices, true);
}

Table recoveryTable(const Outlook& outlook, std::span<const RecoveryOption> options, Outlook::NewWork work,
                    const Prices& prices) {
    struct WayOut {
        QString name;
        Prospect prospect;
        QString sideEffects;
    };
    std::vector<WayOut> ways;
    ways.reserve(options.size());
    for (const RecoveryOption& option : options)
        ways.push_back({remedyName(option), option.with(work), sideEffectsOf(option, work, outlook)});
    TableBuilder builder(std::move(ways));
    builder.column({Text::tr("Way out")}, [](const WayOut& way) { return way.name; });
    const std::array titles{Text::tr("Delays end"), Text::tr("Reports open"), Text::tr("Jobs start")};
    for (std::size_t line = kLineCount; line-- > 0;)
        builder.column({titles[line], PlanKind::Wait,
                        Text::tr("How long until the %1 is back at 100%, which ends %2.")
                            .arg(lineName(line), stageName(kStageOfLine[line]).toLower())},
                       [=](const WayOut& way) {
                           return line == kBackgroundRejectionLine ? way.prospect.minutesUntilJobsStart()
                                                                   : way.prospect.minutesToClear[line];
                       });
    builder.column(moneyColumn(Text::tr("Cost"), prices, Text::tr("On top of what the capacity costs anyway.")),
                   [](const WayOut& way) { return way.prospect.cost; });
    builder.column({Text::tr("Side effects")}, [](const WayOut& way) { return way.sideEffects; });
    return builder.build();
}

Table comparisonTable(const Comparison& compared, const Prices& prices) {
    std::vector<std::pair<QString, Course>> rows{{compared.name, compared.course}};
    if (!compared.otherName.isEmpty())
        rows.emplace_back(compared.otherName, compared.other);
    TableBuilder builder(std::move(rows));
    const auto column = [&](const TableColumn& heading, auto valueOf) {
        builder.column(heading, [=](const auto& row) { return valueOf(row.second); });
    };
    builder.column({Text::tr("Run")}, [](const auto& row) { return row.first; });
    column({Text::tr("Incidents"), PlanKind::Count}, [](const Course& c) {
        return isKnown(c.summary.throttledMinutes()) ? static_cast<double>(c.summary.incidents.size()) : kUnknown;
    });
    column({Text::tr("Throttled"), PlanKind::Minutes}, [](const Course& c) { return c.summary.throttledMinutes(); });
    column({Text::tr("Peak debt"), PlanKind::Minutes}, [](const Course& c) { return c.summary.peakDebtMinutes(); });
    if (isKnown(compared.course.refused)) {
        column({Text::tr("Refused"), PlanKind::Count, Text::tr("Operations.")},
               [](const Course& c) { return c.refused; });
        column({Text::tr("Delayed"), PlanKind::Count, Text::tr("Operations.")},
               [](const Course& c) { return c.delayed; });
    }
    column(moneyColumn(Text::tr("Usage"), prices,
                       Text::tr("What the load is worth. A capacity is billed by its size, whatever is used.")),
           [=](const Course& c) { return prices.ofUsage(c.summary.values.usedCuMs); });
    column(
        moneyColumn(Text::tr("Extra bills"), prices, Text::tr("What pauses and paid overage bill on top of the size.")),
        [=](const Course& c) { return c.extraBills(prices); });
    return builder.build();
}

} // namespace headroom
