#include "ui/dialogs/imports_dialog.h"

#include "core/model/format.h"
#include "ui/widgets/controls.h"

#include <QFileInfo>

namespace headroom {

ImportsDialog::ImportsDialog(Session& session, QWidget* parent)
    : FormDialog(tr("Imports"), QDialogButtonBox::Close, parent), session_(session),
      table_(new TableView(tr("Imports"))),
      takeBack_(buttons().addButton(tr("&Take back..."), QDialogButtonBox::ActionRole)), read_(session.quickReader()) {
    body().addWidget(
        plainLabel(tr("Take an import back to redo it, for example with another UTC offset."), "muted", true));
    body().addWidget(table_, 1);
    table_->setSelectionMode(QAbstractItemView::SingleSelection);
    table_->setMinimumSize(1120, 280);
    const auto enable = [this] { takeBack_->setEnabled(table_->selectionModel()->hasSelection()); };
    connect(table_->selectionModel(), &QItemSelectionModel::selectionChanged, this, enable);
    connect(table_->model(), &QAbstractItemModel::modelReset, this, enable);
    connect(takeBack_, &QPushButton::clicked, this, &ImportsDialog::takeBack);
    connect(&session, &Session::storeChanged, this, &ImportsDialog::refresh);
    takeBack_->setEnabled(false);
    refresh();
}

void ImportsDialog::refresh() {
    using Kind = TableColumn::Kind;
    read_.request(
        [](Reading& reading, const auto&) { return listImports(reading.store()); },
        [this](std::vector<ImportEntry> entries) {
            entries_ = std::move(entries);
            const QTimeZone zone = session_.view().look().zone;
            Table table =
                TableBuilder(entries_)
                    .column({tr("File")}, [](const auto& e) { return QFileInfo(e.name).fileName(); })
                    .column({tr("Capacity")}, [](const auto& e) { return e.capacities; })
                    .column({tr("Period")}, [=](const auto& e) { return format::range(e.span, zone); })
                    .column({tr("Timepoints"), Kind::Count}, [](const auto& e) { return e.counts.windows; })
                    .column({tr("Operations"), Kind::Count}, [](const auto& e) { return e.counts.operations; })
                    .column({tr("Imported"), Kind::Time}, [](const auto& e) { return e.at; })
                    .column({tr("Number"), Kind::Count}, [](const auto& e) { return static_cast<std::int64_t>(e.id); })
                    .build();
            table.emptyNote = tr("Nothing has been imported.");
            table_->setTable(std::move(table), zone);
            table_->selectRow(0);
        });
}

void ImportsDialog::takeBack() {
    const auto row = static_cast<std::size_t>(table_->selectionModel()->selectedRows().value(0).row());
    const ImportEntry entry = entries_.at(table_->rows().shownRows().at(row));
    if (!confirmRemoval(this, tr("Take back the import of %1?").arg(QFileInfo(entry.name).fileName()),
                        tr("What no other import had is removed, and figures that it replaced come back. The file "
                           "itself is not touched."),
                        tr("Take back")))
        return;
    session_.startEdit(tr("Taking back an import"), tr("The import was taken back."),
                       [id = entry.id](StoreEditor& editor) { editor.takeBack(id); });
}

} // namespace headroom
