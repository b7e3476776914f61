#pragma once

#include "core/history/consumer.h"
#include "core/model/departments.h"
#include "core/results/edits.h"
#include "core/results/table.h"

namespace headroom {

/// It can be read back as a table of departments.
Table departmentRuleTable(const DepartmentMap& departments);
/// Workspaces, with the department that each gets.
Table workspaceDepartmentTable(std::vector<Consumer> workspaces, const DepartmentMap& departments);
/// To be filled in and loaded again: every rule, and the workspaces that have none.
Table departmentFileTable(std::span<const Consumer> workspaces, const DepartmentMap& departments);
Edit saveDepartmentsEdit(const DepartmentMap& departments);

} // namespace headroom
