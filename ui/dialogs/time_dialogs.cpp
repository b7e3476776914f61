#include "ui/dialogs/time_dialogs.h"

#include "core/model/error.h"
#include "core/model/format.h"
#include "core/model/time_text.h"
#include "core/model/time_zones.h"
#include "ui/dialogs/form_dialog.h"
#include "ui/widgets/controls.h"

#include <QCalendarWidget>
#include <QFormLayout>
#include <QLineEdit>
#include <QListWidget>
#include <QTextCharFormat>

namespace headroom {
namespace {

/// Why a typed time cannot be used; empty if it can.
QString faultOfReadings(const std::vector<Instant>& readings, const QTimeZone& zone) {
    if (readings.empty() || !isPlausible(readings.front()))
        return Text::tr("Type a time such as Tuesday 10:15, yesterday 9:00, 17 Mar 14:10 or 2026-03-17 14:10.");
    if (readings.size() == 1)
        return {};
    return Text::tr("The clocks went back, so that time came twice. Type %1 for the first, or %2 for the second.")
        .arg(editableTime(readings.front(), zone), editableTime(readings.back(), zone));
}

/// Asks for a range by its ends, and shows how they are read.
class RangeForm : public FormDialog {
public:
    RangeForm(const QString& title, TypingContext context, QWidget* parent)
        : FormDialog(title, QDialogButtonBox::Ok | QDialogButtonBox::Cancel, parent), context_(std::move(context)) {
        constexpr int kLeastWidth = 520;
        const QString zone = QString::fromUtf8(context_.zone.id());
        body().addLayout(fields_);
        body().addWidget(reading_);
        body().addWidget(plainLabel(
            Text::tr("The data covers %1 (%2).").arg(format::range(context_.data, context_.zone), zone), "muted"));
        reading_->setObjectName("typedTime");
        reading_->setMinimumSize(kLeastWidth, 2 * reading_->fontMetrics().lineSpacing());
    }

    QLineEdit* addField(const QString& label, Instant suggestion, const std::function<void()>& check) {
        auto* field = new QLineEdit(editableTime(suggestion, context_.zone));
        fields_->addRow(label, field);
        connect(field, &QLineEdit::textChanged, this, check);
        if (fields_->rowCount() == 1) {
            field->selectAll();
            field->setFocus();
        }
        return field;
    }

    void take(const TypedEnd& start, const TypedEnd& end) {
        range_ = {timepointOf(start.time), std::chrono::ceil<Timepoints>(end.time)};
        QString fault = start.fault.isEmpty() ? end.fault : start.fault;
        const QString read = range_.length() == kOneTimepoint ? format::timepoint(range_.start, context_.zone)
                                                              : format::range(range_, context_.zone);
        if (fault.isEmpty() && !range_.overlaps(context_.data))
            fault = range_.empty() ? Text::tr("The end has to come after the start.")
                                   : Text::tr("The data does not reach there: %1.").arg(read);
        reading_->setText(fault.isEmpty() ? read : fault);
        setRole(*reading_, fault.isEmpty() ? "" : "error");
        buttons().button(QDialogButtonBox::Ok)->setEnabled(fault.isEmpty());
    }

    void acceptWith(TimeRange range) {
        range_ = range;
        accept();
    }

