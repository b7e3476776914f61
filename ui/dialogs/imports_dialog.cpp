#include "ui/dialogs/imports_dialog.h"

#include "core/results/store_results.h"
#include "ui/dialogs/confirmed_edit.h"
#include "ui/widgets/controls.h"

namespace headroom {

ImportsDialog::ImportsDialog(Session& session, QWidget* parent)
    : FormDialog(tr("Imports"), QDialogButtonBox::Close, parent), session_(session),
      table_(new TableView(tr("Imports"))),
      takeBack_(buttons().addButton(tr("&Take back..."), QDialogButtonBox::ActionRole)), read_(session.quickReader()) {
    body().addWidget(
        plainLabel(tr("Take an import back to redo it, for example with another UTC offset."), "muted", true));
    body().addWidget(table_, 1);
    table_->setSelectionMode(QAbstractItemView::SingleSelection);
    table_->setMinimumSize(widthThatFits(1120), 280);
    connect(table_->selectionModel(), &QItemSelectionModel::selectionChanged, this, &ImportsDialog::enableTakeBack);
    connect(table_->model(), &QAbstractItemModel::modelReset, this, &ImportsDialog::enableTakeBack);
    connect(takeBack_, &QPushButton::clicked, this, &ImportsDialog::takeBack);
    connect(&session, &Session::storeChanged, this, &ImportsDialog::refresh);
    enableTakeBack();
    refresh();
}

void ImportsDialog::refresh() {
    read_.request([](Reading& reading, const auto&) { return listImports(reading.store()); },
                  [this](std::vector<ImportEntry> entries) { showEntries(std::move(entries)); });
}

void ImportsDialog::showEntries(std::vector<ImportEntry> entries) {
    entries_ = std::move(entries);
    const QTimeZone zone = session_.view().look().zone;
    table_->setTable(importTable(entries_, zone), zone);
    table_->selectRow(0);
}

void ImportsDialog::enableTakeBack() {
    takeBack_->setEnabled(table_->selectionModel()->hasSelection());
}

void ImportsDialog::takeBack() {
    const QModelIndex selected = table_->selectionModel()->selectedRows().value(0);
    const std::size_t entry = table_->rows().shownRows().at(static_cast<std::size_t>(selected.row()));
    startIfConfirmed(session_, takeBackEdit(entries_.at(entry)), this);
}

} // namespace headroom
