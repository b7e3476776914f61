#include "ui/editor/scenario_parts.h"

#include "core/model/sku.h"
#include "core/simulation/scenario.h"

#include <QDir>
#include <QFileInfo>
#include <QJsonArray>

namespace headroom {

namespace {

using PartField = JsonField::Kind;

JsonField sizeField() {
    return {"sku", Text::tr("Size"), PartField::Choice, {}, {}, skuNames()};
}

JsonField atField() {
    return {"at", Text::tr("At"), PartField::Text, "0s", Text::tr("From the scenario's start, such as 90m or 1d6h.")};
}

std::vector<JsonField> topFields() {
    return {
        {"name", Text::tr("Name")},
        sizeField(),
        {"start", Text::tr("Start"), PartField::Text, "2026-03-02T08:00:00Z",
         Text::tr("In UTC, unless it has an offset.")},
        {"duration", Text::tr("Duration"), PartField::Text, "3d"},
        {"seed", Text::tr("Seed"), PartField::Number, "1", Text::tr("The same seed gives the same random traffic.")},
        {"notes", Text::tr("Notes")},
        {"throttling", Text::tr("Delay and refuse work, as Fabric does"), PartField::On},
        {"surgeProtection",
         Text::tr("Surge protection"),
         PartField::Section,
         {},
         Text::tr("Refuses new background jobs early, to keep reports working."),
         {},
         {{"reject", 70}, {"recover", 50}}},
        {"surgeProtection.reject", Text::tr("Refuse from, %"), PartField::Number, {}, Text::tr("Of the 24-hour line.")},
        {"surgeProtection.recover", Text::tr("Until below, %"), PartField::Number},
        {"paidOverage",
         Text::tr("Paid overage"),
         PartField::Section,
         {},
         Text::tr("Bills the debt instead of throttling.")},
        {"paidOverage.limitCuHours", Text::tr("CU-hours a day"), PartField::Number, Text::tr("a quarter of the day")}};
}

/// `timing` is what tells jobs from traffic.
std::vector<JsonField> loadFields(const std::vector<JsonField>& timing) {
    std::vector<JsonField> fields{{"item", Text::tr("Item")},
                                  {"cuSeconds",
                                   Text::tr("Cost in CU-s"),
                                   PartField::Number,
                                   {},
                                   Text::tr("Of each operation. A day of an F2 is 172,800.")}};
    fields.insert(fields.end(), timing.begin(), timing.end());
    fields.insert(
        fields.end(),
        {{"days", Text::tr("Days"), PartField::Text, "mon-sun"},
         {"runs", Text::tr("Runs for"), PartField::Text, "0s", Text::tr("It is charged when it ends.")},
         {"spread", Text::tr("Cost spread"), PartField::Number, "0", Text::tr("0.2 varies each cost by up to 20%.")},
         {"smoothing", Text::tr("Smoothing"), PartField::Text, Text::tr("as Fabric"),
          Text::tr("The time that its cost is spread over.")},
         {"workspace", Text::tr("Workspace")},
         {"user", Text::tr("Users"), PartField::List, {}, Text::tr("One, or several between commas.")},
         {"workload",
          Text::tr("Workload"),
          PartField::Text,
          {},
          Text::tr("Fabric's code, such as SparkCore, AS or DMS.")},
         {"operation", Text::tr("Operation")},
         {"preview", Text::tr("A preview feature, not billed"), PartField::Off}});
    return fields;
}

} // namespace

std::vector<ScenarioPart> ScenarioPart::allOf(const QJsonObject& scenario) {
    std::vector<ScenarioPart> parts(1);
    for (const char* name : {"jobs", "traffic", "actions"}) {
        for (qsizetype place = 0; place < scenario[name].toArray().size(); ++place)
            parts.push_back({name, place});
    }
    return parts;
}

QJsonObject ScenarioPart::in(const QJsonObject& scenario) const {
    return list.isEmpty() ? scenario : scenario[list][index].toObject();
}

void ScenarioPart::replaceIn(QJsonObject& scenario, const QJsonValue& value) const {
    if (list.isEmpty()) {
        scenario = value.toObject();
        return;
    }
    QJsonArray elements = scenario.value(list).toArray();
    elements.removeAt(index);
    if (!value.isUndefined())
        elements.insert(index, value);
    scenario[list] = elements;
}

QString ScenarioPart::titleIn(const QJsonObject& scenario) const {
    const QJsonObject part = in(scenario);
    if (list.isEmpty())
        return Text::tr("Capacity: %1 for %2").arg(part["sku"].toString(), part["duration"].toString());
    if (list != "actions")
        return (list == "jobs" ? Text::tr("Job: %1") : Text::tr("Traffic: %1")).arg(part["item"].toString());
    return Text::tr("At %1: %2 %3").arg(part["at"].toString("0s"), part["do"].toString(), part["sku"].toString());
}

std::vector<JsonField> ScenarioPart::fieldsIn(const QJsonObject& scenario) const {
    if (list == "jobs")
        return loadFields(
            {{"type",
              Text::tr("Type"),
              PartField::Choice,
              {},
              Text::tr("Background work is smoothed over 24 hours, and interactive work over 5 to 64 minutes."),
              {"background", "interactive"}},
             atField(),
             {"every", Text::tr("Every"), PartField::Text, Text::tr("once")},
             {"count", Text::tr("Times"), PartField::Number, Text::tr("to the end")}});
    if (list == "traffic")
        return loadFields({{"perHour", Text::tr("Queries an hour"), PartField::Number},
                           {"hours", Text::tr("Hours, UTC"), PartField::Text, "00:00-24:00"}});
    if (list == "actions")
        return in(scenario).contains("sku") ? std::vector{atField(), sizeField()} : std::vector{atField()};
    return topFields();
}

std::vector<NewPart> newParts(double baseCu) {
    const double dayCuS = toCuS(budgetCuMsOf(baseCu)) * kTimepointsPerDay.count();
    return {{Text::tr("&Job"),
             "jobs",
             {{"item", Text::tr("New job")}, {"cuSeconds", dayCuS / 10}, {"at", "2h"}, {"every", "1d"}}},
            {Text::tr("Report &traffic"),
             "traffic",
             {{"item", Text::tr("New report")}, {"cuSeconds", 5 * baseCu}, {"perHour", 100}, {"hours", "08:00-18:00"}}},
            {Text::tr("Re&size"),
             "actions",
             {{"at", "12h"}, {"do", "resize"}, {"sku", fabricSkuName(std::min(2 * baseCu, kFabricSizesCu.back()))}}},
            {Text::tr("&Pause"), "actions", {{"at", "12h"}, {"do", "pause"}}},
            {Text::tr("&Resume"), "actions", {{"at", "13h"}, {"do", "resume"}}}};
}

std::vector<QJsonObject> scenarioGallery() {
    std::vector<QJsonObject> scenarios;
    for (const QFileInfo& file : QDir(":/gallery").entryInfoList(QDir::Files, QDir::Name))
        scenarios.push_back(loadScenarioJson(file.filePath()));
    return scenarios;
}

} // namespace headroom
