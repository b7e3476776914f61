#include "ui/dialogs/departments_dialog.h"

#include "core/billing/chargeback.h"
#include "core/history/consumer_directory.h"
#include "core/import/department_file.h"
#include "core/model/format.h"
#include "core/model/text.h"
#include "core/results/money/department_results.h"
#include "core/results/table_export.h"
#include "ui/dialogs/file_choosers.h"
#include "ui/widgets/controls.h"

#include <QLineEdit>
#include <QPushButton>

#include <QPointer>
#include <numeric>
#include <set>

namespace headroom {
namespace {

/// Each once, under its latest name, in the order of their names.
std::vector<Consumer> workspacesOfAll(Reading& reading, SpikePolicy policy, const std::stop_token& stop) {
    std::vector<Capacity> capacities = reading.capacities();
    std::ranges::stable_sort(capacities, std::greater(),
                             [](const Capacity& capacity) { return capacity.extent().end; });
    std::set<Consumer> found;
    for (const Capacity& capacity : capacities) {
        throwIfStopped(stop);
        const ConsumerDirectory& directory = reading.history(capacity.key, policy).directory(Dimension::Workspace);
        for (std::size_t place = 0; place < directory.size(); ++place) {
            if (const Consumer& workspace = directory.at(place); !workspace.name.empty() || !workspace.id.empty())
                found.insert(workspace.detached());
        }
    }
    std::vector<Consumer> all(std::from_range, found);
    std::ranges::stable_sort(all, {}, [](const Consumer& workspace) { return qstr(workspace.name).toCaseFolded(); });
    return all;
}

} // namespace

DepartmentsDialog::DepartmentsDialog(Session& session, QWidget* parent)
    : FormDialog(tr("Departments"), QDialogButtonBox::Close, parent), session_(session),
      table_(new TableView(tr("Workspaces"))), department_(new QComboBox), count_(plainLabel({}, "muted")),
      read_(session.slowReader()) {
    department_->setEditable(true);
    department_->setInsertPolicy(QComboBox::NoInsert);
    department_->setMinimumWidth(240);
    department_->lineEdit()->setPlaceholderText(tr("Type a new one, or choose"));
    auto* assignButton = new QPushButton(tr("&Assign to the selected"));
    assignButton->setDefault(true);
    auto* header = new QHBoxLayout;
    header->addWidget(count_, 1);
    header->addWidget(table_->makeFilter());
    body().addWidget(
        plainLabel(tr("Select workspaces and give them a department. Or keep a table in Excel with the columns "
                      "workspace and department, where a workspace is a name, an id or a pattern such as Sales*."),
                   "muted", true));
    body().addLayout(header);
    body().addWidget(table_, 1);
    body().addWidget(rowOf({buddyLabel(tr("&Department"), department_), department_, assignButton}));
    resize(860, 560);

    for (const auto& [text, act] : {std::pair(tr("&Load a table..."), &DepartmentsDialog::loadTable),
                                    std::pair(tr("&Save as a table..."), &DepartmentsDialog::saveTable)}) {
        QPushButton* button = buttons().addButton(text, QDialogButtonBox::ActionRole);
        button->setAutoDefault(false);
        connect(button, &QPushButton::clicked, this, act);
    }
    buttons().button(QDialogButtonBox::Close)->setAutoDefault(false);
    connect(assignButton, &QPushButton::clicked, this, &DepartmentsDialog::assign);
    connect(table_, &TableView::rowActivated, department_, qOverload<>(&QWidget::setFocus));
    read();
}

void DepartmentsDialog::read() {
    read_.request(
        [policy = session_.view().spikes()](Reading& reading, const std::stop_token& stop) {
            const Accounts accounts = Accounts::of(reading.store(), reading.source(policy), {}, QTimeZone::utc());
            return std::pair(workspacesOfAll(reading, policy, stop), departmentsWithEarlierNames(accounts));
        },
        [this](std::pair<std::vector<Consumer>, DepartmentMap> found) {
            std::tie(workspaces_, departments_) = std::move(found);
            showWorkspaces();
        });
}

void DepartmentsDialog::showWorkspaces() {
    const DepartmentMap departments = departments_.value_or(DepartmentMap());
    table_->setTable(workspaceDepartmentTable(workspaces_, departments), QTimeZone::utc());
    const auto unassigned = std::ranges::count_if(
        workspaces_, [&](const Consumer& each) { return departmentOf(each, departments).isEmpty(); });
    count_->setText(
        tr("Without a department: %1 of %2").arg(format::count(unassigned), format::count(std::ssize(workspaces_))));

    QStringList names;
    for (const DepartmentRule& rule : departments.rules())
        names << rule.department;
    names.removeDuplicates();
    names.sort(Qt::CaseInsensitive);
    const QString typed = department_->currentText();
    department_->clear();
    department_->addItems(names);
    department_->setCurrentText(typed);
}

void DepartmentsDialog::assign() {
    const QModelIndexList selected = table_->selectionModel()->selectedRows();
    if (!departments_ || selected.isEmpty()) {
        count_->setText(tr("Select some workspaces first."));
        return;
    }
    const QString department = department_->currentText();
    std::vector<DepartmentRule> rules = departments_->rules();
    for (const QModelIndex& index : selected) {
        const Consumer& workspace =
            workspaces_.at(table_->rows().shownRows().at(static_cast<std::size_t>(index.row())));
        rules.push_back(
            {.workspace = qstr(workspace.id.empty() ? workspace.name : workspace.id), .department = department});
        if (department.trimmed().isEmpty())
            rules.push_back({.workspace = qstr(workspace.name), .department = {}});
    }
    departments_ = DepartmentMap(rules);
    session_.startEdit(saveDepartmentsEdit(*departments_));
    const std::size_t shown = table_->currentRow();
    const Consumer first =
        workspaces_.at(table_->rows().shownRows().at(static_cast<std::size_t>(selected.front().row())));
    showWorkspaces();
    table_->showRow(shown);
    const DepartmentRule* const left = departments_->ruleFor(qstr(first.id), qstr(first.name));
    if (left != nullptr && department.trimmed().isEmpty())
        count_->setText(printable(tr("\"%1\" in the loaded table still gives it a department.").arg(left->workspace)));
}

void DepartmentsDialog::loadTable() {
    const QString path =
        chooseFile(this, tr("Load departments"), tr("Tables (*.xlsx *.csv *.tsv *.txt);;All files (*)"));
    if (path.isEmpty() || !departments_)
        return;
    if (!departments_->rules().empty() &&
        !confirmRemoval(this, tr("Replace the departments?"),
                        tr("Those of the table take the place of all that are assigned now."), tr("Replace")))
        return;
    session_.startTask(tr("Loading departments"), [path, dialog = QPointer(this)](const Task& task) {
        task.store.refuseToOverwrite(path);
        editStore(task.store, saveDepartmentsEdit(readDepartments(path, {}, task.stop)).apply, task.stop);
        return [dialog] {
            if (dialog)
                dialog->read();
        };
    });
}

void DepartmentsDialog::saveTable() {
    const QString path = chooseTarget(this, tr("Save the departments"), tr("departments"), {tr("CSV table (*.csv)")});
    if (path.isEmpty())
        return;
    showingProblems(this, [&] {
        session_.refuseToOverwriteStore(path);
        const Table table = departmentFileTable(workspaces_, departments_.value_or(DepartmentMap()));
        std::vector<std::uint32_t> rows(table.rows);
        std::ranges::iota(rows, 0U);
        SafeFile file(path);
        file.write(kUtf8Mark);
        writeTable(table, rows, TableFormat::Csv, file.sink());
        file.commit();
    });
}

} // namespace headroom
