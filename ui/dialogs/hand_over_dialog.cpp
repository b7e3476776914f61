#include "ui/dialogs/hand_over_dialog.h"

#include "core/model/format.h"
#include "core/results/consumer_titles.h"
#include "ui/widgets/controls.h"

#include <QFormLayout>

namespace headroom {

HandOverDialog::HandOverDialog(Session& session, QWidget* parent)
    : FormDialog(tr("Hand over to a colleague"), QDialogButtonBox::Save | QDialogButtonBox::Cancel, parent),
      range_(session.view().chosenRange()), workspace_(new QComboBox), users_(new QCheckBox(tr("With &user names"))),
      causes_(new QCheckBox(tr("With the &cause of each incident, as a note"))), read_(session.slowReader()) {
    const ViewState& view = session.view();
    const QTimeZone zone = view.look().zone;
    workspace_->addItem(tr("All workspaces"));
    causes_->setChecked(true);
    causes_->setToolTip(tr("A cause is found by comparing with earlier days, which your colleague does not get."));
    auto* form = new QFormLayout;
    form->addRow(tr("Capacity"), plainLabel(printable(view.capacity().value_or(Capacity()).name)));
    form->addRow(tr("Range"), plainLabel(tr("%1 (%2)").arg(format::range(range_, zone), QString::fromUtf8(zone.id()))));
    form->addRow(tr("&Operations of"), workspace_);
    form->addRow(QString(), users_);
    form->addRow(QString(), causes_);
    body().addLayout(form);
    QLabel* help =
        plainLabel(tr("The file holds this range's timepoints and notes, and the operations that load it. Your "
                      "colleague drops it on their Headroom. All notes, and the names of workspaces, go as they are, "
                      "even if they name people."),
                   "muted", true);
    help->setMinimumWidth(460);
    body().addWidget(help);
    buttons().button(QDialogButtonBox::Save)->setText(tr("&Save..."));
    // A cause may lie in another workspace.
    connect(workspace_, &QComboBox::currentIndexChanged, this, [this](int place) { causes_->setEnabled(place == 0); });
    session.readHistory(
        read_,
        [range = range_](const History& history, const std::stop_token& stop) {
            return rankWithTotals(history, range, Dimension::Workspace, stop).entries;
        },
        [this](std::vector<Ranking::Entry> workspaces) {
            workspaces_ = std::move(workspaces);
            for (const Ranking::Entry& entry : workspaces_)
                workspace_->addItem(printable(consumerTitle(entry.consumer)));
        });
}

HandOver HandOverDialog::handOver() const {
    HandOver handOver{.range = range_, .withUsers = users_->isChecked()};
    if (workspace_->currentIndex() > 0)
        handOver.workspace = workspaces_.at(static_cast<std::size_t>(workspace_->currentIndex() - 1)).consumer;
    return handOver;
}

} // namespace headroom
