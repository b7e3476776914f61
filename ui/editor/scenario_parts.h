#pragma once

#include "ui/editor/json_form.h"

namespace headroom {

/// The top level of a scenario's JSON, or one element of its jobs, traffic or actions.
struct ScenarioPart {
    /// Empty for the top level.
    QString list;
    qsizetype index = 0;

    /// The top level first.
    static std::vector<ScenarioPart> allOf(const QJsonObject& scenario);

    QJsonObject in(const QJsonObject& scenario) const;
    /// An undefined value removes the part.
    void replaceIn(QJsonObject& scenario, const QJsonValue& value) const;

    /// What the paths of its keys begin with in a ScenarioError.
    QString pathPrefix() const { return list.isEmpty() ? QString() : QString("%1[%2].").arg(list).arg(index); }
    QString titleIn(const QJsonObject& scenario) const;
    std::vector<JsonField> fieldsIn(const QJsonObject& scenario) const;

    bool operator==(const ScenarioPart&) const = default;
};

/// Something that can be added to a scenario.
struct NewPart {
    QString name;
    QString list;
    QJsonObject contents;
};
std::vector<NewPart> newParts(double baseCu);

/// The scenarios that come with Headroom, each with notes on what to notice.
std::vector<QJsonObject> scenarioGallery();

} // namespace headroom
