#include "ui/dialogs/time_dialogs.h"

#include "core/model/error.h"
#include "core/model/format.h"
#include "core/model/time_text.h"
#include "ui/dialogs/form_dialog.h"
#include "ui/widgets/controls.h"

#include <QFormLayout>
#include <QLineEdit>
#include <QListWidget>

namespace headroom {
namespace {

using Times = std::vector<Timepoint>;

/// A time of day alone is taken on the day of the suggestion.
std::vector<Instant> readingsOfTyped(const QString& text, Timepoint suggestion, const QTimeZone& zone) {
    std::vector<Instant> readings = readingsOf(text, zone);
    if (readings.empty())
        readings = readingsOf(dateTimeOf(suggestion, zone).toString("yyyy-MM-dd ") + text.trimmed(), zone);
    return readings;
}

/// Why a typed time cannot be used; empty if it can.
QString faultOfReadings(const std::vector<Instant>& readings, const QTimeZone& zone) {
    if (readings.empty() || !isPlausible(readings.front()))
        return Text::tr("Type a time such as 2026-03-17 14:10, 17 Mar 2026 14:10, or just 14:10.");
    if (readings.size() == 1)
        return {};
    return Text::tr("The clocks went back, so that time came twice. Type %1 for the first, or %2 for the second.")
        .arg(editableTime(readings.front(), zone), editableTime(readings.back(), zone));
}

/// Asks for one time, or for the two ends of a range.
std::optional<Times> askTimes(QWidget* parent, const QString& title, const QStringList& labels,
                              const Times& suggestions, TimeRange span, const QTimeZone& zone) {
    FormDialog dialog(title, QDialogButtonBox::Ok | QDialogButtonBox::Cancel, parent);
    auto* form = new QFormLayout;
    QLabel* problem = plainLabel({}, "error", true);
    std::vector<QLineEdit*> fields;
    Times times = suggestions;
    const auto check = [&] {
        QString fault;
        for (std::size_t i = 0; i < fields.size() && fault.isEmpty(); ++i) {
            const std::vector<Instant> readings = readingsOfTyped(fields[i]->text(), suggestions[i], zone);
            fault = faultOfReadings(readings, zone);
            if (fault.isEmpty())
                times[i] = timepointOf(readings.front());
        }
        const TimeRange range =
            times.size() == 1 ? TimeRange::of(times.front()) : TimeRange{times.front(), times.back()};
        if (fault.isEmpty() && !range.overlaps(span))
            fault = range.empty() ? Text::tr("The end has to come after the start.")
                                  : Text::tr("The data does not reach there.");
        problem->setText(fault);
        dialog.buttons().button(QDialogButtonBox::Ok)->setEnabled(fault.isEmpty());
    };
    for (const Timepoint suggestion : suggestions) {
        auto* field = new QLineEdit(editableTime(suggestion, zone));
        form->addRow(labels[std::ssize(fields)], field);
        fields.push_back(field);
        QObject::connect(field, &QLineEdit::textChanged, &dialog, check);
    }
    dialog.body().addLayout(form);
    dialog.body().addWidget(plainLabel(
        Text::tr("The data covers %1 (%2).").arg(format::range(span, zone), QString::fromUtf8(zone.id())), "muted"));
    dialog.body().addWidget(problem);
    problem->setMinimumSize(520, 2 * problem->fontMetrics().lineSpacing());
    fields.front()->selectAll();
    fields.front()->setFocus();
    return dialog.exec() == QDialog::Accepted ? std::optional(times) : std::nullopt;
}

} // namespace

std::optional<Timepoint> askTime(QWidget* parent, Timepoint suggestion, TimeRange span, const QTimeZone& zone) {
    const auto times = askTimes(parent, Text::tr("Go to time"), {Text::tr("&Time")}, {suggestion}, span, zone);
    return times ? std::optional(times->front()) : std::nullopt;
}

std::optional<TimeRange> askRange(QWidget* parent, TimeRange suggestion, TimeRange span, const QTimeZone& zone) {
    const auto times = askTimes(parent, Text::tr("Choose a range"), {Text::tr("&From"), Text::tr("&To")},
                                {suggestion.start, suggestion.end}, span, zone);
    return times ? std::optional(TimeRange{times->front(), times->back()}.within(span)) : std::nullopt;
}

std::optional<QTimeZone> askZone(QWidget* parent, const QTimeZone& current) {
    FormDialog dialog(Text::tr("Time zone"), QDialogButtonBox::Ok | QDialogButtonBox::Cancel, parent);
    auto* search = new QLineEdit;
    search->setPlaceholderText(Text::tr("Search for a city, such as Berlin"));
    search->setAccessibleName(search->placeholderText());
    auto* list = new QListWidget;
    list->setAccessibleName(Text::tr("Time zones"));
    list->setMinimumSize(340, 300);
    const auto fill = [&, ids = QTimeZone::availableTimeZoneIds()] {
        list->clear();
        for (const QByteArray& id : ids) {
            if (QString(id).contains(search->text().trimmed().replace(' ', '_'), Qt::CaseInsensitive))
                list->addItem(id);
        }
        list->setCurrentItem(list->findItems(current.id(), Qt::MatchExactly).value(0, list->item(0)));
        dialog.buttons().button(QDialogButtonBox::Ok)->setEnabled(list->count() > 0);
    };
    QObject::connect(search, &QLineEdit::textChanged, &dialog, fill);
    QObject::connect(list, &QListWidget::itemDoubleClicked, &dialog, &QDialog::accept);
    dialog.body().addWidget(search);
    dialog.body().addWidget(list);
    fill();
    search->setFocus();
    if (dialog.exec() != QDialog::Accepted || list->currentItem() == nullptr)
        return std::nullopt;
    return QTimeZone(list->currentItem()->text().toUtf8());
}

} // namespace headroom
