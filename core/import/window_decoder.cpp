#include "core/import/window_decoder.h"

namespace headroom {
namespace {

constexpr double kSmallestSizeCu = 0.01;

double readSizeCu(const FieldReader& in) {
    for (const Field field : {Field::BaseCu, Field::FuamBudgetCuS, Field::BudgetCuS}) {
        const double sizeCu = in.amount(field) / (field == Field::BaseCu ? 1 : kSecondsPerTimepoint);
        if (sizeCu > 0 && sizeCu < kSmallestSizeCu)
            in.reject(field, Text::tr("is too small for a capacity"));
        if (isKnown(sizeCu))
            return sizeCu;
    }
    return kUnknown;
}

/// Reads each figure in whichever unit the source gives it: CU-milliseconds, CU-seconds or a fraction of the budget.
void readFigures(const FieldReader& in, Window& window) {
    const double budgetCuMs = window.budgetCuMs();
    const auto usage = [&](Field cuMs, Field cuS, Field fraction) {
        const double exact = in.amount(cuMs);
        return isKnown(exact) ? exact : knownOr(toCuMs(in.amount(cuS)), in.amount(fraction) * budgetCuMs);
    };
    window.usedCuMs = usage(Field::UsedCuMs, Field::UsedCuS, Field::UsedFraction);
    window.interactiveCuMs = usage(Field::InteractiveCuMs, Field::InteractiveCuS, Field::InteractiveFraction);
    window.backgroundCuMs = usage(Field::BackgroundCuMs, Field::BackgroundCuS, Field::BackgroundFraction);
    window.interactivePreviewCuMs =
        usage(Field::InteractivePreviewCuMs, Field::InteractivePreviewCuS, Field::InteractivePreviewFraction);
    window.backgroundPreviewCuMs =
        usage(Field::BackgroundPreviewCuMs, Field::BackgroundPreviewCuS, Field::BackgroundPreviewFraction);

    const auto either = [&](Field exact, Field fraction, double whole) {
        return knownOr(in.number(exact), in.number(fraction) * whole);
    };
    window.linePct = {either(Field::DelayLinePct, Field::DelayLineFraction, 100),
                      either(Field::InteractiveRejectionLinePct, Field::InteractiveRejectionLineFraction, 100),
                      either(Field::BackgroundRejectionLinePct, Field::BackgroundRejectionLineFraction, 100)};
    window.addCuMs = either(Field::AddCuMs, Field::AddFraction, budgetCuMs);
    // Some sources draw burndown downward, and give it a minus sign.
    window.burndownCuMs = std::abs(either(Field::BurndownCuMs, Field::BurndownFraction, budgetCuMs));
    window.debtCuMs = either(Field::DebtCuMs, Field::DebtFraction, budgetCuMs);
    window.billedCuMs = in.number(Field::BilledCuMs);
    window.billingLimitCuMs = in.number(Field::BillingLimitCuMs);
}

Source windowSourceOf(const Record& record, bool peaksOnly) {
    if (!isFromApp(record))
        return record.names(Field::Workload) ? Source::WorkloadRows : Source::Events;
    if (record.names(Field::FuamBudgetCuS))
        return Source::Fuam;
    const auto namesAny = [&](std::initializer_list<Field> fields) {
        return std::ranges::any_of(fields, [&](Field field) { return record.names(field); });
    };
    if (!namesAny({Field::BudgetCuS, Field::UsedCuS, Field::InteractiveCuS, Field::UsedFraction}) &&
        namesAny({Field::DelayLineFraction, Field::InteractiveRejectionLineFraction,
                  Field::BackgroundRejectionLineFraction, Field::AddFraction, Field::BurndownFraction,
                  Field::DebtFraction}))
        return Source::AppCharts;
    return peaksOnly ? Source::AppPeaks : Source::MetricsApp;
}

bool hasAnyFigure(const Window& window) {
    const auto figures = figuresOf(window);
    return std::any_of(figures.begin() + 1, figures.end(), [](const double* figure) { return isKnown(*figure); });
}

} // namespace

std::optional<WindowRecord> decodeWindow(const FieldReader& in, bool peaksOnly) {
    const Record& fields = in.record();
    WindowRecord record;
    Window& window = record.window;
    window.source = windowSourceOf(fields, peaksOnly);
    const bool fromEvents = window.source == Source::Events || window.source == Source::WorkloadRows;
    window.start = in.timepoint(fromEvents ? Field::WindowStart : Field::AppTimepoint);
    if (fromEvents && fields.text(Field::WindowEnd) == fields.text(Field::WindowStart))
        in.reject(Field::WindowEnd, Text::tr("equals the start: the times have lost their seconds"));

    window.baseCu = window.source == Source::AppCharts ? 1 : readSizeCu(in);
    readFigures(in, window);
    if (!fromEvents && window.source != Source::Fuam && !hasAnyFigure(window))
        return std::nullopt;
    if (window.source == Source::AppCharts)
        return record;
    if (!isKnown(window.baseCu) && !fromEvents && window.source != Source::Fuam)
        throw BadRow(Text::tr("the column \"100% in CU(s)\", which gives the size, is missing"));
    if (!isKnown(window.baseCu))
        FieldReader::rejectMissing(fromEvents ? Field::BaseCu : Field::FuamBudgetCuS);

    if (window.source == Source::WorkloadRows) {
        record.breakdown.add(in.text(Field::Workload), {{window.interactiveCuMs, window.backgroundCuMs,
                                                         window.interactivePreviewCuMs, window.backgroundPreviewCuMs}});
        record.takeUsageFromBreakdown();
        return record;
    }
    // The app's total may include non-billable usage, which must not count.
    const double partsCuMs = window.interactiveCuMs + window.backgroundCuMs;
    if (!isKnown(window.usedCuMs) || (!fromEvents && window.previewCuMs() > 0 && isKnown(partsCuMs)))
        window.usedCuMs = partsCuMs;
    if (!isKnown(window.usedCuMs))
        FieldReader::rejectMissing(fromEvents ? Field::UsedCuMs : Field::UsedCuS);
    record.breakdown = fields.breakdown;
    return record;
}

} // namespace headroom
