#include "ui/pages/tabbed_page.h"

#include "ui/dialogs/prices_dialog.h"
#include "ui/theme/theme.h"
#include "ui/widgets/controls.h"

namespace headroom {

TabbedPage::TabbedPage(Session& session, const QString& name)
    : Page(session), tabs_(makeTabs(name, {})), parts_(new QStackedWidget), header_(new QHBoxLayout),
      prices_(roleButton({}, "link")) {
    tabs_->setProperty("role", "pills");
    tabs_->setElideMode(Qt::ElideRight);
    prices_->setAccessibleName(tr("Edit the prices"));
    header_->addWidget(tabs_, 1);
    header_->addWidget(prices_);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(12, 6, 12, 8);
    column->addLayout(header_);
    column->addWidget(parts_, 1);

    refreshOn(&ViewState::pricesChanged);
    connect(tabs_, &QTabBar::currentChanged, parts_, &QStackedWidget::setCurrentIndex);
    connect(prices_, &QPushButton::clicked, this,
            [this] { (new PricesDialog(this->session(), window()))->openAndForget(); });
}

void TabbedPage::addPart(const QString& name, Page* part) {
    part->layout()->setContentsMargins(0, 0, 0, 0);
    parts_->addWidget(part);
    tabs_->addTab(name);
    connect(part, &Page::workbookWanted, this, &Page::workbookWanted);
}

void TabbedPage::refresh() {
    const Prices prices = view().prices();
    const QString text = view().capacity() ? tr("Prices: %1 a CU-hour").arg(rateText(prices.perCuHour, prices.currency))
                                           : tr("Default prices");
    prices_->setText(printable(text).replace('&', "&&"));
    prices_->setToolTip(plainToolTip(prices.note()));
}

} // namespace headroom
