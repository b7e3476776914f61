#include "ui/dialogs/alerts_dialog.h"

#include "core/notify/webhook.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/table_view.h"

#include <QCheckBox>
#include <QFormLayout>
#include <QSpinBox>

namespace headroom {

AlertsDialog::AlertsDialog(Session& session, AlertCenter& center, AlertPosting& posting, QWidget* parent)
    : FormDialog(tr("Alerts"), QDialogButtonBox::Close, parent) {
    const QTimeZone zone = session.view().look().zone;
    auto* list = new TableView(tr("Alerts"));
    const auto fill = [this, list, zone, &center] {
        shown_.assign(center.alerts().rbegin(), center.alerts().rend());
        Table table = alertTable(shown_);
        table.emptyNote = tr("No alerts since this store was opened. Alerts need current data, from a timed sync or "
                             "a watched folder (Monitor menu).");
        list->setTable(std::move(table), zone);
    };
    fill();
    connect(&center, &AlertCenter::changed, this, fill);
    connect(list, &TableView::rowActivated, this, [this](std::size_t row) {
        emit alertChosen(shown_.at(row));
        accept();
    });

    auto* warn = new QSpinBox;
    warn->setRange(1, 100);
    warn->setSuffix("%");
    warn->setValue(static_cast<int>(center.rules().warnPct));
    auto* stale = new QSpinBox;
    stale->setRange(5, 1440);
    stale->setSuffix(tr(" min"));
    stale->setValue(static_cast<int>(center.rules().staleAfter.count()));
    auto* notify = new QCheckBox(tr("Show alerts as desktop &notifications"));
    notify->setChecked(center.notifies());
    connect(this, &QDialog::finished, this, [=, &center, &session] {
        const AlertRules rules{.warnPct = static_cast<double>(warn->value()),
                               .staleAfter = std::chrono::minutes(stale->value())};
        center.configure(rules, notify->isChecked());
        session.states().update({.limitPct = session.view().spikes().limitPct});
    });

    auto* settings = new QFormLayout;
    settings->setFieldGrowthPolicy(QFormLayout::FieldsStayAtSizeHint);
    settings->addRow(tr("&Warn when a throttling percentage reaches"), warn);
    settings->addRow(tr("Warn that the data is &stale after"), stale);
    settings->addRow(notify);
    addWebhookRows(*settings, session, posting);

    body().addWidget(plainLabel(tr("Each change of stage raises an alert, and so do the two warnings below. "
                                   "Double-click an alert to see its timepoint."),
                                "muted", true));
    body().addWidget(list, 1);
    body().addLayout(settings);
    resize(1040, 560);
}

void AlertsDialog::addWebhookRows(QFormLayout& form, Session& session, AlertPosting& posting) {
    const settings::Posting saved = settings::posting(session.path());
    auto* url = new QLineEdit(saved.url);
    url->setAccessibleName(tr("Webhook"));
    url->setEchoMode(QLineEdit::Password);
    url->setPlaceholderText(tr("https://..."));
    url->setMinimumWidth(380);
    auto* users = new QCheckBox(tr("Name &users in posts"));
    users->setChecked(saved.withUsers);
    QPushButton* test = roleButton(tr("Send a &test"), "");
    QLabel* outcome = plainLabel({}, "muted");
    outcome->setObjectName("webhookOutcome");
    const auto say = [outcome](const QString& text, bool isBadNews) {
        outcome->setText(text);
        setRole(*outcome, isBadNews ? "error" : "muted");
    };
    const auto check = [=] {
        const QString fault = url->text().isEmpty() ? QString() : Webhook::faultOf(url->text());
        test->setEnabled(!url->text().isEmpty() && fault.isEmpty());
        if (fault.isEmpty())
            say(tr("Each episode is posted once, while this window is open or by \"headroom check --notify\"."), false);
        else
            say(fault + ' ' + tr("It will not be saved."), true);
    };
    check();
    connect(url, &QLineEdit::textChanged, this, check);
    connect(test, &QPushButton::clicked, this, [=, this, &posting] {
        say(tr("Sending..."), false);
        posting.sendTest(url->text(), this, say);
    });
    connect(this, &QDialog::finished, this, [=, this, path = session.path()] {
        const bool isUsable = url->text().isEmpty() || Webhook::faultOf(url->text()).isEmpty();
        const settings::Posting chosen{.url = isUsable ? url->text().trimmed() : saved.url,
                                       .withUsers = users->isChecked()};
        if (chosen != saved)
            showingProblems(parentWidget(), [&] { settings::savePosting(path, chosen); });
    });
    QWidget* row = rowOf({url, test, users});
    row->layout()->setContentsMargins(0, 0, 0, 0);
    form.addRow(buddyLabel(tr("&Post alerts to a Teams workflow or webhook"), url), row);
    form.addRow(QString(), outcome);
}

} // namespace headroom
