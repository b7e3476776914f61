#include "ui/dialogs/imports_dialog.h"

#include "core/results/store_results.h"
#include "ui/dialogs/confirmed_edit.h"
#include "ui/widgets/controls.h"

namespace headroom {

ImportsDialog::ImportsDialog(Session& session, QWidget* parent)
    : FormDialog(tr("Imports"), QDialogButtonBox::Close, parent), session_(session),
      table_(new TableView(tr("Imports"))),
      takeBack_(buttons().addButton(tr("&Take back..."), QDialogButtonBox::ActionRole)), read_(session.quickReader()) {
    auto* header = new QHBoxLayout;
    header->addWidget(plainLabel(tr("Take an import back to redo it, for example with another UTC offset. Shift and "
                                    "Ctrl select several."),
                                 "muted", true),
                      1);
    header->addWidget(table_->makeFilter());
    body().addLayout(header);
    body().addWidget(table_, 1);
    table_->setSelectionMode(QAbstractItemView::ExtendedSelection);
    table_->setMinimumSize(widthThatFits(1120), 360);
    connect(table_->selectionModel(), &QItemSelectionModel::selectionChanged, this, &ImportsDialog::enableTakeBack);
    connect(table_->model(), &QAbstractItemModel::modelReset, this, &ImportsDialog::enableTakeBack);
    connect(takeBack_, &QPushButton::clicked, this, &ImportsDialog::takeBack);
    connect(&session, &Session::storeChanged, this, &ImportsDialog::refresh);
    enableTakeBack();
    table_->setFocus();
    refresh();
}

void ImportsDialog::refresh() {
    read_.request([](Reading& reading, const auto&) { return listImports(reading.store()); },
                  [this](std::vector<ImportEntry> entries) { showEntries(std::move(entries)); });
}

void ImportsDialog::showEntries(std::vector<ImportEntry> entries) {
    const int place = std::max(0, table_->currentIndex().row());
    entries_ = std::move(entries);
    const QTimeZone zone = session_.view().look().zone;
    table_->setTable(importTable(entries_, zone), zone);
    table_->selectRow(std::min(place, table_->rows().rowCount() - 1));
}

void ImportsDialog::enableTakeBack() {
    takeBack_->setEnabled(table_->selectionModel()->hasSelection());
}

void ImportsDialog::takeBack() {
    std::vector<ImportEntry> chosen;
    for (const QModelIndex& selected : table_->selectionModel()->selectedRows())
        chosen.push_back(entries_.at(table_->rows().shownRows().at(static_cast<std::size_t>(selected.row()))));
    startIfConfirmed(session_, takeBackEdit(chosen), this);
}

} // namespace headroom
