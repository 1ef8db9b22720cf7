#include "window/report_dialog.hpp"

#include <QComboBox>
#include <QDialog>
#include <QDialogButtonBox>
#include <QFileDialog>
#include <QFormLayout>
#include <QLineEdit>
#include <QSettings>

#include "base/places.hpp"
#include "base/translation.hpp"
#include "drawing/qt_text.hpp"
#include "window/icons.hpp"

namespace gpulab {
namespace {

void add_file_chooser(QLineEdit* field, const QString& filter) {
  QObject::connect(field->addAction(icon(Icon::open), QLineEdit::TrailingPosition),
                   &QAction::triggered, [field, filter] {
                     if (const QString file = QFileDialog::getOpenFileName(field, {}, {}, filter);
                         !file.isEmpty())
                       field->setText(file);
                   });
}

}  // namespace

QComboBox* template_box() {
  auto* box = new QComboBox;
  box->setObjectName("template");
  box->addItem("");
  for (const auto& file : list_folder(share_folder() / "templates")) box->addItem(qt(file.stem()));
  box->setEditable(true);
  box->setMinimumWidth(200);
  box->lineEdit()->setPlaceholderText(qtr("of your language"));
  box->setCurrentText(QSettings().value("report/template").toString());
  add_file_chooser(box->lineEdit(), "YAML (*.yaml)");
  QObject::connect(box, &QComboBox::currentTextChanged,
                   [](const QString& name) { QSettings().setValue("report/template", name); });
  return box;
}

std::string chosen_template(const QComboBox& box) {
  return box.currentText().trimmed().toStdString();
}

std::optional<ReportRequest> ask_for_report(QWidget* parent) {
  QSettings settings;
  QDialog dialog(parent);
  dialog.setWindowTitle(qtr("Report"));
  dialog.setMinimumWidth(440);
  auto* layout = new QFormLayout(&dialog);
  const auto add_field = [&](const QString& label, const QString& fallback,
                             const char* setting = "none") {
    auto* field = new QLineEdit(settings.value(setting).toString());
    field->setPlaceholderText(fallback);
    layout->addRow(label, field);
    return field;
  };
  const QLineEdit* title = add_field(qtr("Title"), qtr("from the results"));
  const QLineEdit* name = add_field(qtr("Name"), qtr("from the notes"), "report/author");
  const QLineEdit* number = add_field(qtr("Student number"), qtr("from the notes"));
  const QLineEdit* group = add_field(qtr("Class"), qtr("from the notes"));
  QLineEdit* notes = add_field(qtr("Notes"), qtr("the workspace's notes.md"));
  add_file_chooser(notes, "Markdown (*.md)");
  QComboBox* form = template_box();
  layout->addRow(qtr("Template"), form);
  auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
  QObject::connect(buttons, &QDialogButtonBox::accepted, &dialog, &QDialog::accept);
  QObject::connect(buttons, &QDialogButtonBox::rejected, &dialog, &QDialog::reject);
  layout->addRow(buttons);
  if (dialog.exec() != QDialog::Accepted) return std::nullopt;
  settings.setValue("report/author", name->text());
  const auto text_of = [](const QLineEdit* field) { return field->text().toStdString(); };
  return ReportRequest{
      .title = text_of(title),
      .student = {.name = text_of(name), .number = text_of(number), .group = text_of(group)},
      .form = chosen_template(*form),
      .notes = text_of(notes)};
}

}  // namespace gpulab
