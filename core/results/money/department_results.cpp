#include "core/results/money/department_results.h"

#include "core/billing/chargeback.h"
#include "core/results/money/money_words.h"

#include <QSet>

namespace headroom {

Table departmentRuleTable(const DepartmentMap& departments) {
    using Entry = const DepartmentRule&;
    TableBuilder builder(departments.rules());
    builder.column({.title = dimensionName(Dimension::Workspace), .key = "workspace"},
                   [](Entry r) { return r.workspace; });
    builder.column({.title = Text::tr("Department"), .key = "department"}, [](Entry r) { return r.department; });
    Table table = builder.build();
    table.emptyNote = Text::tr("No workspace has a department yet.");
    return table;
}

Table workspaceDepartmentTable(std::vector<Consumer> workspaces, const DepartmentMap& departments) {
    using Entry = const Consumer&;
    TableBuilder builder(std::move(workspaces));
    builder.column({.title = dimensionName(Dimension::Workspace)}, recordedNameOf);
    builder.column({.title = Text::tr("Department")},
                   [departments](Entry r) { return textOrNothing(departmentOf(r, departments)); });
    builder.column({.title = Text::tr("Workspace id"), .kind = ColumnKind::Id},
                   [](Entry r) { return textValue(r.id); });
    Table table = builder.build();
    table.emptyNote = Text::tr("No workspaces are stored. Import Operation events, or daily totals by item.");
    return table;
}

Table departmentFileTable(std::span<const Consumer> workspaces, const DepartmentMap& departments) {
    std::vector<DepartmentRule> rows;
    QSet<const DepartmentRule*> listed;
    for (const Consumer& workspace : workspaces) {
        const DepartmentRule* const rule = departments.ruleFor(qstr(workspace.id), qstr(workspace.name));
        if (rule != nullptr && rule->workspace.contains('*'))
            continue;
        listed << rule;
        rows.push_back({.workspace = qstr(workspace.id),
                        .department = rule != nullptr ? rule->department : QString(),
                        .name = qstr(workspace.name)});
    }
    for (const DepartmentRule& rule : departments.rules()) {
        if (!listed.contains(&rule))
            rows.push_back(rule.name.isEmpty()
                               ? DepartmentRule{.workspace = {}, .department = rule.department, .name = rule.workspace}
                               : rule);
    }
    using Entry = const DepartmentRule&;
    TableBuilder builder(std::move(rows));
    builder.column({.title = "Workspace"}, [](Entry r) { return r.name; });
    builder.column({.title = "Department"}, [](Entry r) { return r.department; });
    builder.column({.title = "Workspace id"}, [](Entry r) { return r.workspace; });
    return builder.build();
}

Edit saveDepartmentsEdit(const DepartmentMap& departments) {
    return {.doing = Text::tr("Saving the departments"),
            .done = Text::tr("The departments were saved."),
            .apply = [departments](StoreEditor& editor) { editor.billing().save(departments); }};
}

} // namespace headroom
