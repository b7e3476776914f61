#pragma once

#include "core/simulation/scenario.h"
#include "ui/editor/json_form.h"
#include "ui/editor/scenario_parts.h"

#include <QListWidget>
#include <QPushButton>
#include <QScrollArea>

namespace headroom {

/// A scenario's parts in a list, over the form of the chosen one.
class ScenarioPanel : public QWidget {
    Q_OBJECT

public:
    ScenarioPanel();

    const QJsonObject& json() const { return json_; }
    void setJson(QJsonObject json);

    /// The scenario as it stands. If it has a fault, that is shown beside its field, and thrown.
    Scenario check();

signals:
    void edited();

private:
    ScenarioPart chosen() const { return parts_.at(static_cast<std::size_t>(std::max(0, list_->currentRow()))); }
    void listParts(const ScenarioPart& choice);
    void showForm();
    void add(const NewPart& part);

    QJsonObject json_;
    double baseCu_ = 2;
    std::vector<ScenarioPart> parts_;
    QListWidget* list_;
    QPushButton* remove_;
    QScrollArea* formArea_;
    JsonForm* form_ = nullptr;
};

} // namespace headroom
