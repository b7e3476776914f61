#pragma once

#include "ui/pages/page.h"
#include "ui/widgets/accounts_read.h"
#include "ui/widgets/advice.h"

namespace headroom {

/// A page whose conclusion takes the accounts, and may take seconds.
class MoneyPage : public Page {
    Q_OBJECT

public:
    explicit MoneyPage(Session& session);

protected:
    /// Both are for the page to place.
    Advice* advice() const { return advice_; }
    AccountsRead* reader() const { return reader_; }

    /// Whether the data, the prices or the range differ from the last call, or its reading was given up.
    bool isOutdated(TimeRange range) { return key_.update(session(), range, view().defaultPrices()); }
    /// Takes away all but the conclusion.
    virtual void clearFindings() = 0;
    void hideEvent(QHideEvent* event) override;

    /// `find(const Accounts&, const WorkHooks&)` gives something whose first member is its `conclusion`.
    template <class Find, class Show>
    void findAndShow(const Find& find, const Show& show) {
        advice_->expectNews();
        reader_->request(
            [find](const Accounts& accounts, const WorkHooks& hooks) {
                return orExplanation([&] { return find(accounts, hooks); });
            },
            [this, show](const auto& findings) {
                advice_->say(findings.conclusion);
                show(findings);
            });
    }

private:
    Advice* advice_;
    AccountsRead* reader_;
    ReadKey key_;
};

} // namespace headroom
