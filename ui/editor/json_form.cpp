#include "ui/editor/json_form.h"

#include "ui/theme/theme.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/number_field.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QComboBox>
#include <QJsonArray>

namespace headroom {

namespace {

using FieldKind = JsonField::Kind;

QString textOf(const QJsonValue& value) {
    return value.isDouble() ? typedText(value.toDouble()) : value.toVariant().toStringList().join(", ");
}

/// A default is left out of the JSON.
QJsonValue valueOfCheckBox(const JsonField& field, bool on) {
    const bool onByDefault = field.kind == FieldKind::On;
    if (on == onByDefault)
        return QJsonValue::Undefined;
    return field.kind == FieldKind::Section ? QJsonValue(field.contents) : QJsonValue(on);
}

QJsonValue valueOfText(const QString& text, FieldKind kind) {
    if (text.trimmed().isEmpty())
        return QJsonValue::Undefined;
    if (const auto number = typedNumber(text); number && kind == FieldKind::Number)
        return *number;
    return kind == FieldKind::List && text.contains(',') ? QJsonValue(QJsonArray::fromStringList(typedList(text)))
                                                         : text.trimmed();
}

} // namespace

JsonForm::JsonForm(std::vector<JsonField> fields, QJsonObject object)
    : fields_(std::move(fields)), object_(std::move(object)), form_(new QFormLayout(this)),
      problem_(plainLabel({}, "error", true)) {
    form_->setContentsMargins(4, 4, 8, 4);
    form_->setVerticalSpacing(4);
    problem_->setObjectName("fieldProblem");
    problem_->setParent(this);
    problem_->hide();
    for (const JsonField& field : fields_) {
        QWidget* editor = editors_.emplace_back(makeEditor(field));
        editor->setObjectName(field.key);
        editor->setToolTip(plainToolTip(field.help));
        // A cell holds the editor and, while it is wrong, the problem.
        auto* cell = new QWidget;
        auto* column = new QVBoxLayout(cell);
        column->setContentsMargins(0, 0, 0, 0);
        column->setSpacing(2);
        column->addWidget(editor);
        if (field.isCheckBox())
            form_->addRow(cell);
        else
            form_->addRow(buddyLabel(field.label, editor, field.help), cell);
    }
    showValues();
}

QWidget* JsonForm::makeEditor(const JsonField& field) {
    if (field.kind == FieldKind::Choice) {
        auto* box = new QComboBox;
        box->addItems(field.choices);
        connect(box, &QComboBox::textActivated, this, [this, &field](const QString& text) { set(field.key, text); });
        return box;
    }
    if (field.isCheckBox()) {
        auto* box = new QCheckBox(field.label);
        connect(box, &QCheckBox::clicked, this, [this, &field](bool on) {
            set(field.key, valueOfCheckBox(field, on));
            showValues();
        });
        return box;
    }
    auto* line = new QLineEdit;
    line->setPlaceholderText(field.placeholder);
    connect(line, &QLineEdit::textEdited, this,
            [this, &field](const QString& text) { set(field.key, valueOfText(text, field.kind)); });
    return line;
}

QJsonValue JsonForm::valueOf(const QString& key) const {
    const QJsonValue outer = object_[key.section('.', 0, 0)];
    return key.contains('.') ? outer[key.section('.', 1)] : outer;
}

void JsonForm::set(const QString& key, const QJsonValue& value) {
    const QString outer = key.section('.', 0, 0);
    QJsonObject inner = object_.value(outer).toObject();
    inner.insert(key.section('.', 1), value); // An undefined value removes the key.
    object_.insert(outer, key.contains('.') ? inner : value);
    emit edited(object_);
}

void JsonForm::showValues() {
    for (std::size_t i = 0; i < fields_.size(); ++i) {
        const JsonField& field = fields_[i];
        const QJsonValue value = valueOf(field.key);
        if (auto* line = qobject_cast<QLineEdit*>(editors_[i])) {
            line->setText(textOf(value));
            line->setCursorPosition(0);
        } else if (auto* box = qobject_cast<QCheckBox*>(editors_[i])) {
            box->setChecked(value.isObject() || value.toBool(field.kind == FieldKind::On));
        } else if (auto* choice = qobject_cast<QComboBox*>(editors_[i])) {
            choice->setCurrentIndex(value.isString() ? choice->findText(value.toString(), Qt::MatchFixedString) : 0);
        }
        form_->setRowVisible(static_cast<int>(i),
                             !field.key.contains('.') || object_.value(field.key.section('.', 0, 0)).isObject());
    }
}

bool JsonForm::showProblem(const QString& key, const QString& problem) {
    problem_->hide();
    problem_->setText(problem);
    for (QWidget* editor : editors_) {
        const bool isWrong = editor->objectName() == key;
        setRole(*editor, isWrong ? "wrong" : "");
        editor->setAccessibleDescription(isWrong ? problem : QString());
        if (isWrong) {
            editor->parentWidget()->layout()->addWidget(problem_);
            problem_->show();
        }
    }
    return !problem_->isHidden();
}

} // namespace headroom
