#include "ui/dialogs/file_choosers.h"

#include <QFileDialog>
#include <QRegularExpression>
#include <QSettings>

namespace headroom {
namespace {

QStringList runChooser(QFileDialog& dialog, QFileDialog::FileMode mode) {
    dialog.setFileMode(mode);
    if (dialog.exec() != QDialog::Accepted)
        return {};
    QSettings().setValue("folder", QFileInfo(dialog.selectedFiles().value(0)).absolutePath());
    return dialog.selectedFiles();
}

QString lastFolder() {
    return QSettings().value("folder", QDir::homePath()).toString();
}

} // namespace

QStringList chooseFiles(QWidget* parent, const QString& title, const QString& filters) {
    QFileDialog dialog(parent, title, lastFolder(), filters);
    return runChooser(dialog, QFileDialog::ExistingFiles);
}

QString chooseFile(QWidget* parent, const QString& title, const QString& filters) {
    QFileDialog dialog(parent, title, lastFolder(), filters);
    return runChooser(dialog, QFileDialog::ExistingFile).value(0);
}

QString chooseFolder(QWidget* parent, const QString& title) {
    QFileDialog dialog(parent, title, lastFolder());
    return runChooser(dialog, QFileDialog::Directory).value(0);
}

QString chooseTarget(QWidget* parent, const QString& title, const QString& suggestion, const QStringList& filters,
                     bool mayReplace) {
    QFileDialog dialog(parent, title, lastFolder());
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setOption(QFileDialog::DontConfirmOverwrite, !mayReplace);
    dialog.setNameFilters(filters);
    const auto useSuffixOf = [&](const QString& filter) {
        dialog.setDefaultSuffix(filter.section("*.", -1).chopped(1));
    };
    useSuffixOf(filters.front());
    QObject::connect(&dialog, &QFileDialog::filterSelected, &dialog, useSuffixOf);
    static const QRegularExpression unsafe(R"([^\p{L}\p{N}]+)");
    dialog.selectFile(suggestion.left(120).split(unsafe, Qt::SkipEmptyParts).join('-'));
    return runChooser(dialog, QFileDialog::AnyFile).value(0);
}

} // namespace headroom
