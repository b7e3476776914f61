#include "ui/dialogs/connection_dialog.h"

#include "core/live/sync.h"
#include "core/model/format.h"
#include "core/model/time_text.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/number_field.h"

#include <QFormLayout>

namespace headroom {

ConnectionDialog::ConnectionDialog(const LiveSources& current, const QString& storePath, const QTimeZone& zone,
                                   QWidget* parent)
    : FormDialog(tr("Sync from an eventhouse"), QDialogButtonBox::Cancel, parent), sources_(current), zone_(zone),
      every_(new QComboBox), again_(new QCheckBox(tr("Pull the &whole period again, not only what is new"))),
      result_(plainLabel({}, "", true)) {
    const Connection connection = current.connection.value_or(Connection());
    const auto timeText = [&](std::optional<Instant> time) {
        return time ? editableTime(*time, zone, "yyyy-MM-dd HH:mm") : QString();
    };
    auto* form = new QFormLayout;
    const auto addField = [&](const QString& label, const QString& text, const QString& placeholder) {
        auto* field = new QLineEdit(text);
        field->setPlaceholderText(placeholder);
        form->addRow(buddyLabel(label, field), field);
        return field;
    };
    cluster_ = addField(tr("Query &URI"), connection.cluster, "https://name.z1.kusto.fabric.microsoft.com");
    database_ = addField(tr("&Database"), connection.database, tr("The KQL database"));
    tables_ = addField(tr("Ta&bles"), connection.tables.join(", "), Connection().tablesToRead().join(", "));
    capacities_ =
        addField(tr("Ca&pacities"), connection.capacities.join(", "), tr("All; or names or ids between commas"));
    from_ = addField(tr("&From"), timeText(connection.from), tr("The first event; or a date such as 2026-03-01"));
    until_ = addField(tr("Unti&l"), timeText(connection.until), tr("Now"));
    tenant_ = addField(tr("Te&nant"), connection.tenant, tr("The one that you signed in to; or an id or a domain"));
    every_->addItem(tr("Only when I ask"), 0);
    for (const int minutes : {1, 5, 15})
        every_->addItem(tr("Every %1, while the window is open").arg(format::duration(minutes)), minutes);
    every_->setCurrentIndex(std::max(0, every_->findData(static_cast<int>(current.syncEvery.count()))));
    form->addRow(buddyLabel(tr("S&ync"), every_), every_);
    form->addRow({}, again_);
    form->setRowVisible(again_, current.connection.has_value());
    result_->setObjectName("connectionResult");
    result_->setTextInteractionFlags(Qt::TextSelectableByMouse);
    result_->setAlignment(Qt::AlignTop);
    result_->setMinimumSize(560, 84);
    body().addWidget(plainLabel(
        tr("The query URI is on the eventhouse's overview in Fabric. Name the tables that your eventstream writes to. "
           "Do not host the eventhouse on a capacity that it watches: Fabric would reject its queries just when that "
           "capacity is throttled."),
        "muted", true));
    QLabel* signIn = plainLabel(
        tr("Headroom signs in through the Azure CLI or with HEADROOM_TOKEN, and stores no token. You need no Azure "
           "subscription. First run:\naz login --allow-no-subscriptions --tenant TENANT_ID"),
        "muted", true);
    signIn->setTextInteractionFlags(Qt::TextSelectableByMouse);
    body().addWidget(signIn);
    body().addLayout(form);
    body().addWidget(result_, 1);

    QPushButton* test = buttons().addButton(tr("&Test"), QDialogButtonBox::ActionRole);
    QPushButton* save = buttons().addButton(tr("&Save and sync"), QDialogButtonBox::ActionRole);
    QPushButton* forget = buttons().addButton(tr("F&orget it"), QDialogButtonBox::ResetRole);
    save->setDefault(true);
    forget->setVisible(current.connection.has_value());
    connect(save, &QPushButton::clicked, this, [this] {
        if (readFields())
            accept();
    });
    connect(forget, &QPushButton::clicked, this, [this] {
        sources_.connection.reset();
        accept();
    });
    connect(&tests_, &TaskRunner::failed, this, [this](const QString& message) { tell(message, true); });
    connect(test, &QPushButton::clicked, this, [this, storePath] {
        tests_.cancel();
        if (!readFields())
            return;
        tell(tr("Testing..."), false);
        tests_.start(storePath, {}, [this, tested = sources_.connection.value()](const Task& task) {
            return [this, findings = testConnection(tested, task.stop)] { tell(findings, false); };
        });
    });
    cluster_->setFocus();
    // Left to itself, Qt takes at most two thirds of the screen, and squeezes the fields on a small one.
    const int width = sizeHint().width();
    resize(width, heightForWidth(width));
}

void ConnectionDialog::tell(const QString& text, bool isProblem) {
    setRole(*result_, isProblem ? "error" : "");
    result_->setText(text);
}

bool ConnectionDialog::readFields() {
    const auto timeIn = [this](const QLineEdit& field) {
        const auto time = parseTime(field.text(), zone_);
        if (!field.text().trimmed().isEmpty() && !(time && isPlausible(*time)))
            throw Error(tr("In %1, type a date such as 2026-03-01 or 2026-03-01 08:00.").arg(field.accessibleName()));
        return time;
    };
    try {
        const Connection connection{.cluster = cluster_->text().trimmed(),
                                    .database = database_->text().trimmed(),
                                    .tables = typedList(tables_->text()),
                                    .capacities = typedList(capacities_->text()),
                                    .from = timeIn(*from_),
                                    .until = timeIn(*until_),
                                    .tenant = tenant_->text().trimmed()};
        connection.check();
        sources_.connection = connection;
        sources_.syncEvery = std::chrono::minutes(every_->currentData().toInt());
        return true;
    } catch (const Error& problem) {
        tell(messageOf(problem), true);
        return false;
    }
}

} // namespace headroom
