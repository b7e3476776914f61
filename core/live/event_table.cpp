#include "core/live/event_table.h"

#include "core/import/fields.h"
#include "core/import/record.h"
#include "core/model/format.h"

#include <QJsonDocument>

#include <map>

namespace headroom {

namespace {

QString quotedName(QString name) {
    if (name.isEmpty() || std::ranges::any_of(std::as_const(name), [](QChar c) { return !c.isPrint(); }))
        throw Error(Text::tr("%1 cannot be the name of a table or column.").arg(excerpt(name.toStdString())));
    return "['" + name.replace('\\', "\\\\").replace('\'', "\\'") + "']";
}

QString timeLiteral(Instant time) {
    return "datetime(" + qstr(format::iso(time)) + ')';
}

} // namespace

KustoQuery EventTable::probe(const QString& table) {
    return {quotedName(table) + " | take 0"};
}

EventTable::EventTable(const QString& table, const QStringList& columns, const QStringList& capacities)
    : table_(table), capacities_(capacities) {
    std::map<Field, QString> known;
    QString envelopeTime;
    for (const QString& column : columns) {
        if (const Field field = eventsTable().columns.fieldNamed(column.toStdString());
            field != Field::Ignored && known.emplace(field, quotedName(column)).second)
            columns_ << quotedName(column);
        if (column.compare("time", Qt::CaseInsensitive) == 0)
            envelopeTime = quotedName(column);
    }
    const auto column = [&](Field field) { return known.contains(field) ? known.at(field) : QString("''"); };
    const auto text = [](const QString& value) { return "tostring(" + value + ')'; };
    // An event without an id is told by all that it says.
    const auto idOrRow = [&](const QString& id) {
        return QString("iff(isempty(%1), tostring(pack_all()), %1)").arg(text(id));
    };

    QString capacityId = column(Field::CapacityId);
    QString capacityName = column(Field::CapacityName);
    QStringList identity;
    if (known.contains(Field::Data)) {
        const bool wholeEvent = !known.contains(Field::EventType);
        const QString event = "todynamic(" + column(Field::Data) + ')';
        const QString data = wholeEvent ? "todynamic(" + event + "['data'])" : event;
        const QString type = text(wholeEvent ? event + "['type']" : column(Field::EventType));
        // The envelope's time is a column that Kusto can skip by; the window's would take parsing every row.
        time_ = wholeEvent                ? event + "['time']"
                : !envelopeTime.isEmpty() ? envelopeTime
                                          : QString("coalesce(%1.windowStartTime, %1.transitionTime)").arg(data);
        filters_ =
            QString("\n| where %1 endswith '.Summary' or %1 endswith '.State' or %1 endswith '.Operation'").arg(type);
        capacityId = data + ".capacityId";
        capacityName = data + ".capacityName";
        identity << type << idOrRow(wholeEvent ? event + "['id']" : column(Field::EventId));
    } else if (known.contains(Field::CapacityId) &&
               (known.contains(Field::WindowStart) || known.contains(Field::TransitionTime))) {
        const bool hasBoth = known.contains(Field::WindowStart) && known.contains(Field::TransitionTime);
        time_ = hasBoth ? QString("coalesce(todatetime(%1), todatetime(%2))")
                              .arg(column(Field::WindowStart), column(Field::TransitionTime))
                        : column(known.contains(Field::WindowStart) ? Field::WindowStart : Field::TransitionTime);
        if (known.contains(Field::OperationName) || known.contains(Field::Item) ||
            known.contains(Field::UtilizationType))
            identity << idOrRow(column(Field::EventId));
        for (const Field field : {Field::EventType, Field::Workload, Field::State, Field::Reason}) {
            if (known.contains(field))
                identity << text(column(field));
        }
    } else {
        throw Error(Text::tr("The table \"%1\" holds no capacity events. Expected a data column, or capacityId with "
                             "windowStartTime or transitionTime; found %2.")
                        .arg(table, columns.join(", ").left(300)));
    }
    time_ = "todatetime(" + time_ + ')';
    identity_ = "strcat(" + (identity << text(capacityId) << "''").join(", '|', ") + ')';
    if (!capacities.isEmpty())
        filters_ += QString("\n| where %1 in~ (wantedCapacities) or %2 in~ (wantedCapacities)")
                        .arg(text(capacityId), text(capacityName));
}

KustoQuery EventTable::filtered(const Slice& slice, const QString& rest) const {
    QString declared = "sliceStart:datetime, sliceEnd:datetime";
    QJsonObject values{{"sliceStart", timeLiteral(slice.from)}, {"sliceEnd", timeLiteral(slice.until)}};
    if (slice.ingestedSince) {
        declared += ", ingestedSince:datetime";
        values["ingestedSince"] = timeLiteral(*slice.ingestedSince);
    }
    if (!capacities_.isEmpty()) {
        declared += ", wantedCapacities:dynamic";
        values["wantedCapacities"] =
            "dynamic(" +
            QString(QJsonDocument(QJsonArray::fromStringList(capacities_)).toJson(QJsonDocument::Compact)) + ')';
    }
    return {"declare query_parameters(" + declared + ");\n" + quotedName(table_) +
                (slice.ingestedSince ? "\n| where ingestion_time() >= ingestedSince" : "") +
                QString("\n| where %1 >= sliceStart and %1 < sliceEnd").arg(time_) + filters_ +
                "\n| extend HeadroomTime = " + time_ + rest,
            values};
}

KustoQuery EventTable::firstEventIn(const Slice& slice) const {
    return filtered(slice, "\n| project HeadroomTime\n| top 1 by HeadroomTime asc");
}

KustoQuery EventTable::eventsIn(const Slice& slice) const {
    return filtered(slice, "\n| extend HeadroomKey = " + identity_ +
                               "\n| summarize take_any(*) by HeadroomTime, HeadroomKey\n| project " +
                               columns_.join(", "));
}

} // namespace headroom
