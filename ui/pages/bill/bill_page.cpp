#include "ui/pages/bill/bill_page.h"

#include "core/model/calendar.h"
#include "core/model/format.h"
#include "ui/dialogs/reservation_dialogs.h"
#include "ui/pages/bill/chargeback_page.h"
#include "ui/pages/bill/charges_page.h"
#include "ui/pages/bill/limits_page.h"
#include "ui/widgets/controls.h"

#include <ranges>

namespace headroom {

BillPage::BillPage(Session& session) : TabbedPage(session, tr("Bill")), period_(new QComboBox) {
    addPart(tr("The bill"), new ChargesPage(session));
    addPart(tr("Chargeback"), new ChargebackPage(session));
    addPart(tr("Overage and on demand"), new LimitsPage(session));
    period_->setMinimumWidth(150);
    QPushButton* reservations = roleButton(tr("Reservations"), "link");
    addToHeader(
        buddyLabel(tr("Period"), period_, tr("A month is billed whole, also where the data has only a part of it.")));
    addToHeader(period_);
    addToHeader(reservations);

    connect(reservations, &QPushButton::clicked, this,
            [this] { (new ReservationsDialog(this->session(), window()))->openAndForget(); });
    connect(period_, &QComboBox::activated, this, [this](int index) {
        if (index > 0)
            view().showMonth(months_.at(static_cast<std::size_t>(index - 1)));
        else
            view().forgetMonth();
    });
}

void BillPage::refresh() {
    TabbedPage::refresh();
    tabs().setTabVisible(Limits, view().capacity().has_value());
    const QTimeZone zone = view().look().zone;
    const std::vector<TimeRange> months(std::from_range, monthsOver(view().span(), zone) | std::views::reverse);
    if (std::exchange(months_, months) != months || period_->count() == 0) {
        period_->clear();
        period_->addItem(tr("The visible range"));
        for (const TimeRange month : months)
            period_->addItem(format::month(month.start, zone));
    }
    const auto shown = std::ranges::find(months, view().billedPeriod());
    period_->setCurrentIndex(view().showsMonth() && shown != months.end() ? static_cast<int>(shown - months.begin()) + 1
                                                                          : 0);
}

} // namespace headroom
