#include "ui/dialogs/reservation_dialogs.h"

#include "core/model/calendar.h"
#include "core/model/format.h"
#include "core/results/money/terms_results.h"
#include "ui/dialogs/confirmed_edit.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/number_field.h"

#include <QComboBox>
#include <QDateEdit>
#include <QFormLayout>
#include <QLabel>
#include <QPushButton>

namespace headroom {
namespace {

/// One reservation, which is saved when it is accepted.
class ReservationForm : public FormDialog {
public:
    ReservationForm(Session& session, const Reservation& reservation, QWidget* parent)
        : FormDialog(reservation.id == 0 ? Text::tr("Add a reservation") : Text::tr("Edit the reservation"),
                     QDialogButtonBox::Save | QDialogButtonBox::Cancel, parent),
          session_(session), edited_(reservation),
          size_(new NumberField(Text::tr("Size in CU"), {}, kLargestReservationCu)),
          first_(new QDateEdit(dateOf(reservation.start))), last_(new QDateEdit(dateOf(reservation.end).addDays(-1))),
          scope_(new QComboBox),
          price_(new NumberField(Text::tr("Price for a CU-hour"), {}, priceFields().front().most)),
          summary_(plainLabel({}, "muted", true)) {
        for (QDateEdit* date : {first_, last_})
            date->setDisplayFormat("yyyy-MM-dd");
        size_->setValue(reservation.sizeCu);
        listScopes();
        price_->setValue(reservation.perCuHour);
        if (reservation.id == 0)
            takeScope();

        auto* form = new QFormLayout;
        form->addRow(Text::tr("Size in &CU"), size_);
        form->addRow(Text::tr("&First day"), first_);
        form->addRow(Text::tr("&Last day"), last_);
        form->addRow(Text::tr("Co&vers"), scope_);
        form->addRow(Text::tr("&Price for a CU-hour"), price_);
        body().addLayout(form);
        body().addWidget(summary_);
        setMinimumWidth(480);

        connect(first_, &QDateEdit::dateChanged, this,
                [this](QDate first) { last_->setDate(first.addMonths(kUsualReservationMonths).addDays(-1)); });
        connect(scope_, &QComboBox::activated, this, [this] { takeScope(); });
        connect(last_, &QDateEdit::dateChanged, this, [this] { check(); });
        for (const NumberField* field : {size_, price_})
            connect(field, &QLineEdit::textChanged, this, [this] { check(); });
        connect(this, &QDialog::accepted, this, [this] { session_.startEdit(saveReservationEdit(edited_)); });
        check();
        size_->setFocus();
    }

private:
    /// Each entry's data is its region and its capacity's id.
    void listScopes() {
        const std::vector<Capacity>& stored = session_.capacities();
        const auto add = [this](const QString& text, const QString& region, const QString& id) {
            scope_->addItem(printable(text), QStringList{region, id});
            if (regionKeyOf(region) == regionKeyOf(edited_.region) && id == edited_.capacityId)
                scope_->setCurrentIndex(scope_->count() - 1);
        };
        add(Text::tr("All F capacities, shared"), {}, {});
        for (const QString& region : regionsOf(stored))
            add(Text::tr("Those in %1, shared").arg(region), region, {});
        for (const Capacity& capacity : stored) {
            if (isBilledAsF(familyOf(capacity.sku)))
                add(Text::tr("Only %1").arg(capacity.name), {}, capacity.id);
        }
    }

    void takeScope() {
        const QStringList scope = scope_->currentData().toStringList();
        edited_.region = scope.front();
        edited_.capacityId = scope.back();
        const Prices usual = usualPricesFor(edited_, session_.capacities(), session_.view().defaultPrices());
        const bool isOtherCurrency = std::exchange(edited_.currency, usual.currency) != usual.currency;
        constexpr double kMillionths = 1e6;
        if (isOtherCurrency || (edited_.id == 0 && !price_->isModified()))
            price_->setValue(std::round(usual.reservedPerCuHour() * kMillionths) / kMillionths);
        check();
    }

    void check() {
        edited_.sizeCu = size_->value().value_or(0);
        edited_.start = dayOf(first_->date());
        edited_.end = dayOf(last_->date().addDays(1));
        edited_.perCuHour = price_->value().value_or(kUnknown);
        const QString fault = faultOf(edited_, session_.capacities(), session_.view().defaultPrices());
        const QString cost =
            Text::tr("That is %1 a month, used or not.").arg(moneyText(edited_.monthlyCost(), edited_.currency));
        summary_->setText(fault.isEmpty() ? cost : fault);
        setRole(*summary_, fault.isEmpty() ? "muted" : "error");
        buttons().button(QDialogButtonBox::Save)->setEnabled(fault.isEmpty());
    }

    Session& session_;
    Reservation edited_;
    NumberField* size_;
    QDateEdit* first_;
    QDateEdit* last_;
    QComboBox* scope_;
    NumberField* price_;
    QLabel* summary_;
};

} // namespace

ReservationsDialog::ReservationsDialog(Session& session, QWidget* parent)
    : FormDialog(tr("Reservations"), QDialogButtonBox::Close, parent), session_(session),
      table_(new TableView(tr("Reservations"))), read_(session.quickReader()) {
    table_->setSelectionMode(QAbstractItemView::SingleSelection);
    body().addWidget(plainLabel(tr("Enter those that you have bought, past ones too. The data does not show them, and "
                                   "Headroom changes nothing in Azure."),
                                "muted", true));
    body().addWidget(table_, 1);
    resize(920, 340);

    const auto edit = [this] { (new ReservationForm(session_, chosen(), this))->openAndForget(); };
    const auto remove = [this] { startIfConfirmed(session_, removeReservationEdit(chosen()), this); };
    const auto addButton = [this](const QString& text, const std::function<void()>& act, bool needsRow) {
        QPushButton* button = buttons().addButton(text, QDialogButtonBox::ActionRole);
        button->setAutoDefault(false);
        button->setEnabled(!needsRow);
        connect(button, &QPushButton::clicked, this, act);
        connect(table_->model(), &QAbstractItemModel::modelReset, button,
                [this, button, needsRow] { button->setEnabled(!needsRow || table_->rows().rowCount() > 0); });
    };
    addButton(tr("&Add..."), [this] { add(); }, false);
    addButton(tr("&Edit..."), edit, true);
    addButton(tr("&Remove..."), remove, true);
    connect(table_, &TableView::rowActivated, this, edit);
    connect(&session, &Session::edited, this, &ReservationsDialog::refresh);
    refresh();
}

void ReservationsDialog::refresh() {
    read_.request(
        [](Reading& reading, const auto&) { return BillingTables(reading.store().database()).reservations(); },
        [this](std::vector<Reservation> all) {
            reservations_ = std::move(all);
            table_->setTable(reservationTable(reservations_, session_.capacities(), session_.view().defaultPrices()),
                             QTimeZone::utc());
            table_->selectRow(0);
        });
}

void ReservationsDialog::add() {
    const ViewState& view = session_.view();
    const TimeRange month = monthOf(timepointOf(view.typingContext().present), QTimeZone::utc());
    const QDate first = dateOf(dayOf(month.start));
    const Reservation suggested{.sizeCu = view.capacity() ? std::max(1.0, view.capacity()->baseCu) : kFreeViewersFromCu,
                                .start = dayOf(first),
                                .end = dayOf(first.addMonths(kUsualReservationMonths))};
    (new ReservationForm(session_, suggested, this))->openAndForget();
}

const Reservation& ReservationsDialog::chosen() const {
    return reservations_.at(table_->currentRow());
}

} // namespace headroom
