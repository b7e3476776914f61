#include "ui/pages/money_page.h"

namespace headroom {

MoneyPage::MoneyPage(Session& session) : Page(session), advice_(new Advice), reader_(new AccountsRead(session)) {
    refreshOn(&ViewState::pricesChanged);
    connect(reader_, &AccountsRead::dropped, this, [this] {
        key_.reset();
        advice_->say({.headline = tr("Cancelled.")});
        clearFindings();
    });
    connect(reader_, &AccountsRead::wantedAgain, this, &MoneyPage::refresh);
}

void MoneyPage::hideEvent(QHideEvent* /*event*/) {
    for (AccountsRead* reader : findChildren<AccountsRead*>())
        reader->drop();
}

} // namespace headroom
