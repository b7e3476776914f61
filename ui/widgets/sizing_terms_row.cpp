#include "ui/widgets/sizing_terms_row.h"

#include "core/model/error.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/number_field.h"

#include <QBoxLayout>
#include <QLabel>

namespace headroom {

QWidget* sizingTermsRow(ViewState& view) {
    auto* viewers = new NumberField(Text::tr("Report viewers"), Text::tr("not given"), 1e7);
    auto* tolerance = new NumberField(Text::tr("Tolerated delay"), "0", 100, 60);
    QWidget* row = rowOf(
        {buddyLabel(Text::tr("Report viewers"), viewers,
                    Text::tr("Those without a licence of their own. Below F64 each needs one.")),
         viewers,
         buddyLabel(
             Text::tr("Tolerated delay, % of the time"), tolerance,
             Text::tr(
                 "A load fits if nothing is rejected, and reports are delayed for at most this share of the time.")),
         tolerance});
    qobject_cast<QBoxLayout*>(row->layout())->insertSpacing(2, 18); // Between the two pairs.

    const auto follow = [=, &view] {
        const SizingTerms& terms = view.plan().terms;
        if (!viewers->hasFocus())
            viewers->setValue(terms.viewers);
        if (!tolerance->hasFocus())
            tolerance->setValue(terms.delayTolerancePct);
    };
    follow();
    QObject::connect(&view, &ViewState::planChanged, row, follow);
    QObject::connect(&view, &ViewState::changed, row, follow);
    QObject::connect(viewers, &QLineEdit::textEdited, row, [=, &view] {
        view.changePlan([count = viewers->value()](PlanChoices& plan) {
            plan.terms.viewers = count ? std::optional(std::llround(*count)) : std::nullopt;
        });
    });
    QObject::connect(tolerance, &QLineEdit::textEdited, row, [=, &view] {
        view.changePlan(
            [pct = tolerance->value()](PlanChoices& plan) { plan.terms.delayTolerancePct = pct.value_or(0); });
    });
    return row;
}

} // namespace headroom
