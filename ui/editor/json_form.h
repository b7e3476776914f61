#pragma once

#include "core/model/error.h"

#include <QFormLayout>
#include <QJsonObject>
#include <QJsonValue>
#include <QLabel>
#include <QWidget>

#include <vector>

namespace headroom {

/// One key of a scenario's JSON, as a field.
struct JsonField {
    enum class Kind : std::uint8_t {
        Text,
        Number,
        /// Texts between commas.
        List,
        Choice,
        /// A check box that is on by default.
        On,
        /// One that is off by default.
        Off,
        /// A check box for whether an object is there.
        Section,
    };

    /// It may lead into an object, as in "surgeProtection.reject".
    QString key;
    QString label;
    Kind kind = Kind::Text;
    /// Shown while the field is empty.
    QString placeholder{};
    QString help{};
    /// The first is the default.
    QStringList choices{};
    /// What a section starts with.
    QJsonObject contents{};

    bool isCheckBox() const { return kind == Kind::On || kind == Kind::Off || kind == Kind::Section; }
};

/// Edits a JSON object. It checks nothing itself: what is typed goes into the object, and the scenario's reader judges
/// it.
class JsonForm : public QWidget {
    Q_OBJECT

public:
    JsonForm(std::vector<JsonField> fields, QJsonObject object);

    /// Shows a problem under the field of a key, and takes away any other. Returns whether there is such a field.
    bool showProblem(const QString& key, const QString& problem);

signals:
    void edited(const QJsonObject& object);

private:
    QWidget* makeEditor(const JsonField& field);
    QJsonValue valueOf(const QString& key) const;
    void set(const QString& key, const QJsonValue& value);
    void showValues();

    std::vector<JsonField> fields_;
    QJsonObject object_;
    QFormLayout* form_;
    std::vector<QWidget*> editors_;
    QLabel* problem_;
};

} // namespace headroom
