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

QString asText(const QString& expression) {
    return "tostring(" + expression + ')';
}

/// An event without an id is told by all that it says.
QString idOrWholeRow(const QString& id) {
    return QString("iff(isempty(%1), tostring(pack_all()), %1)").arg(asText(id));
}

/// The quoted names of the columns that Headroom reads.
struct KnownColumns {
    std::map<Field, QString> byField;
    QStringList inOrder;

    explicit KnownColumns(const QStringList& columns) {
        for (const QString& column : columns) {
            const Field field = eventsTable().columns.fieldNamed(column.toStdString());
            if (field != Field::Ignored && byField.emplace(field, quotedName(column)).second)
                inOrder << quotedName(column);
        }
    }

    bool has(Field field) const { return byField.contains(field); }
    /// An empty string in KQL for one that the table lacks.
    QString operator[](Field field) const { return has(field) ? byField.at(field) : QString("''"); }
};

/// The KQL that reads an event from a row.
struct EventExpressions {
    QString time;
    QString capacityId;
    QString capacityName;
    /// What tells an event from the others of its time and capacity.
    QStringList identity;
    QString filters;
};

/// For a table with a column of JSON, which holds an event's data or the whole event.
EventExpressions rawTableExpressions(const KnownColumns& columns) {
    const QString json = "todynamic(" + columns[Field::Data] + ')';
    const bool isWholeEvent = !columns.has(Field::EventType);
    const QString data = isWholeEvent ? "todynamic(" + json + "['data'])" : json;
    const QString type = asText(isWholeEvent ? json + "['type']" : columns[Field::EventType]);
    const QString id = isWholeEvent ? json + "['id']" : columns[Field::EventId];
    // The envelope's time is a column that Kusto can skip by; the window's would take parsing every row.
    QString time = isWholeEvent ? json + "['time']" : columns[Field::EventTime];
    if (!isWholeEvent && !columns.has(Field::EventTime))
        time = QString("coalesce(%1.windowStartTime, %1.transitionTime)").arg(data);
    return {.time = time,
            .capacityId = data + ".capacityId",
            .capacityName = data + ".capacityName",
            .identity = {type, idOrWholeRow(id)},
            .filters = QString("\n| where %1 endswith '.Summary' or %1 endswith '.State' or %1 endswith '.Operation'"
                               " or %1 endswith '.OnDemandSummary'")
                           .arg(type)};
}

bool isFlatTable(const KnownColumns& columns) {
    return columns.has(Field::CapacityId) && (columns.has(Field::WindowStart) || columns.has(Field::TransitionTime));
}

/// For a table with a column for each field.
EventExpressions flatTableExpressions(const KnownColumns& columns) {
    EventExpressions event;
    if (columns.has(Field::WindowStart) && columns.has(Field::TransitionTime))
        event.time = QString("coalesce(todatetime(%1), todatetime(%2))")
                         .arg(columns[Field::WindowStart], columns[Field::TransitionTime]);
    else
        event.time = columns[columns.has(Field::WindowStart) ? Field::WindowStart : Field::TransitionTime];
    event.capacityId = columns[Field::CapacityId];
    event.capacityName = columns[Field::CapacityName];
    if (columns.has(Field::OperationName) || columns.has(Field::Item) || columns.has(Field::UtilizationType))
        event.identity << idOrWholeRow(columns[Field::EventId]);
    for (const Field field : {Field::EventType, Field::Workload, Field::State, Field::Reason}) {
        if (columns.has(field))
            event.identity << asText(columns[field]);
    }
    return event;
}

} // namespace

KustoQuery EventTable::probe(const QString& table) {
    return {quotedName(table) + " | take 0"};
}

EventTable::EventTable(const QString& table, const QStringList& columns, const QStringList& capacities)
    : table_(table), capacities_(capacities) {
    constexpr qsizetype kLongestColumnList = 300;
    const KnownColumns known(columns);
    if (!known.has(Field::Data) && !isFlatTable(known))
        throw Error(Text::tr("The table \"%1\" holds no capacity events. Expected a data column, or capacityId with "
                             "windowStartTime or transitionTime; found %2.")
                        .arg(table, columns.join(", ").left(kLongestColumnList)));
    const EventExpressions event = known.has(Field::Data) ? rawTableExpressions(known) : flatTableExpressions(known);
    const QStringList identity = event.identity + QStringList{asText(event.capacityId), "''"};
    columns_ = known.inOrder;
    time_ = "todatetime(" + event.time + ')';
    identity_ = "strcat(" + identity.join(", '|', ") + ')';
    capacityId_ = asText(event.capacityId);
    filters_ = event.filters;
    if (!capacities.isEmpty())
        filters_ += QString("\n| where %1 in~ (wantedCapacities) or %2 in~ (wantedCapacities)")
                        .arg(asText(event.capacityId), asText(event.capacityName));
}

KustoQuery EventTable::filtered(const Slice& slice, const QString& rest) const {
    QString declared = "sliceStart:datetime, sliceEnd:datetime";
    QJsonObject values{{"sliceStart", timeLiteral(slice.from)}, {"sliceEnd", timeLiteral(slice.until)}};
    if (slice.ingestedSince) {
        declared += ", ingestedSince:datetime";
        values["ingestedSince"] = timeLiteral(*slice.ingestedSince);
    }
    QString filters = filters_;
    if (!slice.capacityId.isEmpty()) {
        declared += ", onlyCapacity:string";
        values["onlyCapacity"] = slice.capacityId;
        filters += "\n| where " + capacityId_ + " =~ onlyCapacity";
    }
    if (!capacities_.isEmpty()) {
        declared += ", wantedCapacities:dynamic";
        values["wantedCapacities"] =
            "dynamic(" +
            QString(QJsonDocument(QJsonArray::fromStringList(capacities_)).toJson(QJsonDocument::Compact)) + ')';
    }
    return {"declare query_parameters(" + declared + ");\n" + quotedName(table_) +
                (slice.ingestedSince ? "\n| where ingestion_time() >= ingestedSince" : "") +
                QString("\n| where %1 >= sliceStart and %1 < sliceEnd").arg(time_) + filters +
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
