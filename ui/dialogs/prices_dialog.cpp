#include "ui/dialogs/prices_dialog.h"

#include "core/model/error.h"
#include "ui/dialogs/form_dialog.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/number_field.h"

#include <QFormLayout>

#include <algorithm>
#include <vector>

namespace headroom {

std::optional<Prices> askPrices(QWidget* parent, const Prices& current) {
    constexpr int kFieldWidth = 110;
    FormDialog dialog(Text::tr("Prices"),
                      QDialogButtonBox::Ok | QDialogButtonBox::Cancel | QDialogButtonBox::RestoreDefaults, parent);
    auto* form = new QFormLayout;
    auto* currency = new QLineEdit;
    auto* dated = new QLineEdit;
    currency->setFixedWidth(kFieldWidth);
    currency->setMaxLength(8);
    form->addRow(Text::tr("&Currency"), currency);
    std::vector<std::pair<NumberField*, double Prices::*>> numbers;
    const auto check = [&] {
        dialog.buttons().button(QDialogButtonBox::Ok)->setEnabled(std::ranges::all_of(numbers, [](const auto& number) {
            return number.first->value().has_value();
        }));
    };
    // Changed prices are no longer those of their date.
    const auto redate = [&] {
        if (!dated->isModified())
            dated->setText(QDate::currentDate().toString(Qt::ISODate));
    };
    for (const PriceField& price : priceFields()) {
        auto* field = new NumberField(price.name, {}, price.most, kFieldWidth);
        numbers.emplace_back(field, price.member);
        form->addRow(price.name, field);
        QObject::connect(field, &QLineEdit::textChanged, &dialog, check);
        QObject::connect(field, &QLineEdit::textEdited, &dialog, redate);
    }
    form->addRow(Text::tr("Prices &of"), dated);
    const auto fill = [&](const Prices& prices) {
        currency->setText(prices.currency);
        dated->setText(prices.dated);
        for (const auto& [field, member] : numbers)
            field->setValue(prices.*member);
    };
    fill(current);
    QObject::connect(dialog.buttons().button(QDialogButtonBox::RestoreDefaults), &QPushButton::clicked, &dialog,
                     [&] { fill({}); });
    dialog.body().addWidget(plainLabel(Text::tr("The defaults are list prices, taken second-hand. Put in those of your "
                                                "region and agreement; nothing is converted."),
                                       "muted", true));
    dialog.body().addLayout(form);
    dialog.setMinimumWidth(480);
    currency->setFocus();
    if (dialog.exec() != QDialog::Accepted)
        return std::nullopt;
    Prices prices{.currency = currency->text().trimmed(), .dated = dated->text().trimmed()};
    for (const auto& [field, member] : numbers)
        prices.*member = field->value().value_or(current.*member);
    return prices;
}

} // namespace headroom
