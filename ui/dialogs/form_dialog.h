#pragma once

#include <QDialog>
#include <QDialogButtonBox>
#include <QVBoxLayout>

namespace headroom {

/// A dialog with its contents in a column, above its buttons.
class FormDialog : public QDialog {
    Q_OBJECT

public:
    FormDialog(const QString& title, QDialogButtonBox::StandardButtons buttons, QWidget* parent);

    QVBoxLayout& body() const { return *body_; }
    QDialogButtonBox& buttons() const { return *buttons_; }
    /// Shows the dialog without waiting for it, and deletes it when it is closed.
    void openAndForget();

protected:
    /// For wide content: no more than the screen has room for.
    int widthThatFits(int wantedPixels) const;
    void showEvent(QShowEvent* event) override;

private:
    QVBoxLayout* body_;
    QDialogButtonBox* buttons_;
};

} // namespace headroom
