#include "ui/dialogs/help_dialog.h"

#include "ui/theme/theme.h"
#include "ui/widgets/controls.h"

#include <QApplication>
#include <QClipboard>
#include <QFile>
#include <QRegularExpression>
#include <QTextBlock>
#include <QTextBrowser>
#include <QTextTable>

namespace headroom {
namespace {

bool isCodeBlock(const QTextBlock& block) {
    return block.blockFormat().hasProperty(QTextFormat::BlockCodeLanguage);
}

double marginAbove(const QTextBlock& block) {
    constexpr double kAboveHeading = 18;
    constexpr double kAboveParagraph = 10;
    constexpr double kAboveListItem = 4;
    if (block.blockFormat().headingLevel() > 1)
        return kAboveHeading;
    if (block.textList() != nullptr)
        return kAboveListItem;
    const bool continuesQuery = isCodeBlock(block) && !block.text().startsWith("//");
    return continuesQuery ? 0 : kAboveParagraph;
}

/// Qt lays Markdown out tightly, and with heavy tables.
void polish(QTextDocument& document) {
    for (QTextBlock block = document.begin(); block.isValid(); block = block.next()) {
        QTextBlockFormat format = block.blockFormat();
        if (isCodeBlock(block))
            format.setBackground(themeColors().window);
        if (QTextCursor(block).currentTable() == nullptr)
            format.setTopMargin(marginAbove(block));
        QTextCursor(block).setBlockFormat(format);
    }
    for (QTextFrame* frame : document.rootFrame()->childFrames()) {
        if (auto* table = qobject_cast<QTextTable*>(frame)) {
            QTextTableFormat format = table->format();
            format.setBorderCollapse(true);
            format.setBorderBrush(themeColors().border);
            format.setCellPadding(5);
            table->setFormat(format);
        }
    }
}

} // namespace

HelpDialog::HelpDialog(const QString& page, QWidget* parent) : FormDialog({}, QDialogButtonBox::Close, parent) {
    QFile file(":/docs/" + page);
    const QString markdown = file.open(QIODevice::ReadOnly) ? QString::fromUtf8(file.readAll()) : QString();
    setWindowTitle(markdown.section('\n', 0, 0).mid(2));
    auto* browser = new QTextBrowser;
    browser->setAccessibleName(windowTitle());
    browser->setOpenLinks(false);
    connect(browser, &QTextBrowser::anchorClicked, this, [this, page](const QUrl& link) {
        if (!link.path().isEmpty() && link.path() != page)
            (new HelpDialog(link.path(), this))->openAndForget();
    });
    browser->setMarkdown(markdown);
    polish(*browser->document());
    body().addWidget(browser);

    // A query's first line is a comment that names it.
    static const QRegularExpression query("```kusto\n(// ([^\n:]+).*?)```",
                                          QRegularExpression::DotMatchesEverythingOption);
    for (const QRegularExpressionMatch& match : query.globalMatch(markdown)) {
        QPushButton* copy =
            buttons().addButton(tr("Copy query: %1").arg(match.captured(2)), QDialogButtonBox::HelpRole);
        copy->setAutoDefault(false);
        connect(copy, &QPushButton::clicked, this,
                [text = match.captured(1)] { QApplication::clipboard()->setText(text); });
    }
    resize(880, 620);
}

} // namespace headroom