    std::optional<TimeRange> ask() {
        return exec() == QDialog::Accepted ? std::optional(range_.within(context_.data)) : std::nullopt;
    }

private:
    TypingContext context_;
    QFormLayout* fields_ = new QFormLayout;
    QLabel* reading_ = plainLabel({}, "", true);
    TimeRange range_;
};

/// The first click chooses one day, and a second one the other end.
QCalendarWidget* makeCalendar(const TypingContext& context, QLineEdit& from, QLineEdit& to) {
    auto* calendar = new QCalendarWidget;
    calendar->setAccessibleName(Text::tr("Calendar"));
    calendar->setVerticalHeaderFormat(QCalendarWidget::NoVerticalHeader);
    calendar->setDateRange(dateTimeOf(context.data.start, context.zone).date(),
                           dateTimeOf(context.data.last(), context.zone).date());
    calendar->setSelectedDate(dateTimeOf(context.shown, context.zone).date());
    for (const Qt::DayOfWeek day : {Qt::Saturday, Qt::Sunday})
        calendar->setWeekdayTextFormat(day, {}); // Red stands for throttling.
    const auto pick = [calendar, &from, &to, begun = std::make_shared<QDate>()](QDate date) {
        const QDate other = begun->isValid() ? *begun : date;
        *begun = begun->isValid() ? QDate() : date;
        const auto [first, last] = std::minmax(date, other);
        from.setText(first.toString(Qt::ISODate));
        to.setText(last.toString(Qt::ISODate));
        QTextCharFormat chosen;
        chosen.setBackground(calendar->palette().highlight());
        calendar->setDateTextFormat({}, {});
        for (QDate day = first; day <= last; day = day.addDays(1))
            calendar->setDateTextFormat(day, chosen);
    };
    QObject::connect(calendar, &QCalendarWidget::clicked, calendar, pick);
    QObject::connect(calendar, &QCalendarWidget::activated, calendar, pick);
    return calendar;
}

} // namespace

TypedEnd typedStart(const QString& text, const TypingContext& context) {
    const std::vector<Instant> readings = readTypedTime(text, context).readings;
    const QString fault = faultOfReadings(readings, context.zone);
    return {.time = fault.isEmpty() ? readings.front() : Instant(), .fault = fault};
}

TypedEnd typedEnd(const QString& text, const TypingContext& context) {
    TypedEnd end = typedStart(text, context);
    if (const std::optional<QDate> day = readTypedTime(text, context).wholeDay; day && end.fault.isEmpty())
        end.time = rangeOfDays(*day, *day, context.zone).end;
    return end;
}

std::vector<RangeChoice> namedRangesIn(const TypingContext& context) {
    const QStringList names{Text::tr("Today"),     Text::tr("Yesterday"),  Text::tr("This week"),
                            Text::tr("Last week"), Text::tr("This month"), Text::tr("Last month")};
    std::vector<RangeChoice> choices;
    for (const QString& name : names) {
        const auto named = static_cast<NamedRange>(choices.size());
        const TimeRange range = rangeNamed(named, context.present, context.zone, QLocale::system().firstDayOfWeek());
        choices.push_back({.name = name, .range = range.within(context.data)});
    }
    return choices;
}

std::optional<TimeRange> askTime(QWidget* parent, const TypingContext& context) {
    RangeForm form(Text::tr("Go to time"), context, parent);
    const QLineEdit* field = nullptr;
    const auto check = [&] {
        const TypedEnd start = typedStart(field->text(), context);
        form.take(start, {.time = std::max(start.time + 1ms, typedEnd(field->text(), context).time)});
    };
    field = form.addField(Text::tr("&Time"), context.shown, check);
    check();
    return form.ask();
}

std::optional<TimeRange> askRange(QWidget* parent, TimeRange suggestion, const TypingContext& context) {
    RangeForm form(Text::tr("Choose a range"), context, parent);
    QLineEdit* from = nullptr;
    QLineEdit* to = nullptr;
    const auto check = [&] {
        const TypedEnd start = typedStart(from->text(), context);
        TypingContext ofEnd = context;
        ofEnd.shown = start.time;
        form.take(start, typedEnd(to->text(), ofEnd));
    };
    from = form.addField(Text::tr("&From"), suggestion.start, check);
    to = form.addField(Text::tr("&To"), suggestion.end, check);
    auto* named = new QVBoxLayout;
    for (const RangeChoice& choice : namedRangesIn(context)) {
        QPushButton* button = roleButton(choice.name, "");
        button->setEnabled(!choice.range.empty());
        QObject::connect(button, &QPushButton::clicked, &form,
                         [&form, range = choice.range] { form.acceptWith(range); });
        named->addWidget(button);
    }
    auto* pickers = new QHBoxLayout;
    pickers->addLayout(named);
    pickers->addWidget(makeCalendar(context, *from, *to), 1);
    form.body().insertLayout(0, pickers);
    check();
    return form.ask();
}

std::optional<QTimeZone> askZone(QWidget* parent, const QTimeZone& current) {
    FormDialog dialog(Text::tr("Time zone"), QDialogButtonBox::Ok | QDialogButtonBox::Cancel, parent);
    auto* search = new QLineEdit;
    search->setPlaceholderText(Text::tr("Search for a city, such as Berlin"));
    search->setAccessibleName(search->placeholderText());
    auto* list = new QListWidget;
    list->setAccessibleName(Text::tr("Time zones"));
    list->setMinimumSize(340, 300);
    const auto fill = [&, ids = timeZoneNames()] {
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
    return timeZoneNamed(list->currentItem()->text().toUtf8());
}

} // namespace headroom
