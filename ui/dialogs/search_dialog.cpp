#include "ui/dialogs/search_dialog.h"

#include "core/results/search_results.h"
#include "ui/widgets/controls.h"

#include <QKeyEvent>

namespace headroom {
namespace {

constexpr std::size_t kMostHits = 50;

} // namespace

SearchDialog::SearchDialog(Session& session, QWidget* parent)
    : FormDialog(tr("Find"), QDialogButtonBox::Close, parent), session_(session), text_(new QLineEdit),
      hits_(new TableView(tr("Found"))), note_(plainLabel({}, "muted")), read_(session.quickReader()) {
    text_->setPlaceholderText(tr("An item, workspace, user, capacity or note"));
    text_->setAccessibleName(tr("Find"));
    hits_->setSelectionMode(QAbstractItemView::SingleSelection);
    body().addWidget(text_);
    body().addWidget(hits_, 1);
    body().addWidget(note_);
    resize(820, 480);
    connect(text_, &QLineEdit::textChanged, this, &SearchDialog::find);
    connect(hits_, &TableView::rowChosen, hits_, &TableView::openFirstLink);
    connect(hits_, &TableView::linkOpened, this, [this](const Link& link) {
        accept();
        emit linkOpened(link);
    });
    text_->setFocus();
    find();
}

void SearchDialog::find() {
    isSearching_ = true;
    read_.request(
        [text = text_->text(), policy = session_.view().spikes()](Reading& reading, const std::stop_token& stop) {
            const SearchRequest request{.text = text,
                                        .capacities = reading.capacities(),
                                        .historyOf = reading.source(policy),
                                        .most = kMostHits,
                                        .stop = stop};
            return searchTable(search(reading.store(), request));
        },
        [this](Table table) { showHits(std::move(table)); });
}

void SearchDialog::showHits(Table table) {
    isSearching_ = false;
    if (text_->text().trimmed().isEmpty())
        table.emptyNote = tr("Type any part of a name, or the start of an id.");
    note_->setText(table.rows == kMostHits ? tr("These are the best %1. Type more to narrow them down.").arg(kMostHits)
                                           : tr("Up and Down choose, and Enter opens."));
    hits_->setTable(std::move(table), session_.view().look().zone);
    hits_->selectRow(0);
    if (std::exchange(opensFirst_, false))
        openCurrent();
}

void SearchDialog::openCurrent() {
    if (isSearching_)
        opensFirst_ = true;
    else if (const QModelIndex current = hits_->currentIndex(); current.isValid())
        hits_->openFirstLink(hits_->rows().shownRows().at(static_cast<std::size_t>(current.row())));
}

void SearchDialog::keyPressEvent(QKeyEvent* event) {
    switch (event->key()) {
    case Qt::Key_Up: hits_->selectRow(std::max(0, hits_->currentIndex().row() - 1)); break;
    case Qt::Key_Down: hits_->selectRow(hits_->currentIndex().row() + 1); break;
    case Qt::Key_Return:
    case Qt::Key_Enter:
        if (text_->hasFocus())
            openCurrent();
        break;
    default: FormDialog::keyPressEvent(event);
    }
}

} // namespace headroom
