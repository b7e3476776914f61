#include "ui/dialogs/file_choosers.h"

#include "core/settings/settings.h"

#include <QFileDialog>
#include <QRegularExpression>

namespace headroom {
namespace {

QStringList runChooser(QFileDialog& dialog, QFileDialog::FileMode mode) {
    dialog.setFileMode(mode);
    if (dialog.exec() != QDialog::Accepted)
        return {};
    settings::saveLastFolder(QFileInfo(dialog.selectedFiles().value(0)).absolutePath());
    return dialog.selectedFiles();
}

} // namespace

QStringList chooseFiles(QWidget* parent, const QString& title, const QString& filters) {
    QFileDialog dialog(parent, title, settings::lastFolder(), filters);
    return runChooser(dialog, QFileDialog::ExistingFiles);
}

QString chooseFile(QWidget* parent, const QString& title, const QString& filters) {
    QFileDialog dialog(parent, title, settings::lastFolder(), filters);
    return runChooser(dialog, QFileDialog::ExistingFile).value(0);
}

QString chooseFolder(QWidget* parent, const QString& title) {
    QFileDialog dialog(parent, title, settings::lastFolder());
    return runChooser(dialog, QFileDialog::Directory).value(0);
}

QString chooseTarget(QWidget* parent, const QString& title, const QString& suggestion, const QStringList& filters,
                     bool mayReplace) {
    QFileDialog dialog(parent, title, settings::lastFolder());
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
