#pragma once

#include "ui/dialogs/form_dialog.h"
#include "ui/state/session.h"
#include "ui/widgets/number_field.h"

#include <QCheckBox>
#include <QComboBox>
#include <QFormLayout>

namespace headroom {

/// The default prices or, with one capacity in view, its own, with its region and SKU.
class PricesDialog : public FormDialog {
    Q_OBJECT

public:
    PricesDialog(Session& session, QWidget* parent);

    void accept() override;

private:
    void addCapacityRows(QFormLayout& form, const Capacity& capacity);
    void fill(const Prices& prices);
    Prices typedPrices() const;

    Session& session_;
    std::optional<Capacity> capacity_;
    QCheckBox* own_;
    QLineEdit* currency_;
    QLineEdit* dated_;
    QLineEdit* region_;
    QComboBox* sku_;
    std::vector<std::pair<NumberField*, double Prices::*>> numbers_;
};

} // namespace headroom
