#pragma once

#include <QStringList>
#include <QWidget>

/// File dialogs that start where the last one ended. Each gives nothing if the admin cancels.
namespace headroom {

QStringList chooseFiles(QWidget* parent, const QString& title, const QString& filters);
QString chooseFile(QWidget* parent, const QString& title, const QString& filters);
QString chooseFolder(QWidget* parent, const QString& title);
/// A name without an extension gets that of the chosen filter. `suggestion` may hold any text.
QString chooseTarget(QWidget* parent, const QString& title, const QString& suggestion, const QStringList& filters,
                     bool mayReplace = true);

} // namespace headroom
