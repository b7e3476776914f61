#include "ui/dialogs/help_dialog.h"

#include "ui/theme/theme.h"
#include "ui/widgets/controls.h"

#include <QApplication>
#include <QClipboard>
#include <QDesktopServices>
#include <QFile>
#include <QRegularExpression>
#include <QTextBlock>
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

/// As GitHub names them: "Pause spikes" is "pause-spikes".
QString anchorOf(const QString& heading) {
    static const QRegularExpression punctuation(R"([^\w -])");
    return heading.toLower().remove(punctuation).replace(u' ', u'-');
}

/// Qt gives Markdown's headings no anchors.
void anchorHeadings(QTextDocument& document) {
    for (QTextBlock block = document.begin(); block.isValid(); block = block.next()) {
        if (block.blockFormat().headingLevel() == 0)
            continue;
        QTextCharFormat anchor;
        anchor.setAnchor(true);
        anchor.setAnchorNames({anchorOf(block.text())});
        QTextCursor heading(block);
        heading.movePosition(QTextCursor::EndOfBlock, QTextCursor::KeepAnchor);
        heading.mergeCharFormat(anchor);
    }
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

HelpDialog::HelpDialog(const QString& page, QWidget* parent)
    : FormDialog({}, QDialogButtonBox::Close, parent), page_(page), browser_(new QTextBrowser) {
    QFile file(":/docs/" + page);
    const QString markdown = file.open(QIODevice::ReadOnly) ? QString::fromUtf8(file.readAll()) : QString();
    setWindowTitle(markdown.section('\n', 0, 0).mid(2));
    browser_->setAccessibleName(windowTitle());
    browser_->setOpenLinks(false);
    connect(browser_, &QTextBrowser::anchorClicked, this, &HelpDialog::follow);
    browser_->setMarkdown(markdown);
    polish(*browser_->document());
    anchorHeadings(*browser_->document());
    body().addWidget(browser_);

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

void HelpDialog::follow(const QUrl& link) {
    if (link.scheme() == "https") {
        QDesktopServices::openUrl(link);
        return;
    }
    HelpDialog* target = this;
    if (!link.path().isEmpty() && link.path() != page_) {
        target = new HelpDialog(link.path(), this);
        target->openAndForget();
    }
    target->browser_->scrollToAnchor(link.fragment());
}

} // namespace headroom
