#pragma once

#include "core/model/departments.h"

#include <stop_token>

namespace headroom {

/// Reads a table with the columns workspace and department, from text or from the sheets of a workbook. `encoding` is
/// for text that is not UTF-8. Throws, naming the cause, unless all of it can be used.
DepartmentMap readDepartments(const QString& path, const QString& encoding = {}, const std::stop_token& stop = {});

} // namespace headroom
