#include "ui/dialogs/prices_dialog.h"

#include "core/model/text.h"
#include "core/results/money/terms_results.h"
#include "core/settings/settings.h"
#include "ui/widgets/controls.h"

#include <QLabel>
#include <QPushButton>

namespace headroom {
namespace {

constexpr int kPriceFieldWidth = 110;

} // namespace

PricesDialog::PricesDialog(Session& session, QWidget* parent)
    : FormDialog(tr("Prices"), QDialogButtonBox::Ok | QDialogButtonBox::Cancel | QDialogButtonBox::RestoreDefaults,
                 parent),
      session_(session), capacity_(session.view().capacity()), own_(new QCheckBox(this)), currency_(new QLineEdit),
      dated_(new QLineEdit), region_(new QLineEdit(this)), sku_(new QComboBox(this)) {
    constexpr int kLongestCurrency = 8;
    auto* form = new QFormLayout;
    currency_->setFixedWidth(kPriceFieldWidth);
    currency_->setMaxLength(kLongestCurrency);
    form->addRow(tr("&Currency"), currency_);
    const auto check = [this] {
        const auto isGiven = [](const auto& number) { return number.first->value().has_value(); };
        buttons()
            .button(QDialogButtonBox::Ok)
            ->setEnabled(std::ranges::all_of(numbers_, isGiven) && !currency_->text().trimmed().isEmpty());
    };
    // Changed prices are no longer those of their date.
    const auto redate = [this] {
        if (!dated_->isModified())
            dated_->setText(QDate::currentDate().toString(Qt::ISODate));
    };
    for (const PriceField& price : priceFields()) {
        auto* field = new NumberField(price.name, {}, price.most, kPriceFieldWidth);
        numbers_.emplace_back(field, price.member);
        form->addRow(price.name, field);
        connect(field, &QLineEdit::textChanged, this, check);
        connect(field, &QLineEdit::textEdited, this, redate);
    }
    form->addRow(tr("Prices &of"), dated_);
    connect(currency_, &QLineEdit::textChanged, this, check);
    connect(buttons().button(QDialogButtonBox::RestoreDefaults), &QPushButton::clicked, this, [this] { fill({}); });
    buttons().button(QDialogButtonBox::RestoreDefaults)->setText(tr("List prices"));

    body().addWidget(plainLabel(tr("The list prices are taken second-hand. Put in those of your region and agreement; "
                                   "nothing is converted. They apply to all capacities that have none of their own."),
                                "muted", true));
    body().addWidget(own_);
    body().addLayout(form);
    fill(session.view().defaultPrices());
    for (QWidget* widget : std::initializer_list<QWidget*>{own_, region_, sku_})
        widget->setVisible(capacity_.has_value());
    if (capacity_)
        addCapacityRows(*form, *capacity_);
    setMinimumWidth(520);
    currency_->setFocus();
}

void PricesDialog::addCapacityRows(QFormLayout& form, const Capacity& capacity) {
    const Prices defaults = session_.view().defaultPrices();
    const Prices billed = billedPricesOf(capacity, defaults);
    own_->setText(tr("These are the own prices of %1").arg(printable(shortened(capacity.name, 48)).replace('&', "&&")));
    own_->setAccessibleName(tr("Own prices"));
    connect(own_, &QCheckBox::toggled, this, [this, defaults, billed](bool isOwn) {
        if (!isOwn || billed != defaults)
            fill(isOwn ? billed : defaults);
    });
    own_->setChecked(capacity.terms.prices || !isKnown(billed.perCuHour));

    region_->setText(capacity.region);
    region_->setPlaceholderText(tr("For shared reservations"));
    form.addRow(tr("Its &region"), region_);
    sku_->addItem(tr("Not known"), QString());
    for (const QString& sku : skuNames())
        sku_->addItem(sku, sku);
    sku_->setCurrentIndex(std::max(0, sku_->findData(capacity.terms.sku)));
    const bool needsSku = familyOf(capacity.sku) == SkuFamily::Unknown || !capacity.terms.sku.isEmpty();
    sku_->setVisible(needsSku);
    if (needsSku)
        form.addRow(tr("Its &SKU, which the data does not name"), sku_);
}

void PricesDialog::fill(const Prices& prices) {
    currency_->setText(prices.currency);
    dated_->setText(prices.dated);
    for (const auto& [field, member] : numbers_)
        field->setValue(isKnown(prices.*member) ? std::optional(prices.*member) : std::nullopt);
}

Prices PricesDialog::typedPrices() const {
    Prices prices{.currency = currency_->text().trimmed(), .dated = dated_->text().trimmed()};
    for (const auto& [field, member] : numbers_)
        prices.*member = field->value().value_or(prices.*member);
    return prices;
}

void PricesDialog::accept() {
    const Prices prices = typedPrices();
    if (!own_->isChecked() && prices != session_.view().defaultPrices()) {
        session_.view().setDefaultPrices(prices);
        showingProblems(parentWidget(), [&] { settings::savePrices(prices); });
    }
    if (capacity_) {
        const BillingTerms terms{.prices = own_->isChecked() ? std::optional(prices) : std::nullopt,
                                 .region = region_->isModified() ? region_->text().trimmed() : capacity_->terms.region,
                                 .sku = sku_->currentData().toString()};
        if (terms != capacity_->terms)
            session_.startEdit(saveTermsEdit(*capacity_, terms));
    }
    FormDialog::accept();
}

} // namespace headroom
