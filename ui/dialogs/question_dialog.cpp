#include "ui/dialogs/question_dialog.h"

#include "core/import/containers/byte_source.h"
#include "core/model/format.h"
#include "core/model/totals.h"
#include "ui/widgets/controls.h"

#include <QFileInfo>
#include <QLineEdit>

namespace headroom {
namespace {

struct OfferedEncoding {
    const char* name;
    const char* languages;
};

/// What Excel and PowerShell save text in, by the language of Windows.
constexpr auto kOfferedEncodings = std::to_array<OfferedEncoding>({
    {"windows-1252", QT_TRANSLATE_NOOP("Text", "Western European")},
    {"windows-1250", QT_TRANSLATE_NOOP("Text", "Central European")},
    {"windows-1251", QT_TRANSLATE_NOOP("Text", "Cyrillic")},
    {"windows-1253", QT_TRANSLATE_NOOP("Text", "Greek")},
    {"windows-1254", QT_TRANSLATE_NOOP("Text", "Turkish")},
    {"windows-1255", QT_TRANSLATE_NOOP("Text", "Hebrew")},
    {"windows-1256", QT_TRANSLATE_NOOP("Text", "Arabic")},
    {"windows-1257", QT_TRANSLATE_NOOP("Text", "Baltic")},
    {"windows-1258", QT_TRANSLATE_NOOP("Text", "Vietnamese")},
    {"windows-874", QT_TRANSLATE_NOOP("Text", "Thai")},
    {"Shift_JIS", QT_TRANSLATE_NOOP("Text", "Japanese")},
    {"GBK", QT_TRANSLATE_NOOP("Text", "Simplified Chinese")},
    {"Big5", QT_TRANSLATE_NOOP("Text", "Traditional Chinese")},
    {"windows-949", QT_TRANSLATE_NOOP("Text", "Korean")},
    {"macintosh", QT_TRANSLATE_NOOP("Text", "Western European, from a Mac")},
    {"IBM850", QT_TRANSLATE_NOOP("Text", "Western European, from MS-DOS")},
    {"UTF-8", QT_TRANSLATE_NOOP("Text", "Unicode, with damaged rows")},
});

/// UTC, then eastward, then westward: every half hour, and the three zones that lie on a quarter.
std::vector<std::chrono::minutes> offeredOffsets() {
    std::vector<std::chrono::minutes> offsets{5h + 45min, 8h + 45min, 12h + 45min};
    for (std::chrono::minutes offset = 0h; offset <= 14h; offset += 30min)
        offsets.push_back(offset);
    std::ranges::sort(offsets);
    for (std::chrono::minutes offset = -30min; offset >= -12h; offset -= 30min)
        offsets.push_back(offset);
    return offsets;
}

} // namespace

QuestionDialog::QuestionDialog(Inquiry inquiry, bool moreFilesFollow, QWidget* parent)
    : FormDialog(tr("Import"), QDialogButtonBox::Ok | QDialogButtonBox::Cancel, parent), inquiry_(std::move(inquiry)),
      form_(new QFormLayout), preview_(new TableView(tr("The first rows"))),
      forAll_(new QCheckBox(tr("Use these answers for the other files too"))) {
    const Questions open = inquiry_.questions(inquiry_.options);
    capacity_ = addQuestion(tr("&Capacity"), {}, tr("This kind of export does not name its capacity."), open.capacity);
    capacity_->setEditable(true);
    capacity_->setInsertPolicy(QComboBox::NoInsert);
    capacity_->lineEdit()->setPlaceholderText(tr("Choose one, or type a new name"));
    for (const Capacity& stored : inquiry_.stored) {
        if (!stored.simulated)
            capacity_->addItem(stored.name, stored.id);
    }
    offset_ = addQuestion(tr("UTC &offset"), tr("Choose the offset"),
                          tr("The Metrics app and FUAM give times in the offset set in the app (its UTC_offset "
                             "parameter), which the file does not record. It is remembered for this capacity."),
                          open.utcOffset);
    for (const std::chrono::minutes offset : offeredOffsets())
        offset_->addItem("UTC" + format::utcOffset(offset), static_cast<int>(offset.count()));
    addExportDateQuestion(open.exportDate);
    dateOrder_ = addQuestion(tr("&Dates"), tr("Choose the order"),
                             tr("%1 can be read both ways.").arg(open.ambiguousDate), !open.ambiguousDate.isEmpty());
    dateOrder_->addItems({tr("Day first (31/12)"), tr("Month first (12/31)")});
    decimalMark_ =
        addQuestion(tr("&Numbers"), tr("Choose the decimal mark"),
                    tr("%1 can be read both ways.").arg(open.ambiguousNumber), !open.ambiguousNumber.isEmpty());
    decimalMark_->addItems({tr("Decimal point (1,234.5)"), tr("Decimal comma (1.234,5)")});
    addEncodingQuestion(open.undecoded);
    for (QComboBox* question : {capacity_, offset_, exportDate_, dateOrder_, decimalMark_, encoding_})
        question->setCurrentIndex(-1);

    body().addWidget(plainLabel(
        tr("%1 does not say everything that is needed to read it.").arg(QFileInfo(inquiry_.fileName).fileName()), "",
        true));
    body().addLayout(form_);
    body().addWidget(preview_, 1);
    body().addWidget(forAll_);
    forAll_->setVisible(moreFilesFollow);
    buttons().button(QDialogButtonBox::Ok)->setText(tr("Import"));
    buttons().button(QDialogButtonBox::Ok)->setDefault(true);
    if (moreFilesFollow) {
        buttons().button(QDialogButtonBox::Cancel)->setText(tr("Skip this file"));
        connect(buttons().addButton(tr("Cancel the import"), QDialogButtonBox::DestructiveRole), &QPushButton::clicked,
                this, [this] { done(kCancelImport); });
    }

    connect(capacity_, &QComboBox::currentTextChanged, this, [this] {
        const auto chosen = std::ranges::find(inquiry_.stored, answers().capacity, &Capacity::id);
        if (chosen != inquiry_.stored.end() && chosen->utcOffset)
            offset_->setCurrentIndex(offset_->findData(static_cast<int>(chosen->utcOffset.value_or(0min).count())));
    });
    for (const QComboBox* question : {capacity_, offset_, exportDate_, dateOrder_, decimalMark_, encoding_})
        connect(question, &QComboBox::currentTextChanged, this, &QuestionDialog::showPreview);
    showPreview();
    preview_->setMinimumSize(660, 152);
}

QComboBox* QuestionDialog::addQuestion(const QString& label, const QString& placeholder, const QString& help,
                                       bool asked) {
    auto* choice = new QComboBox(this);
    choice->setPlaceholderText(placeholder);
    choice->setAccessibleName(QString(label).remove('&'));
    choice->setVisible(asked);
    choice->setMaxVisibleItems(14);
    if (asked && form_->rowCount() == 0)
        choice->setFocus();
    if (asked) {
        form_->addRow(label, choice);
        form_->addRow(QString(), plainLabel(help, "muted", true));
    }
    return choice;
}

void QuestionDialog::addExportDateQuestion(bool asked) {
    exportDate_ = addQuestion(
        tr("E&xported on"), {},
        tr("This table adds up 14 days, and does not say which. The day of the export is the last of them."), asked);
    exportDate_->setEditable(true);
    exportDate_->setInsertPolicy(QComboBox::NoInsert);
    exportDate_->lineEdit()->setPlaceholderText(tr("Choose a day, or type one such as 2026-03-17"));
    for (int daysAgo = 0; daysAgo < kFortnight.count(); ++daysAgo)
        exportDate_->addItem(QDate::currentDate().addDays(-daysAgo).toString(Qt::ISODate));
}

void QuestionDialog::addEncodingQuestion(const std::optional<UndecodedText>& undecoded) {
    const QString help = tr("Line %1 is not UTF-8. Choose the entry in which its text is spelled right.")
                             .arg(undecoded.value_or(UndecodedText()).line);
    encoding_ = addQuestion(tr("&Encoding"), tr("Choose the encoding"), help, undecoded.has_value());
    if (!undecoded)
        return;
    constexpr qsizetype kCharactersShown = 36;
    for (const OfferedEncoding& offered : kOfferedEncodings) {
        if (!isKnownEncoding(offered.name))
            continue;
        const QString sample = qstr(decodedFrom(offered.name, undecoded->bytes)).simplified().left(kCharactersShown);
        encoding_->addItem(tr("%1 (%2): %3").arg(Text::tr(offered.languages), offered.name, sample), offered.name);
    }
}

ImportOptions QuestionDialog::answers() const {
    ImportOptions options = inquiry_.options;
    if (encoding_->currentIndex() >= 0)
        options.encoding = encoding_->currentData().toString();
    if (const QString name = capacity_->currentText().trimmed(); !name.isEmpty()) {
        const int index = capacity_->itemText(capacity_->currentIndex()) == name ? capacity_->currentIndex()
                                                                                 : capacity_->findText(name);
        options.capacity = index >= 0 ? capacity_->itemData(index).toString() : name;
    }
    if (offset_->currentIndex() >= 0)
        options.utcOffset = std::chrono::minutes(offset_->currentData().toInt());
    if (const auto time = parseTime(exportDate_->currentText()); time && isPlausible(*time))
        options.exportDate = dayOf(timepointOf(*time));
    if (dateOrder_->currentIndex() >= 0)
        options.dateOrder = dateOrder_->currentIndex() == 0 ? DateOrder::DayFirst : DateOrder::MonthFirst;
    if (decimalMark_->currentIndex() >= 0)
        options.decimalMark = decimalMark_->currentIndex() == 0 ? DecimalMark::Point : DecimalMark::Comma;
    return options;
}

void QuestionDialog::showPreview() {
    constexpr std::size_t kRowsShown = 5;
    std::vector<Inquiry::Preview> rows;
    QString problem;
    bool complete = false;
    try {
        rows = inquiry_.preview(answers(), kRowsShown);
        complete = !inquiry_.questions(answers()).any();
    } catch (const Error& error) {
        problem = messageOf(error);
    }
    Table table = TableBuilder(std::move(rows))
                      .column({tr("In the file")}, [](const auto& row) { return row.writtenTime; })
                      .column({tr("Read as (UTC)"), TableColumn::Kind::Time},
                              [](const auto& row) { return row.time ? Value(*row.time) : Value(); })
                      .column({tr("Figures")}, [](const auto& row) { return row.reading; })
                      .build();
    table.emptyNote = problem;
    preview_->setTable(std::move(table), QTimeZone::utc());
    buttons().button(QDialogButtonBox::Ok)->setEnabled(complete);
}

} // namespace headroom
